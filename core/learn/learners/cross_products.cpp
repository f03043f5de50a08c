#include "core/learn/learners/cross_products.h"

#include "core/base/cancellation.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

// This is BLAS's dsyrk, kept as our own for two reasons. Debian 12's OpenBLAS, 0.3.21, misjudges some newer processors
// and can then give wrong results unless an environment variable is set; on 100 columns it saves only a fifth of this
// kernel's time. Eigen cannot choose AVX2 at run time, which a package for all x86-64 processors needs.

namespace ncv {
namespace {

// Rows are taken a batch at a time, so that they stay in the cache while every tile of the result visits them.
constexpr std::size_t batchRows = 96;
constexpr std::size_t tileRows = 4;
constexpr std::size_t strideStep = 12;

using TwoDoubles = double __attribute__((vector_size(16)));
using FourDoubles = double __attribute__((vector_size(32)));

struct Batch {
    const double* rows;
    std::size_t count;
    std::size_t width;
    std::size_t stride; ///< A multiple of every tile's width, padded with zeros.
    double* sums;       ///< stride x stride; only the lower triangle is complete.
};

/// One tile: twelve vector sums, which together with their operands fill the sixteen registers.
template <typename Vector>
[[gnu::always_inline]] inline void addTile(const Batch& batch, std::size_t top, std::size_t left) {
    constexpr std::size_t lanes = sizeof(Vector) / sizeof(double);
    std::array<std::array<Vector, 3>, tileRows> sums{};
    for (const double* row = batch.rows; row < batch.rows + batch.count * batch.stride; row += batch.stride) {
#pragma GCC unroll 3
        for (std::size_t part = 0; part < 3; ++part) {
            Vector across;
            std::memcpy(&across, row + left + part * lanes, sizeof across);
#pragma GCC unroll 4
            for (std::size_t down = 0; down < tileRows; ++down) {
                sums[down][part] += across * row[top + down];
            }
        }
    }
#pragma GCC unroll 12
    for (std::size_t index = 0; index < 3 * tileRows; ++index) {
        double* target = batch.sums + (top + index / 3) * batch.stride + left + index % 3 * lanes;
        Vector total;
        std::memcpy(&total, target, sizeof total);
        total += sums[index / 3][index % 3];
        std::memcpy(target, &total, sizeof total);
    }
}

template <typename Vector>
[[gnu::always_inline]] inline void addBatch(const Batch& batch) {
    for (std::size_t left = 0; left < batch.width; left += 3 * sizeof(Vector) / sizeof(double)) {
        for (std::size_t top = left / tileRows * tileRows; top < batch.width; top += tileRows) {
            addTile<Vector>(batch, top, left);
        }
    }
}

void addBatchPortably(const Batch& batch) {
    addBatch<TwoDoubles>(batch);
}

#ifdef __x86_64__
[[gnu::target("avx2,fma")]] void addBatchWithAvx2(const Batch& batch) {
    addBatch<FourDoubles>(batch);
}
#endif

auto fastestKernel() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return &addBatchWithAvx2;
    }
#endif
    return &addBatchPortably;
}

} // namespace

void crossProducts(std::size_t count, std::size_t width, const RowWriter& writeRow, double* products) {
    const std::size_t stride = (width + strideStep - 1) / strideStep * strideStep;
    std::vector<double> rows(batchRows * stride);
    std::vector<double> sums(stride * stride);
    const auto kernel = fastestKernel();
    for (std::size_t first = 0; first < count; first += batchRows) {
        refuseIfCancelled();
        const std::size_t taken = std::min(batchRows, count - first);
        for (std::size_t index = 0; index < taken; ++index) {
            writeRow(first + index, &rows[index * stride]);
        }
        kernel({rows.data(), taken, width, stride, sums.data()});
    }
    for (std::size_t i = 0; i < width; ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            products[i * width + j] = products[j * width + i] = sums[i * stride + j];
        }
    }
}

} // namespace ncv
