#include "core/stats/data_sets/signed_rank.h"

#include "core/base/ranges.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace ncv::inline stats {
namespace {

constexpr std::size_t mostExactPairs = 50;
constexpr std::size_t mostExactPairsWithTies = 13;

struct SignedDifference {
    double size = 0;
    double noise = 0; ///< What the subtraction may have lost: 0.79 - 0.77 is not quite 0.76 - 0.74.
    bool favoursA = false;
};

/// The differences that are not zero, the smallest first.
std::vector<SignedDifference> sortedDifferences(std::span<const ScorePair> scores) {
    std::vector<SignedDifference> differences;
    for (const auto [a, b] : scores) {
        if (a != b) {
            const double noise = 2 * std::numeric_limits<double>::epsilon() * std::max(std::abs(a), std::abs(b));
            differences.push_back({std::abs(a - b), noise, a > b});
        }
    }
    std::ranges::sort(differences, {}, &SignedDifference::size);
    return differences;
}

bool areTied(const SignedDifference& smaller, const SignedDifference& larger) {
    return larger.size - smaller.size <= smaller.noise + larger.noise;
}

/// Each sign is as likely as the other, so a sum has the variance of a quarter of the ranks' squares.
double normalP(const std::vector<std::size_t>& doubledRanks, const SignedRankResult& sums) {
    const double squares =
        sumOf(doubledRanks, [&](std::size_t doubled) { return static_cast<double>(doubled * doubled) / 4; });
    return std::erfc(std::abs(sums.sumForA - sums.sumForB) / std::sqrt(2 * squares));
}

} // namespace

SignedRankResult SignedRankTest::operator()(std::span<const ScorePair> scores) {
    const std::vector<SignedDifference> differences = sortedDifferences(scores);
    if (differences.empty()) {
        return {};
    }

    SignedRankResult result;
    std::vector<std::size_t> doubledRanks;
    bool hasTies = differences.size() < scores.size();
    for (std::size_t first = 0; first < differences.size();) {
        std::size_t end = first + 1;
        while (end < differences.size() && areTied(differences[first], differences[end])) {
            ++end;
        }
        hasTies = hasTies || end > first + 1;
        const std::size_t doubledRank = first + 1 + end;
        for (; first < end; ++first) {
            doubledRanks.push_back(doubledRank);
            (differences[first].favoursA ? result.sumForA : result.sumForB) += static_cast<double>(doubledRank) / 2;
        }
    }

    const bool isExact = scores.size() <= (hasTies ? mostExactPairsWithTies : mostExactPairs);
    result.p = isExact ? exactP(doubledRanks, std::min(result.sumForA, result.sumForB)) : normalP(doubledRanks, result);
    return result;
}

double SignedRankTest::exactP(const std::vector<std::size_t>& doubledRanks, double smallerSum) {
    std::vector<double>& tail = lowerTails_[doubledRanks];
    if (tail.empty()) {
        tail.resize(1 + sumOf(doubledRanks));
        tail[0] = 1;
        for (const std::size_t rank : doubledRanks) {
            for (std::size_t sum = tail.size(); sum-- > 0;) {
                tail[sum] = (tail[sum] + (sum >= rank ? tail[sum - rank] : 0)) / 2;
            }
        }
        std::partial_sum(tail.begin(), tail.end(), tail.begin());
    }
    return std::min(1.0, 2 * tail[static_cast<std::size_t>(2 * smallerSum)]);
}

} // namespace ncv::inline stats
