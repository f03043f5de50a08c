#pragma once

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ncv::inline study {

/// The advice for any damage to a study file.
inline Remedy studyRepairAdvice() {
    return {"The file was left as it is. Correct it in a text editor, or use a backup."};
}

/// A value of a study file that knows its path, so that a refusal can name it. It must not outlive its parent.
class JsonNode {
public:
    explicit JsonNode(const nlohmann::json& json, const JsonNode* parent = nullptr, std::string_view key = {},
                      std::size_t index = 0)
        : json_(json), parent_(parent), key_(key), index_(index) {}

    [[noreturn]] void refuse(std::string_view wanted) const {
        throw Refusal(codes::damagedInput, cat("The study is damaged: ", path(), " should be ", wanted, "."),
                      studyRepairAdvice());
    }

    /// False too if the key's value is null.
    bool has(const char* key) const { return json_.contains(key) && !json_.at(key).is_null(); }

    JsonNode operator[](const char* key) const {
        if (!json_.contains(key)) {
            refuse(cat("an object with the key \"", key, "\""));
        }
        return JsonNode(json_.at(key), this, key);
    }

    bool isText() const { return json_.is_string(); }
    bool isNull() const { return json_.is_null(); }

    std::string text() const {
        if (!isText()) {
            refuse("text");
        }
        return json_.get<std::string>();
    }

    bool flag() const {
        if (!json_.is_boolean()) {
            refuse("true or false");
        }
        return json_.get<bool>();
    }

    double number(double least = -limits::score, double most = limits::score) const {
        if (!json_.is_number() || json_.get<double>() < least || json_.get<double>() > most) {
            refuse(cat("a number from ", exactText(least), " to ", exactText(most)));
        }
        return json_.get<double>();
    }

    template <typename Whole>
    Whole whole(double least = 0, double most = largestCount) const {
        const double value = number(least, most);
        if (value != std::floor(value)) {
            refuse("a whole number");
        }
        return static_cast<Whole>(value);
    }

    template <typename Enum>
    Enum enumerator() const {
        const auto value = fromKeyword<Enum>(text());
        if (!value) {
            refuse(cat("one of ", join(allKeywords<Enum>(), ", ")));
        }
        return *value;
    }

    /// What `read` gives for this node, or nothing if it is null.
    template <typename Read>
    std::optional<std::invoke_result_t<Read, const JsonNode&>> optional(Read read) const {
        if (isNull()) {
            return std::nullopt;
        }
        return std::invoke(read, *this);
    }

    /// What `read` gives for each item of this list.
    template <typename Read>
    auto list(Read read, std::size_t least = 0, std::size_t most = limits::dataCells) const {
        if (!json_.is_array() || json_.size() < least || json_.size() > most) {
            refuse(listDescription(least, most));
        }
        std::vector<std::invoke_result_t<Read, const JsonNode&>> items;
        items.reserve(json_.size());
        for (const nlohmann::json& item : json_) {
            items.push_back(std::invoke(read, JsonNode(item, this, {}, items.size())));
        }
        return items;
    }

    // For keys that earlier studies lack. The key's value may also be null.

    template <typename Read>
    std::optional<std::invoke_result_t<Read, const JsonNode&>> ifPresent(const char* key, Read read) const {
        if (!has(key)) {
            return std::nullopt;
        }
        return std::invoke(read, (*this)[key]);
    }

    std::string textOrEmpty(const char* key) const { return ifPresent(key, &JsonNode::text).value_or(""); }
    bool flagOrFalse(const char* key) const { return ifPresent(key, &JsonNode::flag).value_or(false); }
    std::size_t countOrZero(const char* key) const { return has(key) ? (*this)[key].whole<std::size_t>() : 0; }

    std::vector<std::string> textsOrEmpty(const char* key) const {
        return has(key) ? (*this)[key].list(&JsonNode::text) : std::vector<std::string>();
    }

private:
    /// The default bound on a whole number. It fits an int.
    static constexpr double largestCount = 1e9;

    static std::string listDescription(std::size_t least, std::size_t most) {
        if (least == most) {
            return cat("a list of ", counted(least, "item"));
        }
        return cat("a list of ", least, " to ", withThousands(most), " items");
    }

    /// "models[0].series[1].rows".
    std::string path() const {
        if (!parent_) {
            return "the file";
        }
        const bool parentIsRoot = parent_->parent_ == nullptr;
        const std::string above = parentIsRoot ? "" : parent_->path();
        if (key_.empty()) {
            return cat(above, "[", index_, "]");
        }
        if (above.empty()) {
            return std::string(key_);
        }
        return cat(above, ".", key_);
    }

    const nlohmann::json& json_;
    const JsonNode* parent_;
    std::string_view key_;
    std::size_t index_;
};

} // namespace ncv::inline study
