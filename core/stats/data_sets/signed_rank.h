#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

namespace ncv::inline stats {

/// Two scores of one data set. The higher is the better.
struct ScorePair {
    double a = 0;
    double b = 0;
};

struct SignedRankResult {
    double p = 1;       ///< Two-sided.
    double sumForA = 0; ///< The sum of the ranks of the differences in a's favour.
    double sumForB = 0;

    bool operator==(const SignedRankResult&) const = default;
};

/// Wilcoxon's signed-rank test, by SciPy's rules: equal scores are dropped, and p is exact for up to 50 pairs, or 13
/// if there are ties or equal scores. Beyond, it is from the normal distribution, without a correction for continuity.
class SignedRankTest {
public:
    SignedRankResult operator()(std::span<const ScorePair> scores);

private:
    /// The ranks are doubled, so that shared ones are whole too.
    double exactP(const std::vector<std::size_t>& doubledRanks, double smallerSum);

    /// For each set of ranks, the chance of each doubled sum or less. Most pairs of models have the same set.
    std::map<std::vector<std::size_t>, std::vector<double>> lowerTails_;
};

} // namespace ncv::inline stats
