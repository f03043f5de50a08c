#pragma once

#include "core/learn/data/encoded_data.h"

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace ncv::inline learn {

/// NumPy's RandomState.shuffle. std::shuffle draws differently in each standard library.
void shuffleAsNumPy(std::vector<std::uint32_t>& items, std::mt19937& random);

/// 0, 1, 2 and so on, shuffled.
std::vector<std::uint32_t> randomOrder(std::size_t count, std::mt19937& random);

/// For each row, the one whose outcome it takes in a permutation test: within each group or, where it is constant in
/// each, among whole groups.
std::vector<std::uint32_t> shuffledRows(const EncodedData& data, std::mt19937& random);

} // namespace ncv::inline learn
