#pragma once

#include "core/base/codes.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/file/members.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace ncv::inline study {

[[noreturn]] inline void refuseDamagedStudy(std::string_view fault, Place place = {}) {
    throw Refusal(codes::damagedInput, cat("The study is damaged", fault, "."),
                  {"The file was left as it is. Correct it in a text editor, or use a backup."}, std::move(place));
}

/// A value of a study file that knows its path, so that a refusal can name it. It must not outlive its parent.
class MemberReader {
public:
    static constexpr bool reads = true;

    MemberReader(const nlohmann::json& json, ParamSetCache& paramSets) : json_(json), paramSets_(paramSets) {}

    [[noreturn]] void refuse(std::string_view wanted) const {
        refuseDamagedStudy(cat(": ", path(), " should be ", wanted));
    }

    /// False too if the key's value is null.
    bool has(const char* key) const { return json_.contains(key) && !json_.at(key).is_null(); }

    MemberReader operator[](const char* key) const {
        if (!json_.contains(key)) {
            refuse(cat("an object with the key \"", key, "\""));
        }
        return {json_.at(key), *this, key, 0};
    }

    /// An item of a list that has been read.
    MemberReader item(std::size_t index) const { return {json_.at(index), *this, {}, index}; }

    template <typename T>
    T get(MemberKey key, const Allowed& allowed = {}) const {
        T value{};
        member(key, value, allowed);
        return value;
    }

    // The functions of a MemberWriter, the other way round.

    void member(MemberKey key, auto& value, const Allowed& allowed = {}) const {
        object(key, [&](const MemberReader& own) { own.read(value, allowed); });
    }

    void object(MemberKey key, auto members) const {
        if (key.isRequired || has(key.name)) {
            const MemberReader own = (*this)[key.name];
            members(own);
        }
    }

    void objects(MemberKey key, auto& items, const Allowed& allowed, auto members) const {
        object(key, [&](const MemberReader& own) { own.readList(items, allowed, members); });
    }

    /// Makes the part if the file has it.
    bool has(const char* key, Optional auto& part) const { return has(key) && (part.emplace(), true); }

    void require(bool holds, const char* key, std::string_view wanted) const {
        if (!holds) {
            (*this)[key].refuse(wanted);
        }
    }

private:
    MemberReader(const nlohmann::json& json, const MemberReader& parent, std::string_view key, std::size_t index)
        : json_(json), paramSets_(parent.paramSets_), parent_(&parent), key_(key), index_(index) {}

    std::string text() const {
        if (!json_.is_string()) {
            refuse("text");
        }
        return json_.get<std::string>();
    }

    double number(const Allowed& allowed) const {
        const double value = json_.is_number() ? json_.get<double>() : NAN;
        if (!(value >= allowed.least && value <= allowed.most)) {
            refuse(cat("a number from ", exactText(allowed.least), " to ", exactText(allowed.most)));
        }
        if (allowed.isWhole && value != std::floor(value)) {
            refuse("a whole number");
        }
        return value;
    }

    template <typename T>
    void read(T& value, const Allowed& allowed) const {
        if constexpr (Optional<T>) {
            json_.is_null() ? value.reset() : read(value.emplace(), allowed);
        } else if constexpr (std::is_enum_v<T>) {
            const std::optional<T> known = fromKeyword<T>(text());
            known ? void(value = *known) : refuse(cat("one of ", join(allKeywords<T>(), ", ")));
        } else if constexpr (Is<T, Cell>) {
            value = json_.is_null() ? Cell() : json_.is_string() ? Cell::invalid(text()) : number(allowed);
        } else if constexpr (Is<T, ParamSet>) {
            value = paramSets_(text());
        } else if constexpr (Is<T, std::string>) {
            value = text();
        } else if constexpr (Is<T, bool>) {
            json_.is_boolean() ? void(value = json_.get<bool>()) : refuse("true or false");
        } else if constexpr (std::is_integral_v<T>) {
            constexpr double largestCount = 1e9; // It fits an int.
            const double most = allowed.most == limits::score ? largestCount : allowed.most;
            value = static_cast<T>(number({std::max(allowed.least, 0.0), most, true}));
        } else if constexpr (Is<T, double>) {
            value = number(allowed);
        } else if constexpr (std::ranges::range<T>) {
            const Allowed ofItems{allowed.least, allowed.most, allowed.isWhole};
            readList(value, allowed, [&](const MemberReader& own, auto& item) { own.read(item, ofItems); });
        } else {
            membersOf(*this, value);
        }
    }

    /// For a vector, a set or a map.
    template <typename Items>
    void readList(Items& items, const Allowed& allowed, auto readItem) const {
        const auto [fewest, most] = std::pair(allowed.fewestItems, allowed.mostItems);
        if (!json_.is_array() || json_.size() < fewest || json_.size() > most) {
            refuse(cat("a list of ", fewest == most ? "" : cat(fewest, " to "), counted(most, "item")));
        }
        items.clear();
        for (std::size_t index = 0; index < json_.size(); ++index) {
            const MemberReader own = item(index);
            if constexpr (requires { typename Items::mapped_type; }) {
                std::pair<typename Items::key_type, typename Items::mapped_type> entry;
                readItem(own, entry);
                items.insert(std::move(entry));
            } else {
                typename Items::value_type entry{};
                readItem(own, entry);
                items.insert(items.end(), std::move(entry));
            }
        }
    }

    /// "models[0].series[1].rows".
    std::string path() const {
        if (parent_ == nullptr) {
            return "the file";
        }
        const std::string above = parent_->parent_ == nullptr ? "" : parent_->path();
        return key_.empty() ? cat(above, "[", index_, "]") : cat(above, above.empty() ? "" : ".", key_);
    }

    const nlohmann::json& json_;
    ParamSetCache& paramSets_;
    const MemberReader* parent_ = nullptr;
    std::string_view key_;
    std::size_t index_ = 0;
};

} // namespace ncv::inline study
