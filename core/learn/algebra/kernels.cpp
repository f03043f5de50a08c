#include "core/learn/algebra/kernels.h"

#include "core/base/cancellation.h"

#include <algorithm>
#include <cstring>
#include <numbers>
#include <type_traits>

namespace ncv::inline learn {

// These are BLAS's dgemv and dsyrk, kept as our own for two reasons. Debian 12's OpenBLAS, 0.3.21, misjudges some newer
// processors and can then give wrong results unless an environment variable is set. Eigen cannot choose its vectors at
// run time, which a package for all x86-64 processors needs.
namespace {

// Rows are taken a batch at a time, so that they stay in the cache while every tile of the result visits them.
constexpr std::size_t batchRows = 96;

constexpr std::size_t rowsAtOnce = 4;
constexpr std::size_t floatsAhead = 4096;

using TwoDoubles = double __attribute__((vector_size(16)));
using FourDoubles = double __attribute__((vector_size(32)));
using EightDoubles = double __attribute__((vector_size(64)));
using FourFloats = float __attribute__((vector_size(16)));
using EightFloats = float __attribute__((vector_size(32)));

/// 1 / n!, from n = 12 down to 0.
constexpr std::array<double, 13> exponentialSeries = [] {
    std::array<double, 13> coefficients{};
    double term = 1;
    for (std::size_t n = 0; n < coefficients.size(); ++n) {
        coefficients[coefficients.size() - 1 - n] = term;
        term /= static_cast<double>(n + 1);
    }
    return coefficients;
}();

struct Batch {
    const double* rows;
    std::size_t count;
    std::size_t width;
    std::size_t stride;                      ///< A multiple of every tile's width, padded with zeros.
    double* sums;                            ///< stride x stride; only the lower triangle is complete.
    const double* const* upcoming = nullptr; ///< For each row, one of the next batch to fetch meanwhile.
};

/// The loops for one kind of vector. A tile has three vectors across and `TileRows` down, which with their operands
/// fill the registers.
template <typename Lanes, std::size_t TileRows>
struct Loops {
    static constexpr std::size_t lanes = sizeof(Lanes) / sizeof(double);
    /// Rows are padded to eight values, so no vector of floats is longer.
    using Floats = std::conditional_t<lanes == 2, FourFloats, EightFloats>;

    [[gnu::always_inline]] static inline void load(Lanes& values, const double* from) {
        std::memcpy(&values, from, sizeof values);
    }

    [[gnu::always_inline]] static inline void load(Lanes& values, const float* from) {
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            values[lane] = from[lane];
        }
    }

    /// If it `Fetches`, it also asks for the upcoming rows' values at `fetched`.
    template <bool Fetches>
    [[gnu::always_inline]] static inline void addTile(const Batch& batch, std::size_t top, std::size_t left,
                                                      std::size_t fetched = 0) {
        std::array<std::array<Lanes, 3>, TileRows> sums{};
        const double* row = batch.rows;
#pragma GCC unroll 2
        for (std::size_t index = 0; index < batch.count; ++index, row += batch.stride) {
            if constexpr (Fetches) {
                __builtin_prefetch(batch.upcoming[index] + fetched, 0, 2);
            }
            // In this order, AVX2's sixteen registers just suffice.
            Lanes first;
            Lanes second;
            Lanes third;
            load(first, row + left);
            load(second, row + left + lanes);
            load(third, row + left + 2 * lanes);
#pragma GCC unroll 8
            for (std::size_t down = 0; down < TileRows; ++down) {
                const double factor = row[top + down];
                sums[down][0] += first * factor;
                sums[down][1] += second * factor;
                sums[down][2] += third * factor;
            }
        }
#pragma GCC unroll 24
        for (std::size_t index = 0; index < 3 * TileRows; ++index) {
            double* target = batch.sums + (top + index / 3) * batch.stride + left + index % 3 * lanes;
            Lanes total;
            std::memcpy(&total, target, sizeof total);
            total += sums[index / 3][index % 3];
            std::memcpy(target, &total, sizeof total);
        }
    }

    [[gnu::always_inline]] static inline void addBatch(const Batch& batch) {
        std::size_t fetched = 0;
        for (std::size_t left = 0; left < batch.width; left += 3 * lanes) {
            for (std::size_t top = left / TileRows * TileRows; top < batch.width; top += TileRows) {
                if (batch.upcoming != nullptr && fetched < batch.width + PaddedRows::lanes) {
                    addTile<true>(batch, top, left, fetched);
                } else {
                    addTile<false>(batch, top, left);
                }
                fetched += PaddedRows::lanes;
            }
        }
    }

