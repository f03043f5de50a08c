#pragma once

#include <cstddef>
#include <functional>

namespace ncv {

/// Writes the `width` values of row `index` to `row`.
using RowWriter = std::function<void(std::size_t index, double* row)>;

/// Stores in `products`, a width x width matrix, the sum over `count` rows of each row times its transpose.
/// Nearly all of a run's time is spent here, so it uses AVX2 where the processor has it.
void crossProducts(std::size_t count, std::size_t width, const RowWriter& writeRow, double* products);

} // namespace ncv
