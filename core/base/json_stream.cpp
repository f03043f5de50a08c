#include "core/base/json_stream.h"

#include "core/base/text.h"

#include <rapidjson/prettywriter.h>
#include <rapidjson/writer.h>

#include <cmath>
#include <utility>

namespace ncv {
namespace {

/// A RapidJSON output stream. RapidJSON's own buffer would have to be copied into a string at the end.
struct StringOutput {
    using Ch = char;
    std::string text;

    void Put(char c) { text += c; }
    void Flush() {}
};

rapidjson::SizeType lengthOf(std::string_view text) {
    return static_cast<rapidjson::SizeType>(text.size());
}

/// RapidJSON asserts that text is not null, which an empty view may be.
const char* charactersIn(std::string_view text) {
    return text.empty() ? "" : text.data();
}

} // namespace

/// RapidJSON indents everything or nothing, so a second writer takes over for a value that goes on one line.
class JsonStream::Writers {
public:
    Writers() { indented_.SetIndent(' ', 2); }

    template <typename Write>
    void withCurrent(Write write) {
        if (oneLineDepth_ > 0) {
            write(oneLine_);
        } else {
            write(indented_);
        }
    }

    void enter(Layout layout) {
        if (oneLineDepth_ == 0 && layout == Layout::OneLine) {
            indented_.RawValue("", 0, rapidjson::kObjectType); // Writes the comma or colon and the indentation.
            oneLine_.Reset(output_);
        }
        if (oneLineDepth_ > 0 || layout == Layout::OneLine) {
            ++oneLineDepth_;
        }
    }

    void leave() {
        if (oneLineDepth_ > 0) {
            --oneLineDepth_;
        }
    }

    std::string take() {
        output_.text += '\n';
        return std::move(output_.text);
    }

private:
    StringOutput output_;
    rapidjson::PrettyWriter<StringOutput> indented_{output_};
    rapidjson::Writer<StringOutput> oneLine_{output_};
    int oneLineDepth_ = 0; ///< How many containers are open on the current line.
};

JsonStream::JsonStream() : writers_(std::make_unique<Writers>()) {}

JsonStream::~JsonStream() = default;

void JsonStream::open(Container container, Layout layout) {
    writers_->enter(layout);
    if (container == Container::Object) {
        writers_->withCurrent([](auto& writer) { writer.StartObject(); });
    } else {
        writers_->withCurrent([](auto& writer) { writer.StartArray(); });
    }
}

void JsonStream::close(Container container) {
    if (container == Container::Object) {
        writers_->withCurrent([](auto& writer) { writer.EndObject(); });
    } else {
        writers_->withCurrent([](auto& writer) { writer.EndArray(); });
    }
    writers_->leave();
}

JsonStream& JsonStream::key(std::string_view name) {
    value(name);
    return *this;
}

void JsonStream::value(std::string_view text) {
    writers_->withCurrent([&](auto& writer) { writer.String(charactersIn(text), lengthOf(text)); });
}

void JsonStream::value(double number) {
    if (!std::isfinite(number)) {
        value(std::nullopt);
        return;
    }
    // RapidJSON would write a size of 200 as 200.0, which a script then takes for a float.
    const std::string text = exactText(number);
    writers_->withCurrent([&](auto& writer) { writer.RawValue(text.data(), text.size(), rapidjson::kNumberType); });
}

void JsonStream::value(std::nullopt_t /*absent*/) {
    writers_->withCurrent([](auto& writer) { writer.Null(); });
}

void JsonStream::flag(bool holds) {
    writers_->withCurrent([&](auto& writer) { writer.Bool(holds); });
}

void JsonStream::whole(std::int64_t number) {
    writers_->withCurrent([&](auto& writer) { writer.Int64(number); });
}

std::string JsonStream::take() {
    return writers_->take();
}

} // namespace ncv