    /// The batch's own rows are the ones above the panel.
    [[gnu::always_inline]] static inline void addPanel(const Batch& batch) {
        for (std::size_t left = batch.count; left < batch.width; left += 3 * lanes) {
            for (std::size_t top = batch.count; top < batch.count + panelRows; top += TileRows) {
                addTile<false>(batch, top, left);
            }
        }
    }

    template <std::size_t Count, typename Block, typename Number>
    [[gnu::always_inline]] static inline void multiplySome(const Block& rows, std::size_t first, const Number* vector,
                                                           double* products) {
        constexpr bool isCompact = std::is_same_v<Number, float>;
        using Numbers = std::conditional_t<isCompact, Floats, Lanes>;
        std::array<Numbers, Count> sums{};
        for (std::size_t at = 0; at < rows.length; at += sizeof(Numbers) / sizeof(Number)) {
            Numbers factors;
            std::memcpy(&factors, vector + at, sizeof factors);
#pragma GCC unroll 4
            for (std::size_t row = 0; row < Count; ++row) {
                const Number* from = rows.first + (first + row) * rows.stride + at;
                if constexpr (isCompact) {
                    // The rows follow each other, and come from memory faster if they are asked for early.
                    __builtin_prefetch(from + floatsAhead);
                }
                Numbers values;
                std::memcpy(&values, from, sizeof values);
                sums[row] += values * factors;
            }
        }
#pragma GCC unroll 4
        for (std::size_t row = 0; row < Count; ++row) {
            products[first + row] = sumOf(sums[row]);
        }
    }

    template <typename Some>
    [[gnu::always_inline]] static inline double sumOf(const Some& values) {
        if constexpr (std::is_same_v<Some, TwoDoubles>) {
            return values[0] + values[1];
        } else if constexpr (std::is_same_v<Some, FourFloats>) {
            const FourFloats pairs = values + __builtin_shufflevector(values, values, 2, 3, 2, 3);
            return pairs[0] + pairs[1];
        } else {
            using HalfOfDoubles = std::conditional_t<std::is_same_v<Some, EightDoubles>, FourDoubles, TwoDoubles>;
            std::array<std::conditional_t<std::is_same_v<Some, EightFloats>, FourFloats, HalfOfDoubles>, 2> halves;
            std::memcpy(&halves, &values, sizeof values);
            halves[0] += halves[1];
            return sumOf(halves[0]);
        }
    }

    template <typename Block, typename Number>
    [[gnu::always_inline]] static inline void multiply(const Block& rows, const Number* vector, double* products) {
        std::size_t row = 0;
        for (; row + rowsAtOnce <= rows.count; row += rowsAtOnce) {
            multiplySome<rowsAtOnce>(rows, row, vector, products);
        }
        for (; row < rows.count; ++row) {
            multiplySome<1>(rows, row, vector, products);
        }
    }

    template <std::size_t Count, typename Block>
    [[gnu::always_inline]] static inline void addSome(const Block& rows, std::size_t first, const double* factors,
                                                      double* sum) {
        std::array<double, Count> own;
        std::copy_n(factors + first, Count, own.begin());
        const auto* top = rows.first + first * rows.stride;
        const std::size_t stride = rows.stride;
        for (std::size_t at = 0, length = rows.length; at < length; at += lanes) {
            Lanes total;
            std::memcpy(&total, sum + at, sizeof total);
#pragma GCC unroll 4
            for (std::size_t row = 0; row < Count; ++row) {
                Lanes values;
                load(values, top + row * stride + at);
                total += values * own[row];
            }
            std::memcpy(sum + at, &total, sizeof total);
        }
    }

    template <typename Block>
    [[gnu::always_inline]] static inline void add(const Block& rows, const double* factors, double* sum) {
        std::size_t row = 0;
        for (; row + rowsAtOnce <= rows.count; row += rowsAtOnce) {
            addSome<rowsAtOnce>(rows, row, factors, sum);
        }
        for (; row < rows.count; ++row) {
            addSome<1>(rows, row, factors, sum);
        }
    }

