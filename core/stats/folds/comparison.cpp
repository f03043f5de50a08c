#include "core/stats/folds/comparison.h"

#include "core/base/moments.h"
#include "core/base/ranges.h"
#include "core/stats/analysis.h"
#include "core/stats/distributions.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/recommended.h"
#include "core/stats/pairs.h"
#include "core/stats/predictions/row_rule.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <span>

namespace ncv::inline stats {
namespace {

TTest tTest(double mean, double error, double degrees) {
    const double t = mean / error;
    return {t, 2 * studentUpperTail(std::abs(t), degrees)};
}

Probabilities probabilities(double advantage, double error, double degrees, double rope) {
    const auto above = [&](double bound) { return studentUpperTail((bound - advantage) / error, degrees); };
    const auto below = [&](double bound) { return studentUpperTail((advantage - bound) / error, degrees); };
    // The mass inside is a difference of two tails. Taking the small ones keeps its digits.
    const double inside = advantage > 0 ? below(rope) - below(-rope) : above(-rope) - above(rope);
    return {above(rope), std::max(inside, 0.0), below(-rope)};
}

/// The differences come in pairs, one pair for each repeat.
std::optional<FTest> fiveByTwoTest(const std::vector<double>& differences, double noise) {
    double squares = 0;
    double deviations = 0;
    for (std::size_t first = 0; first < differences.size(); first += 2) {
        squares += differences[first] * differences[first] + differences[first + 1] * differences[first + 1];
        deviations += squaredDeviations(std::span(differences).subspan(first, 2));
    }
    const double f = squares / (2 * deviations);
    if (std::sqrt(deviations) <= noise || !std::isfinite(f)) {
        return std::nullopt;
    }
    constexpr double numeratorDegrees = 10;
    constexpr double denominatorDegrees = 5;
    return FTest{f, fisherUpperTail(f, numeratorDegrees, denominatorDegrees)};
}

void adjustByHolm(std::span<Comparison* const> family, std::optional<TTest> Comparison::* test) {
    std::vector<TTest*> tests;
    std::vector<double> p;
    for (Comparison* comparison : family) {
        if (comparison->*test) {
            tests.push_back(&*(comparison->*test));
            p.push_back(tests.back()->p);
        }
    }

    p = adjustedByHolm(std::move(p));
    for (std::size_t index = 0; index < tests.size(); ++index) {
        tests[index]->pHolm = p[index];
    }
}

/// Rounding in the subtraction, or in scores that were saved with some ten digits.
double noiseOf(double meanDifference, double largestScore) {
    return std::max(16 * std::numeric_limits<double>::epsilon() * largestScore, 1e-7 * std::abs(meanDifference));
}

class Comparer {
public:
    Comparer(const MetricAnalysis& metric, const PairSettings& settings) : metric_(metric), settings_(settings) {}

    Comparison compare(std::size_t indexA, std::size_t indexB) {
        Comparison result = compareFolds(indexA, indexB);
        const auto& a = metric_.models[indexA].rows;
        const auto& b = metric_.models[indexB].rows;
        if (a && b && a->measure == b->measure) {
            compareRows(result);
        }
        return result;
    }

private:
    struct SampledRows {
        RowRule rule;
        std::optional<RowSample> sample;
    };

    /// Worked out once, however many pairs need it.
    const SampledRows& rowsOf(std::size_t index) {
        if (!sampled_.contains(index)) {
            const RowBasis& basis = *metric_.models[index].rows;
            SampledRows& rows = sampled_.emplace(index, SampledRows{RowRule(basis.inputs), {}}).first->second;
            rows.sample = rows.rule.sampleOf(basis.measure);
        }
        return sampled_.at(index);
    }

    void compareRows(Comparison& result) {
        const SampledRows& a = rowsOf(result.a);
        const SampledRows& b = rowsOf(result.b);
        const auto difference = a.sample && b.sample ? a.rule.differenceOf(*a.sample, b.rule, *b.sample) : std::nullopt;
        if (!difference) {
            return;
        }
        result.method = Method::Rows;
        result.difference = difference->value;
        result.dropped = 0;
        const double largest = std::max(std::abs(*metric_.models[result.a].summary.estimate),
                                        std::abs(*metric_.models[result.b].summary.estimate));
        conclude(result, difference->error > noiseOf(difference->value, largest) ? difference->error : 0,
                 difference->degrees, difference->interval.critical);
    }

