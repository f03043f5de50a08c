#pragma once

#include "core/base/json_stream.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/study/cell.h"
#include "core/study/param_set.h"

#include <algorithm>
#include <concepts>
#include <optional>
#include <ranges>

// Each type lists its members in the file once, in a function membersOf(file, value). With a MemberWriter that function
// writes them, and with a MemberReader it reads them, so no key can be saved and then lost on opening.

namespace ncv::inline study {

template <typename T, typename Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

template <typename T>
concept Optional = Is<T, std::optional<typename T::value_type>>;

template <typename File>
constexpr bool reads = std::remove_reference_t<File>::reads;

struct MemberKey {
    const char* name;
    bool isRequired = true;
    bool isAlwaysWritten = true;

    MemberKey(const char* ownName, bool required = true, bool alwaysWritten = true)
        : name(ownName), isRequired(required), isAlwaysWritten(alwaysWritten) {}
};

/// A key that may be absent or null, as in earlier formats. The member then keeps its value.
inline MemberKey mayLack(const char* name) {
    return {name, false};
}

/// A key that is written only for a value that is not empty or 0.
inline MemberKey unlessEmpty(const char* name) {
    return {name, false, false};
}

/// Anything else is damage. The bounds on numbers hold for each number of a list.
struct Allowed {
    double least = -limits::score;
    double most = limits::score;
    bool isWhole = false; ///< Even in a double.
    std::size_t fewestItems = 0;
    std::size_t mostItems = limits::dataCells;

    Allowed withItems(std::size_t fewest, std::size_t longest) const { return {least, most, isWhole, fewest, longest}; }
};

inline Allowed itemCount(std::size_t fewest, std::size_t most = limits::dataCells) {
    return Allowed().withItems(fewest, most);
}

inline Allowed indexBelow(std::size_t count) {
    return {0, static_cast<double>(count) - 1, true};
}

class MemberWriter {
public:
    static constexpr bool reads = false;

    explicit MemberWriter(JsonStream& json) : json_(json) {}

    template <typename T>
    void member(MemberKey key, const T& value, const Allowed& /*allowed*/ = {}) {
        if (key.isAlwaysWritten || value != T()) {
            json_.key(key.name);
            write(value, JsonStream::Layout::Indented);
        }
    }

    /// `members` lists those of the object.
    void object(MemberKey key, auto members) {
        json_.key(key.name).object([&] { members(*this); });
    }

    /// `members` lists those of one item.
    void objects(MemberKey key, const auto& items, const Allowed& /*allowed*/, auto members) {
        if (key.isAlwaysWritten || !items.empty()) {
            json_.objects(key.name, items, [&](const auto& item) { members(*this, item); });
        }
    }

    /// Whether the file has the part that starts with this key.
    static bool has(const char* /*key*/, const Optional auto& part) { return part.has_value(); }

    static void require(bool /*holds*/, const char* /*key*/, std::string_view /*wanted*/) {}

private:
    template <typename T>
    void write(const T& value, JsonStream::Layout layout) {
        constexpr auto oneLine = JsonStream::Layout::OneLine;
        if constexpr (Optional<T>) {
            value ? write(*value, layout) : json_.value(std::nullopt);
        } else if constexpr (std::is_enum_v<T>) {
            json_.value(keyword(value));
        } else if constexpr (Is<T, Cell>) {
            value.isInvalid() ? json_.value(value.text()) : json_.value(value.number());
        } else if constexpr (Is<T, ParamSet>) {
            json_.value(value.text());
        } else if constexpr (std::is_arithmetic_v<T> || Is<T, std::string>) {
            json_.value(value);
        } else if constexpr (std::ranges::range<T>) {
            using Item = typename T::value_type;
            json_.array([&] { std::ranges::for_each(value, [&](const Item& item) { write(item, oneLine); }); },
                        std::is_arithmetic_v<Item> || Is<Item, std::string> ? oneLine : layout);
        } else {
            json_.object([&] { membersOf(*this, value); }, layout);
        }
    }

    JsonStream& json_;
};

} // namespace ncv::inline study