    /// e^x = 2^k e^r, with k whole and |r| at most ln 2 / 2. There Taylor's series ends at rounding after 13 terms.
    [[gnu::always_inline]] static inline void exponentiate(Lanes& x) {
        constexpr double largest = 700;
        constexpr double rounder = 0x1.8p52; // Adding it leaves the nearest whole number in the lowest bits.
        constexpr double logOfTwoHead = 0x1.62e42fee00000p-1; // Short enough for its multiples to be exact.
        constexpr double logOfTwoTail = 0x1.a39ef35793c76p-33;
        constexpr int fractionBits = 52;
        x = x > largest ? largest : x;
        x = x < -largest ? -largest : x;
        const Lanes rounded = x * std::numbers::log2e + rounder;
        const Lanes k = rounded - rounder;
        const Lanes r = x - k * logOfTwoHead - k * logOfTwoTail;

        Lanes series{};
#pragma GCC unroll 13
        for (const double coefficient : exponentialSeries) {
            series = series * r + coefficient;
        }
        using Bits = decltype(x < 0);
        x = reinterpret_cast<Lanes>(reinterpret_cast<Bits>(series) + (reinterpret_cast<Bits>(rounded) << fractionBits));
    }

    [[gnu::always_inline]] static inline void apply(Link link, const double* in, std::size_t count, double* out) {
        for (std::size_t at = 0; at < count; at += lanes) {
            Lanes values;
            load(values, in + at);
            values = link == Link::Logistic ? -values : values;
            exponentiate(values);
            if (link == Link::Logistic) {
                values = 1 / (1 + values);
            }
            std::memcpy(out + at, &values, sizeof values);
        }
    }
};

struct Kernels {
    void (*addBatch)(const Batch&);
    void (*addPanel)(const Batch&);
    void (*multiply)(const RowBlock&, const double*, double*);
    void (*add)(const RowBlock&, const double*, double*);
    void (*multiplyCompact)(const CompactBlock&, const float*, double*);
    void (*addCompact)(const CompactBlock&, const double*, double*);
    void (*apply)(Link, const double*, std::size_t, double*);
};

struct Portable {
    using Own = Loops<TwoDoubles, 4>;
    static void addPanel(const Batch& batch) { Own::addPanel(batch); }
    static void addBatch(const Batch& batch) { Own::addBatch(batch); }
    static void apply(Link link, const double* in, std::size_t count, double* out) { Own::apply(link, in, count, out); }
    template <typename Block, typename Number>
    static void multiply(const Block& rows, const Number* in, double* out) {
        Own::multiply(rows, in, out);
    }
    template <typename Block>
    static void add(const Block& rows, const double* in, double* out) {
        Own::add(rows, in, out);
    }
};

#ifdef __x86_64__
struct Avx2 {
    using Own = Loops<FourDoubles, 4>;
    [[gnu::target("avx2,fma")]] static void addPanel(const Batch& batch) { Own::addPanel(batch); }
    [[gnu::target("avx2,fma")]] static void addBatch(const Batch& batch) { Own::addBatch(batch); }
    [[gnu::target("avx2,fma")]] static void apply(Link link, const double* in, std::size_t count, double* out) {
        Own::apply(link, in, count, out);
    }
    template <typename Block, typename Number>
    [[gnu::target("avx2,fma")]] static void multiply(const Block& rows, const Number* in, double* out) {
        Own::multiply(rows, in, out);
    }
    template <typename Block>
    [[gnu::target("avx2,fma")]] static void add(const Block& rows, const double* in, double* out) {
        Own::add(rows, in, out);
    }
};

struct Avx512 {
    using Own = Loops<EightDoubles, 8>;
    [[gnu::target("avx512f,fma")]] static void addPanel(const Batch& batch) { Own::addPanel(batch); }
    [[gnu::target("avx512f,fma")]] static void addBatch(const Batch& batch) { Own::addBatch(batch); }
    [[gnu::target("avx512f,fma")]] static void apply(Link link, const double* in, std::size_t count, double* out) {
        Own::apply(link, in, count, out);
    }
    template <typename Block, typename Number>
    [[gnu::target("avx512f,fma")]] static void multiply(const Block& rows, const Number* in, double* out) {
        Own::multiply(rows, in, out);
    }
    template <typename Block>
    [[gnu::target("avx512f,fma")]] static void add(const Block& rows, const double* in, double* out) {
        Own::add(rows, in, out);
    }
};
#endif

template <typename Set>
constexpr Kernels kernelsOf{Set::addBatch, Set::addPanel, Set::multiply, Set::add, Set::multiply, Set::add, Set::apply};

const Kernels* kernelsOfSet([[maybe_unused]] KernelSet set) {
#ifdef __x86_64__
    if (set != KernelSet::Portable) {
        return set == KernelSet::Avx512 ? &kernelsOf<Avx512> : &kernelsOf<Avx2>;
    }
#endif
    return &kernelsOf<Portable>;
}

const Kernels*& kernelsInUse() {
    static const Kernels* kernels = kernelsOfSet(runnableKernelSets().back());
    return kernels;
}

} // namespace

