#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace ncv::inline learn {

// The few loops in which a run spends nearly all its time. They use the widest vectors that the processor has.

enum class KernelSet { Portable, Avx2, Avx512 };

/// The kernel sets that this processor can run, the fastest last.
std::vector<KernelSet> runnableKernelSets();

/// Replaces the fastest set, so that a test can reach the others. No kernel may be running.
void useKernelSet(KernelSet set);

/// A matrix, row after row, with each row padded with zeros to whole vectors.
class PaddedRows {
public:
    static constexpr std::size_t lanes = 8;

    PaddedRows() = default;
    /// Only the padding is set.
    PaddedRows(std::size_t rows, std::size_t width);

    std::size_t rows() const { return rows_; }
    std::size_t width() const { return width_; }
    std::size_t stride() const { return padded(width_); }
    double* row(std::size_t index) { return reinterpret_cast<double*>(lines_.get()) + index * stride(); }
    const double* row(std::size_t index) const {
        return reinterpret_cast<const double*>(lines_.get()) + index * stride();
    }

    static constexpr std::size_t padded(std::size_t width) { return (width + lanes - 1) / lanes * lanes; }

private:
    struct alignas(lanes * sizeof(double)) CacheLine {
        std::array<double, lanes> values;
    };

    std::size_t rows_ = 0;
    std::size_t width_ = 0;
    std::unique_ptr<CacheLine[]> lines_;
};

/// Some rows of a PaddedRows, and their first `length` values, which is a padded number.
struct RowBlock {
    const double* first = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::size_t length = 0;

    RowBlock(const PaddedRows& of, std::size_t firstRow, std::size_t rows, std::size_t width)
        : first(of.row(firstRow)), count(rows), stride(of.stride()), length(PaddedRows::padded(width)) {}

    /// One row that lies anywhere.
    RowBlock(const double* values, std::size_t paddedLength) : first(values), count(1), length(paddedLength) {}

    /// Without the values before `column`, which is a padded number.
    RowBlock from(std::size_t column) const {
        RowBlock rest = *this;
        rest.first += column;
        rest.length -= column;
        return rest;
    }
};

struct CompactBlock {
    const float* first = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::size_t length = 0;
};

/// A copy in single precision. A pass over rows that outgrow the cache waits for memory, and this halves the wait.
/// Sums over several rows are still taken in double precision.
class CompactRows {
public:
    explicit CompactRows(const PaddedRows& rows);

    CompactBlock block(std::size_t first, std::size_t count) const {
        return {&values_[first * stride_], count, stride_, stride_};
    }

private:
    std::size_t stride_;
    std::vector<float> values_;
};

/// Stores each row's dot product with `vector`. Equal rows give equal products.
void multiplyRows(const RowBlock& rows, const double* vector, double* products);
void multiplyRows(const CompactBlock& rows, const float* vector, double* products);

/// Adds each row, times its factor, to `sum`.
void addScaledRows(const RowBlock& rows, const double* factors, double* sum);
void addScaledRows(const CompactBlock& rows, const double* factors, double* sum);

/// Adds `count` values, times `factor`, to `sum`. The count need not be padded.
void addScaled(const double* values, std::size_t count, double factor, double* sum);

/// e^x, or 1 / (1 + e^-x).
enum class Link { Exponential, Logistic };

void applyLink(Link link, const double* in, std::size_t count, double* out);

/// Products are summed in tiles, whose height and width divide this number.
inline constexpr std::size_t panelRows = 24;

/// A square matrix of zeros, of at least this size, that holds whole tiles.
PaddedRows zerosForTiles(std::size_t size);

/// Adds to the panel of rows that starts at `first` the products of the columns over all rows above it. Only the
/// columns from `first` to `width` are kept up. The matrix is one from zerosForTiles.
void addProductsOfRowsAbove(PaddedRows& matrix, std::size_t first, std::size_t width);

/// Writes the `width` values of row `index` to `row`.
using RowWriter = std::function<void(std::size_t index, double* row)>;

/// Where the values of row `index` lie before they are written.
using RowLocator = std::function<const double*(std::size_t index)>;

/// Stores in `products`, a width x width matrix, the sum over `count` rows of each row times its transpose. With a
/// locator, the next rows are fetched into the cache while the present ones are multiplied.
void crossProducts(std::size_t count, std::size_t width, const RowWriter& writeRow, double* products,
                   const RowLocator& locateRow = {});

} // namespace ncv::inline learn
