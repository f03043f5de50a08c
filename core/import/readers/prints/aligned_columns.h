#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace ncv {

/// A run of text between spaces. Brackets, "a=1, b=2", "0.8 ± 0.1" and "Fold 1" are not broken up.
struct Token {
    std::string_view text;
    std::size_t begin = 0; ///< In characters from the line's start.
    std::size_t end = 0;
    bool numeric = false;
};
using TokenLine = std::vector<Token>;

TokenLine tokensOf(std::string_view line);

/// The cells of each line. The first `headLines` lines are the header, whose words may reach beyond their column.
std::vector<std::vector<std::string_view>> alignedCells(std::span<const TokenLine> lines, std::size_t headLines);

} // namespace ncv