std::vector<KernelSet> runnableKernelSets() {
    std::vector<KernelSet> sets{KernelSet::Portable};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        sets.push_back(KernelSet::Avx2);
    }
    if (__builtin_cpu_supports("avx512f")) {
        sets.push_back(KernelSet::Avx512);
    }
#endif
    return sets;
}

void useKernelSet(KernelSet set) {
    kernelsInUse() = kernelsOfSet(set);
}

PaddedRows::PaddedRows(std::size_t rows, std::size_t width)
    : rows_(rows), width_(width), lines_(std::make_unique_for_overwrite<CacheLine[]>(rows * stride() / lanes)) {
    for (std::size_t index = 0; index < rows && width > 0; ++index) {
        std::fill_n(row(index) + stride() - lanes, lanes, 0.0);
    }
}

void multiplyRows(const RowBlock& rows, const double* vector, double* products) {
    kernelsInUse()->multiply(rows, vector, products);
}

void addScaledRows(const RowBlock& rows, const double* factors, double* sum) {
    kernelsInUse()->add(rows, factors, sum);
}

void addScaled(const double* values, std::size_t count, double factor, double* sum) {
    const std::size_t whole = count / PaddedRows::lanes * PaddedRows::lanes;
    addScaledRows(RowBlock(values, whole), &factor, sum);
    for (std::size_t index = whole; index < count; ++index) {
        sum[index] += factor * values[index];
    }
}

CompactRows::CompactRows(const PaddedRows& rows) : stride_(rows.stride()) {
    values_.reserve(rows.rows() * stride_ + floatsAhead);
    values_.assign(rows.row(0), rows.row(rows.rows()));
}

void multiplyRows(const CompactBlock& rows, const float* vector, double* products) {
    kernelsInUse()->multiplyCompact(rows, vector, products);
}

void addScaledRows(const CompactBlock& rows, const double* factors, double* sum) {
    kernelsInUse()->addCompact(rows, factors, sum);
}

void applyLink(Link link, const double* in, std::size_t count, double* out) {
    const std::size_t whole = count / PaddedRows::lanes * PaddedRows::lanes;
    kernelsInUse()->apply(link, in, whole, out);
    if (whole < count) {
        std::array<double, PaddedRows::lanes> rest{};
        std::copy(in + whole, in + count, rest.begin());
        kernelsInUse()->apply(link, rest.data(), rest.size(), rest.data());
        std::copy_n(rest.begin(), count - whole, out + whole);
    }
}

PaddedRows zerosForTiles(std::size_t size) {
    // An odd number of cache lines in a row keeps a tile's rows from all falling into the same few sets of the cache.
    const std::size_t stride = ((size + panelRows - 1) / panelRows | 1U) * panelRows;
    PaddedRows zeros(stride, stride);
    std::fill_n(zeros.row(0), stride * stride, 0.0);
    return zeros;
}

void addProductsOfRowsAbove(PaddedRows& matrix, std::size_t first, std::size_t width) {
    kernelsInUse()->addPanel({matrix.row(0), first, width, matrix.stride(), matrix.row(0)});
}

void crossProducts(std::size_t count, std::size_t width, const RowWriter& writeRow, double* products,
                   const RowLocator& locateRow) {
    PaddedRows sums = zerosForTiles(width);
    const std::size_t stride = sums.stride();
    PaddedRows rows(batchRows, stride);
    std::fill_n(rows.row(0), batchRows * stride, 0.0);
    std::array<const double*, batchRows> upcoming{};

    for (std::size_t first = 0; first < count; first += batchRows) {
        refuseIfCancelled();
        const std::size_t taken = std::min(batchRows, count - first);
        for (std::size_t index = 0; index < taken; ++index) {
            writeRow(first + index, rows.row(index));
            if (locateRow) {
                upcoming.at(index) = locateRow(std::min(first + batchRows + index, count - 1));
            }
        }
        kernelsInUse()->addBatch(
            {rows.row(0), taken, width, stride, sums.row(0), locateRow ? upcoming.data() : nullptr});
    }

    for (std::size_t i = 0; i < width; ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
            products[i * width + j] = products[j * width + i] = sums.row(i)[j];
        }
    }
}

} // namespace ncv::inline learn
