#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <vector>

// The loops that every part of the program needs. As in std::ranges, a function may be a pointer to a member.

namespace ncv {

template <typename Range, typename Function>
using ResultOf = std::remove_cvref_t<std::invoke_result_t<Function&, std::ranges::range_reference_t<Range>>>;

/// 0, 1, 2 and so on, up to but not including `count`.
template <std::integral Index>
constexpr auto indices(Index count) {
    return std::views::iota(Index(0), count);
}

/// What indices() gives, as a list.
template <std::integral Index>
std::vector<Index> indexList(std::integral auto count) {
    std::vector<Index> list(static_cast<std::size_t>(count));
    std::iota(list.begin(), list.end(), Index(0));
    return list;
}

/// What `function` gives for each item.
template <typename Range, typename Function = std::identity>
auto transformed(Range&& items, Function function = {}) {
    std::vector<ResultOf<Range, Function>> results;
    if constexpr (std::ranges::sized_range<Range>) {
        results.reserve(std::ranges::size(items));
    }
    for (auto&& item : items) {
        results.push_back(std::invoke(function, item));
    }
    return results;
}

/// The items that pass the test.
template <typename Range, typename Test, typename Key = std::identity>
auto filtered(Range&& items, Test passes, Key key = {}) {
    std::vector<std::ranges::range_value_t<Range>> kept;
    for (auto&& item : items) {
        if (std::invoke(passes, std::invoke(key, item))) {
            kept.push_back(item);
        }
    }
    return kept;
}

/// The different values that `function` gives for the items.
template <typename Range, typename Function = std::identity>
auto setOf(Range&& items, Function function = {}) {
    std::set<ResultOf<Range, Function>> results;
    for (auto&& item : items) {
        results.insert(std::invoke(function, item));
    }
    return results;
}

template <typename Range, typename Function = std::identity>
auto sumOf(Range&& items, Function function = {}) {
    ResultOf<Range, Function> sum{};
    for (auto&& item : items) {
        sum += std::invoke(function, item);
    }
    return sum;
}

/// The place of the first item that passes the test.
template <typename Range, typename Test, typename Key = std::identity>
std::optional<std::size_t> indexWhere(Range&& items, Test passes, Key key = {}) {
    const auto found = std::ranges::find_if(items, passes, key);
    return found == std::ranges::end(items)
               ? std::nullopt
               : std::optional<std::size_t>(std::ranges::distance(std::ranges::begin(items), found));
}

template <typename Range, typename Value, typename Key = std::identity>
std::optional<std::size_t> indexOf(Range&& items, const Value& value, Key key = {}) {
    return indexWhere(items, [&](const auto& own) { return std::ranges::equal_to()(own, value); }, key);
}

/// The first item that passes the test, or null.
template <typename Range, typename Test, typename Key = std::identity>
auto* itemWhere(Range& items, Test passes, Key key = {}) {
    const auto found = std::ranges::find_if(items, passes, key);
    return found == std::ranges::end(items) ? nullptr : &*found;
}

template <typename Range, typename Value, typename Key = std::identity>
auto* itemWith(Range& items, const Value& value, Key key = {}) {
    return itemWhere(items, [&](const auto& own) { return std::ranges::equal_to()(own, value); }, key);
}

/// As C++23's std::ranges::contains. text.h has the one for text.
template <std::ranges::range Range, typename Value, typename Key = std::identity>
    requires(!std::same_as<std::ranges::range_value_t<Range>, char>)
bool contains(Range&& items, const Value& value, Key key = {}) {
    return std::ranges::find(items, value, key) != std::ranges::end(items);
}

/// The first `most` items, or all if there are fewer.
template <typename Range>
auto firstItems(const Range& items, std::size_t most) {
    return std::span(items).first(std::min(std::ranges::size(items), most));
}

/// The items of a temporary container are moved.
template <typename Items, typename More = Items>
void append(Items& items, More&& more) {
    if constexpr (std::is_lvalue_reference_v<More> || std::ranges::view<std::remove_cv_t<More>>) {
        std::ranges::copy(more, std::back_inserter(items));
    } else {
        std::ranges::move(more, std::back_inserter(items));
    }
}

/// Appends the value, if there is one.
template <typename T>
void appendIfAny(std::vector<T>& items, std::type_identity_t<std::optional<T>> item) {
    if (item) {
        items.push_back(std::move(*item));
    }
}

/// Appends the item unless one with an equal key is there, and returns the place of either.
template <typename T, typename Key = std::identity>
std::size_t appendOnce(std::vector<T>& items, std::type_identity_t<T> item, Key key = {}) {
    const std::size_t index = indexOf(items, std::invoke(key, item), key).value_or(items.size());
    if (index == items.size()) {
        items.push_back(std::move(item));
    }
    return index;
}

template <typename T>
std::vector<T> sortedDistinct(std::vector<T> items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
    return items;
}

template <typename T>
void eraseAt(std::vector<T>& items, std::size_t index) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

} // namespace ncv