    /// Gives the pair its one test. With an error of 0 there is none.
    static void conclude(Comparison& result, double error, double degrees, double critical) {
        const bool hasTest = error > 0;
        result.obstacle = hasTest ? std::nullopt : std::optional(NoTest::ConstantDifference);
        result.recommended = hasTest ? std::optional(tTest(*result.difference, error, degrees)) : std::nullopt;
        result.recommendedInterval =
            hasTest ? std::optional(Interval::around(*result.difference, critical, error)) : std::nullopt;
    }

    /// Tests each fold's mean difference over the seeds.
    void testOverSeeds(Comparison& result, const std::map<std::size_t, std::vector<double>>& bySplit, double ratio,
                       double largestScore) {
        std::vector<double> means;
        for (const auto& [split, differences] : bySplit) {
            means.push_back(meanOf(differences));
        }
        result.difference = meanOf(means);
        const auto degrees = static_cast<double>(means.size() - 1);
        const double sd = means.size() < 2 ? 0 : standardDeviation(means, degrees);
        const bool varies = sd > noiseOf(*result.difference, largestScore);
        conclude(result, varies ? recommendedError(sd, means.size(), ratio, 1) : 0, degrees,
                 varies ? criticalFor(means.size()) : 0);
    }

    Comparison compareFolds(std::size_t indexA, std::size_t indexB) {
        Comparison result{.a = indexA, .b = indexB};
        const ModelAnalysis& a = metric_.models[indexA];
        const ModelAnalysis& b = metric_.models[indexB];
        if (!canBePaired(indexA) || !canBePaired(indexB)) {
            result.obstacle = NoTest::Unscored;
            return result;
        }
        const std::vector<Pairing::Pair> pairs = settings_.pairing->pairs(a.model, b.model);
        if (pairs.size() < a.folds.size() && pairs.size() < b.folds.size()) {
            result.obstacle = NoTest::DifferentFolds;
            return result;
        }
        std::vector<double> differences;
        std::map<std::size_t, std::vector<double>> bySplit;
        double largest = 0;
        for (const Pairing::Pair pair : pairs) {
            const FoldValues& foldA = a.folds[pair.a];
            const FoldValues& foldB = b.folds[pair.b];
            result.sizesDiffer = result.sizesDiffer || (foldA.size && foldB.size && foldA.size != foldB.size);
            if (foldA.outer && foldB.outer) {
                differences.push_back(*foldA.outer - *foldB.outer);
                largest = std::max({largest, std::abs(*foldA.outer), std::abs(*foldB.outer)});
                if (a.seeds) {
                    bySplit[a.seeds->splitOfRow[pair.a]].push_back(differences.back());
                }
            }
        }
        result.n = differences.size();
        result.dropped = a.summary.n + b.summary.n - 2 * result.n;
        test(result, differences, largest, a.folds.size() >= b.folds.size() ? a : b,
             std::min(a.repeatsOfRows, b.repeatsOfRows));
        if (a.seeds && result.recommended) {
            testOverSeeds(result, bySplit, *a.testTrainRatio, largest);
        }
        return result;
    }
    /// With a label given twice, there is no telling which fold pairs with which.
    bool canBePaired(std::size_t index) const {
        return metric_.models[index].summary.mean && !settings_.repeatsLabel[index];
    }

