#include "core/table/workbook/archive.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/table/source.h"

#include <libxml/parser.h>

#include <exception>
#include <new>
#include <vector>

namespace ncv::inline table {
namespace {

constexpr std::size_t chunkBytes = 65'536;
/// Markup costs no memory, but it takes time, so it may not outgrow the limit without end.
constexpr std::size_t mostMarkupPerByteKept = 16;

[[noreturn]] void refuseDamagedPart(const std::string& name) {
    refuseDamagedWorkbook(cat(inQuotes(name), " is damaged"));
}

/// Reading on to the end makes libzip check the checksum.
template <typename Take>
void forEachChunk(zip_file_t* file, const std::string& name, Take take) {
    std::string chunk(chunkBytes, '\0');
    while (const zip_int64_t size = zip_fread(file, chunk.data(), chunk.size())) {
        if (size < 0) {
            refuseDamagedPart(name);
        }
        refuseIfCancelled();
        take(std::string_view(chunk.data(), static_cast<std::size_t>(size)));
    }
}

const char* charactersIn(const xmlChar* text) {
    return reinterpret_cast<const char*>(text);
}

struct StreamState {
    Archive& archive;
    XmlListener& listener;
    std::exception_ptr failure;
};

/// An exception must not pass through libxml2, so it is kept until the chunk is parsed.
template <typename Work>
void onXmlEvent(void* context, Work work) {
    auto& state = *static_cast<StreamState*>(context);
    try {
        if (!state.failure) {
            work(state);
        }
    } catch (...) {
        state.failure = std::current_exception();
    }
}

xmlSAXHandler streamHandlers() {
    xmlSAXHandler handlers{};
    handlers.initialized = XML_SAX2_MAGIC;
    handlers.startElementNs = [](void* context, const xmlChar* name, const xmlChar*, const xmlChar*, int,
                                 const xmlChar**, int count, int, const xmlChar** fields) {
        onXmlEvent(context, [&](StreamState& state) { state.listener.start(charactersIn(name), {fields, count}); });
    };
    handlers.endElementNs = [](void* context, const xmlChar* name, const xmlChar*, const xmlChar*) {
        onXmlEvent(context, [&](StreamState& state) { state.listener.end(charactersIn(name)); });
    };
    handlers.characters = [](void* context, const xmlChar* text, int length) {
        onXmlEvent(context, [&](StreamState& state) {
            state.archive.spend(static_cast<std::size_t>(length));
            state.listener.text({charactersIn(text), static_cast<std::size_t>(length)});
        });
    };
    handlers.ignorableWhitespace = handlers.characters;
    // The format forbids a DTD, and with it entities that could expand.
    handlers.internalSubset = [](void* context, const xmlChar*, const xmlChar*, const xmlChar*) {
        onXmlEvent(context, [](StreamState&) { refuseDamagedWorkbook("a part of it declares a document type"); });
    };
    handlers.serror = [](void*, auto) {}; // The caller words the refusal.
    return handlers;
}

} // namespace

void refuseDamagedWorkbook(std::string_view what) {
    throw Refusal(codes::damagedInput, cat("This is not a readable .xlsx workbook: ", what, "."),
                  {"Open it in a spreadsheet, and save it as .xlsx or CSV."});
}

std::string_view XmlAttributes::text(std::string_view name) const {
    // Each has five fields: its name, prefix and namespace, and the two ends of its value.
    constexpr std::ptrdiff_t fieldsEach = 5;
    for (int index = 0; index < count; ++index) {
        const xmlChar** attribute = fields + fieldsEach * index;
        if (charactersIn(attribute[0]) == name) {
            return {charactersIn(attribute[3]), charactersIn(attribute[4])};
        }
    }
    return {};
}

std::size_t XmlAttributes::number(std::string_view name) const {
    return leadingNumber(text(name));
}

bool XmlAttributes::isTrue(std::string_view name) const {
    const std::string_view value = text(name);
    return value == "1" || value == "true";
}

Archive::Archive(std::string_view bytes, std::size_t limit) : limit_(limit) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    if (source != nullptr) {
        zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    }
    if (!zip_) {
        zip_source_free(source);
        refuseDamagedWorkbook("the archive is damaged or cut short");
    }
}

bool Archive::has(const std::string& name) const {
    return zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
}

Archive::File Archive::open(const std::string& name) const {
    File file(zip_fopen(zip_.get(), name.c_str(), ZIP_FL_NOCASE), zip_fclose);
    if (!file) {
        refuseDamagedWorkbook(cat("it lacks ", inQuotes(name)));
    }
    return file;
}

void Archive::spend(std::size_t bytes) {
    kept_ += bytes;
    if (kept_ > limit_) {
        throw Refusal(tooLarge("Once unzipped, the workbook", limit_));
    }
}

void Archive::forEachElement(
    const std::string& name,
    const std::function<void(std::string_view, std::string_view, const XmlAttributes&)>& visit) {
    struct Walker : XmlListener {
        std::function<void(std::string_view, const XmlAttributes&)> onStart;
        std::vector<std::string> open{""};

        void start(std::string_view own, const XmlAttributes& attributes) override {
            onStart(own, attributes);
            open.emplace_back(own);
        }
        void end(std::string_view /*own*/) override { open.pop_back(); }
        void text(std::string_view /*text*/) override {}
    } walker;
    walker.onStart = [&](std::string_view own, const XmlAttributes& attributes) {
        spend(sizeof(std::string)); // The visitor may keep something of each.
        visit(walker.open.back(), own, attributes);
    };
    stream(name, walker);
}

void Archive::stream(const std::string& name, XmlListener& listener) {
    StreamState state{*this, listener, nullptr};
    xmlSAXHandler handlers = streamHandlers();
    const std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxtPtr)> parser(
        xmlCreatePushParserCtxt(&handlers, &state, nullptr, 0, nullptr), xmlFreeParserCtxt);
    if (!parser) {
        throw std::bad_alloc();
    }
    xmlCtxtUseOptions(parser.get(), XML_PARSE_NONET | XML_PARSE_NOENT); // Or "&amp;" in an attribute stays escaped.

    const auto parse = [&](std::string_view chunk) {
        streamed_ += chunk.size();
        if (streamed_ / mostMarkupPerByteKept > limit_) {
            throw Refusal(tooLarge("Once unzipped, the workbook", limit_));
        }
        xmlParseChunk(parser.get(), chunk.data(), static_cast<int>(chunk.size()), chunk.empty() ? 1 : 0);
        if (state.failure) {
            std::rethrow_exception(state.failure);
        }
        if (parser->wellFormed == 0) {
            refuseDamagedPart(name);
        }
    };
    forEachChunk(open(name).get(), name, parse);
    parse({});
}

} // namespace ncv::inline table
