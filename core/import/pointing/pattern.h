#pragma once

#include "core/base/numbers.h"
#include "core/import/read_options.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace ncv::inline import {

/// "{outer:dice}", "{fold}".
struct PatternSlot {
    Role role = Role::Ignore;
    std::string metric;
    bool isList = false;

    std::string text() const;
};

/// What a slot took in one line.
struct Capture {
    PatternSlot slot;
    std::string_view text;
};

/// A line of text with slots, as the user states it.
class Pattern {
public:
    /// Refuses an unknown slot.
    Pattern(std::string_view text, DecimalMark mark);

    const std::string& text() const { return text_; }
    bool has(Role role) const;
    /// Absent if the line does not match. The captures point into it.
    std::optional<std::vector<Capture>> match(std::string_view line) const;

private:
    std::string text_;
    std::vector<PatternSlot> slots_;
    std::shared_ptr<const re2::RE2> expression_;
};

/// The patterns, compiled for the numbers as `text` writes them. Refuses too many patterns.
std::vector<Pattern> compiled(const std::vector<std::string>& patterns, std::string_view text);

} // namespace ncv::inline import