    void test(Comparison& result, const std::vector<double>& differences, double largestScore,
              const ModelAnalysis& design, std::size_t repeats) {
        if (!differences.empty()) {
            result.difference = meanOf(differences);
        }
        if (differences.size() < 2) {
            result.obstacle = NoTest::TooFewPairs;
            return;
        }
        const double mean = *result.difference;
        const auto n = static_cast<double>(differences.size());
        const double sd = standardDeviation(differences, n - 1);
        const double noise = noiseOf(mean, largestScore);
        if (sd <= noise) {
            result.obstacle = NoTest::ConstantDifference;
            return;
        }
        result.paired = tTest(mean, sd / std::sqrt(n), n - 1);
        if (!design.testTrainRatio) {
            result.obstacle = NoTest::NoRatio;
            return;
        }
        const double error = correctedError(sd, differences.size(), *design.testTrainRatio);
        const double critical = criticalFor(differences.size());
        result.corrected = tTest(mean, error, n - 1);
        result.correctedInterval = Interval::around(mean, critical, error);

        conclude(result, recommendedError(sd, differences.size(), *design.testTrainRatio, repeats), n - 1, critical);

        result.bayes = probabilities(signOf(metric_.direction) * mean, error, n - 1, settings_.rope);
        if (design.shape == Shape{.folds = 2, .repeats = 5} && differences.size() == 10 &&
            design.testTrainRatio == 1.0) {
            result.fiveByTwo = fiveByTwoTest(differences, noise);
        }
    }

    /// A quantile costs more than the rest of a comparison, and most pairs need the same one.
    double criticalFor(std::size_t n) {
        const auto [entry, isNew] = criticals_.try_emplace(n);
        if (isNew) {
            entry->second = studentCritical(settings_.level, static_cast<double>(n - 1));
        }
        return entry->second;
    }

    const MetricAnalysis& metric_;
    const PairSettings& settings_;
    std::map<std::size_t, double> criticals_;
    std::map<std::size_t, SampledRows> sampled_;
};

} // namespace

Comparison Comparison::reversed() const {
    Comparison other = *this;
    std::swap(other.a, other.b);
    if (difference) {
        other.difference = -*difference;
    }
    for (std::optional<TTest>* test : {&other.paired, &other.corrected, &other.recommended}) {
        if (*test) {
            (*test)->t = -(*test)->t;
        }
    }
    for (std::optional<Interval>* interval : {&other.correctedInterval, &other.recommendedInterval}) {
        if (*interval) {
            *interval = Interval{-(*interval)->high, -(*interval)->low, (*interval)->critical};
        }
    }
    if (bayes) {
        std::swap(other.bayes->aBetter, other.bayes->bBetter);
    }
    return other;
}

const std::vector<Comparison>& PairComparisons::of(const MetricAnalysis& metric) const {
    if (!computed_) {
        computed_.emplace();
        compute(metric, std::vector<bool>(metric.models.size(), false));
    }
    return *computed_;
}

void PairComparisons::takeOver(PairComparisons before, const MetricAnalysis& metric,
                               const std::vector<bool>& isUnchanged) {
    computed_ = std::move(before.computed_);
    if (computed_) {
        compute(metric, isUnchanged);
    }
}

void PairComparisons::compute(const MetricAnalysis& metric, const std::vector<bool>& isUnchanged) const {
    std::vector<Comparison>& comparisons = *computed_;
    const std::size_t count = metric.models.size();
    comparisons.resize((count * count - count) / 2);

    Comparer comparer(metric, settings_);
    auto pair = comparisons.begin();
    for (std::size_t a = 0; a < count; ++a) {
        for (std::size_t b = a + 1; b < count; ++b, ++pair) {
            if (!isUnchanged[a] || !isUnchanged[b]) {
                *pair = comparer.compare(a, b);
            }
        }
    }
    // A baseline is no rival, so it must not make the differences among the others harder to find.
    std::array<std::vector<Comparison*>, 2> families;
    for (Comparison& any : comparisons) {
        families.at(metric.models[any.a].isBaseline || metric.models[any.b].isBaseline ? 1 : 0).push_back(&any);
    }
    for (const std::vector<Comparison*>& family : families) {
        for (const auto test : {&Comparison::paired, &Comparison::corrected, &Comparison::recommended}) {
            adjustByHolm(family, test);
        }
    }
}

std::vector<std::size_t> rankModels(const MetricAnalysis& metric) {
    std::vector<std::size_t> ranking =
        filtered(indices(metric.models.size()), [&](std::size_t index) { return metric.models[index].summary.mean; });
    std::ranges::sort(ranking, {}, [&](std::size_t index) {
        return std::pair(-signOf(metric.direction) * *metric.models[index].summary.estimate, index);
    });
    return ranking;
}

} // namespace ncv::inline stats
