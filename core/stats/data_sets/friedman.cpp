#include "core/stats/data_sets/friedman.h"

#include "core/stats/distributions.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>

namespace ncv::inline stats {

std::vector<double> ranksOf(std::span<const double> scores) {
    std::vector<double> sorted(scores.begin(), scores.end());
    std::ranges::sort(sorted, std::greater());

    std::vector<double> ranks;
    for (const double score : scores) {
        const auto equal = std::ranges::equal_range(sorted, score, std::greater());
        const auto better = equal.begin() - sorted.begin();
        ranks.push_back(static_cast<double>(better) + static_cast<double>(equal.size() + 1) / 2);
    }
    return ranks;
}

std::optional<FriedmanTest> friedmanTest(const std::vector<std::vector<double>>& ranks) {
    const auto dataSets = static_cast<double>(ranks.size());
    const auto models = static_cast<double>(ranks.front().size());

    // Ranks are halves of whole numbers, so these sums are exact. Taking the spread from the ranks allows for ties.
    const double middle = (models + 1) / 2;
    std::vector<double> sums(ranks.front().size());
    double withinSquares = 0;
    for (const std::vector<double>& row : ranks) {
        for (std::size_t model = 0; model < row.size(); ++model) {
            sums[model] += row[model] - middle;
            withinSquares += (row[model] - middle) * (row[model] - middle);
        }
    }
    if (withinSquares == 0) {
        return std::nullopt;
    }
    const double betweenSquares = std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0);

    FriedmanTest test{.chiSquared = (models - 1) * betweenSquares / withinSquares,
                      .f = std::numeric_limits<double>::infinity(),
                      .pOfF = 0};
    test.p = chiSquaredUpperTail(test.chiSquared, models - 1);
    if (const double disagreement = dataSets * withinSquares - betweenSquares; disagreement > 0) {
        test.f = (dataSets - 1) * betweenSquares / disagreement;
        test.pOfF = fisherUpperTail(test.f, models - 1, (models - 1) * (dataSets - 1));
    }
    return test;
}

} // namespace ncv::inline stats
