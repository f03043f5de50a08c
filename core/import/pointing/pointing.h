#pragma once

#include "core/import/pointing/pattern.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// From a click on a number or a name to the patterns that read all like it. Places are bytes of the text.

namespace ncv::inline import {

struct TextRange {
    std::size_t offset = 0;
    std::size_t length = 0;

    bool operator==(const TextRange&) const = default;
};

/// A part of the text that a slot takes.
struct PointedValue {
    TextRange range;
    PatternSlot slot;
};

/// The number, the list or the word at that place, with what it is already or else most likely is. Its range is empty
/// if there is none.
PointedValue valueAt(std::string_view text, std::size_t offset, const std::vector<std::string>& patterns);

/// The patterns once the user has said what the value is. Its line's template becomes one, with the line's fold if it
/// has any, and takes the place of those that matched there. With Role::Ignore, the value is no longer read.
std::vector<std::string> withPointed(std::string_view text, const PointedValue& value,
                                     std::vector<std::string> patterns);

/// All that the patterns take.
std::vector<PointedValue> pointedValues(std::string_view text, const std::vector<std::string>& patterns);

} // namespace ncv::inline import
