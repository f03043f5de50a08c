#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// A run of text between spaces. Brackets, "a=1, b=2", "0.8 ± 0.1" and "Fold 1" are not broken up.
struct Token {
    std::string_view text;
    std::size_t begin = 0; ///< In characters from the line's start.
    std::size_t end = 0;
    bool numeric = false;
};
using TokenLine = std::vector<Token>;

TokenLine tokensOf(std::string_view line);

/// The text from the start of `first` to the end of `last`, which are parts of one line.
inline std::string_view textSpanning(std::string_view first, std::string_view last) {
    return {first.data(), last.data() + last.size()};
}

/// More than one space, which sets columns apart rather than words.
inline bool isWideGapBetween(const Token& left, const Token& right) {
    return right.begin > left.end + 1;
}

// Lines between printed tables that have numbers in them, and yet are no rows.

/// "2025-05-06 11:00:12,480 - INFO - Fitting Ridge", "[11:00:12] Fitting Ridge".
bool isLoggersLine(const TokenLine& line);

/// "Training took 12.5 seconds": mostly words, one space apart.
bool readsLikeSentence(const TokenLine& line);

/// The cells of each line. The first `headLines` lines are the header, whose words may reach beyond their column.
std::vector<std::vector<std::string_view>> alignedCells(std::span<const TokenLine> lines, std::size_t headLines);

} // namespace ncv::inline import
