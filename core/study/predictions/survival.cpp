#include "core/study/predictions/survival.h"

#include "core/base/text.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace ncv::inline study {
namespace {

/// Counts ranks, and tells how many lie below one (Fenwick 1994).
class RankCounts {
public:
    explicit RankCounts(std::size_t ranks) : sums_(ranks + 1) {}

    void add(std::size_t rank, double weight = 1) {
        total_ += weight;
        for (++rank; rank < sums_.size(); rank += rank & (~rank + 1)) {
            sums_[rank] += weight;
        }
    }

    double total() const { return total_; }
    /// With half of those that are equal.
    double below(std::size_t rank) const { return (before(rank) + before(rank + 1)) / 2; }

private:
    double before(std::size_t rank) const {
        double sum = 0;
        for (; rank > 0; rank &= rank - 1) {
            sum += sums_[rank];
        }
        return sum;
    }

    std::vector<double> sums_;
    double total_ = 0;
};

/// For each of the rows, the rank of its risk. Equal risks share one.
std::vector<std::size_t> ranksOfRisks(const Predictions& predictions, std::span<const RowIndex> rows) {
    std::vector<std::pair<double, std::size_t>> sorted;
    for (const RowIndex row : rows) {
        sorted.emplace_back(predictions.values[row], sorted.size());
    }
    std::ranges::sort(sorted);
    std::vector<std::size_t> ranks(rows.size());
    for (std::size_t place = 1; place < sorted.size(); ++place) {
        ranks[sorted[place].second] =
            sorted[place].first == sorted[place - 1].first ? ranks[sorted[place - 1].second] : place;
    }
    return ranks;
}

/// Places among `rows` that share a time and a fate. In order of time, with events before censoring.
struct Moment {
    double time = 0;
    bool isEvent = false;
    std::span<const std::size_t> places;
};

/// `order` gets the places, to which the moments point.
std::vector<Moment> momentsOf(const PredictedRows& all, std::span<const RowIndex> rows,
                              std::vector<std::size_t>& order) {
    const auto keyOf = [&](std::size_t place) { return std::pair(all.truth[rows[place]], !all.hasEvent(rows[place])); };
    order.resize(rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, keyOf);

    std::vector<Moment> moments;
    for (std::size_t first = 0, end = 1; end <= order.size(); ++end) {
        if (end == order.size() || keyOf(order[end]) != keyOf(order[first])) {
            moments.push_back(
                {keyOf(order[first]).first, !keyOf(order[first]).second, std::span(order).subspan(first, end - first)});
            first = end;
        }
    }
    return moments;
}

/// The curve of the events, or else of censoring.
SurvivalCurve curveOf(const PredictedRows& all, std::span<const RowIndex> rows, bool isOfEvents) {
    std::vector<std::size_t> order;
    SurvivalCurve curve;
    auto atRisk = static_cast<double>(rows.size());
    double share = 1;
    double greenwood = 0;
    for (const Moment& moment : momentsOf(all, rows, order)) {
        const auto count = static_cast<double>(moment.places.size());
        if (moment.isEvent == isOfEvents) {
            curve.times.push_back(moment.time);
            curve.shares.push_back(share *= 1 - count / atRisk);
            curve.greenwood.push_back(greenwood += count < atRisk ? count / (atRisk * (atRisk - count)) : 0);
        }
        atRisk -= count;
    }
    return curve;
}

/// For each of the rows, its weight at the horizon. It is 0 for one that was censored by then.
std::vector<double> weightsAtHorizon(const PredictedRows& all, std::span<const RowIndex> rows) {
    const SurvivalCurve uncensored = curveOf(all, rows, false);
    std::vector<double> weights;
    for (const RowIndex row : rows) {
        const double chance = uncensored.at(std::min(all.truth[row], all.horizon));
        weights.push_back(chance > 0 && (all.truth[row] > all.horizon || all.hasEvent(row)) ? 1 / chance : 0);
    }
    return weights;
}

} // namespace

std::optional<Influence> concordanceOf(const Predictions& predictions, std::span<const RowIndex> rows) {
    const std::vector<std::size_t> ranks = ranksOfRisks(predictions, rows);
    std::vector<std::size_t> order;
    const std::vector<Moment> moments = momentsOf(*predictions.rows, rows, order);
    std::vector<double> concordant(rows.size());
    std::vector<double> comparable(rows.size());

    RankCounts later(rows.size());
    for (const auto& moment : moments | std::views::reverse) {
        for (const std::size_t place : moment.places.first(moment.isEvent ? moment.places.size() : 0)) {
            concordant[place] = later.below(ranks[place]);
            comparable[place] = later.total();
        }
        std::ranges::for_each(moment.places, [&](std::size_t place) { later.add(ranks[place]); });
    }
    const double pairs = sumOf(comparable);
    if (pairs == 0) {
        return std::nullopt;
    }

    Influence influence{sumOf(concordant) / pairs, std::vector<double>(rows.size())};
    RankCounts earlier(rows.size());
    for (const Moment& moment : moments) {
        for (const std::size_t place : moment.places) {
            const double above = earlier.total() - earlier.below(ranks[place]);
            influence.terms[place] =
                (concordant[place] + above - influence.value * (comparable[place] + earlier.total())) / pairs;
        }
        for (const std::size_t place : moment.places.first(moment.isEvent ? moment.places.size() : 0)) {
            earlier.add(ranks[place]);
        }
    }
    return influence;
}

std::optional<Influence> aucAtHorizon(const Predictions& predictions, std::span<const RowIndex> rows) {
    const PredictedRows& all = *predictions.rows;
    const std::vector<std::size_t> ranks = ranksOfRisks(predictions, rows);
    const std::vector<double> weights = weightsAtHorizon(all, rows);
    const auto isCase = [&](std::size_t place) { return all.truth[rows[place]] <= all.horizon; };
    RankCounts cases(rows.size());
    RankCounts controls(rows.size());
    for (std::size_t place = 0; place < rows.size(); ++place) {
        (isCase(place) ? cases : controls).add(ranks[place], weights[place]);
    }
    if (cases.total() == 0 || controls.total() == 0) {
        return std::nullopt;
    }

    Influence influence;
    std::vector<double> placements;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        placements.push_back(isCase(place) ? controls.below(ranks[place]) / controls.total()
                                           : 1 - cases.below(ranks[place]) / cases.total());
        influence.value += isCase(place) ? weights[place] * placements.back() / cases.total() : 0;
    }
    for (std::size_t place = 0; place < rows.size(); ++place) {
        influence.terms.push_back(weights[place] * (placements[place] - influence.value) /
                                  (isCase(place) ? cases : controls).total());
    }
    return influence;
}

std::optional<Influence> brierAtHorizon(const Predictions& predictions, std::span<const RowIndex> rows) {
    const PredictedRows& all = *predictions.rows;
    if (std::ranges::none_of(rows, [&](RowIndex row) { return all.truth[row] > all.horizon; })) {
        return std::nullopt;
    }

    const auto count = static_cast<double>(rows.size());
    Influence influence{.terms = weightsAtHorizon(all, rows)};
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const double error = predictions.riskOf(rows[place]) - (all.truth[rows[place]] <= all.horizon ? 1 : 0);
        influence.value += influence.terms[place] *= error * error / count;
    }
    std::ranges::for_each(influence.terms, [&](double& term) { term -= influence.value / count; });
    return influence;
}

std::size_t SurvivalCurve::stepsBy(double time) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
}

SurvivalCurve kaplanMeier(const PredictedRows& all, std::span<const RowIndex> rows) {
    return curveOf(all, rows, true);
}

std::optional<Diagnostic> faultInHorizon(double horizon, std::span<const double> times) {
    const double longest = std::ranges::max(times);
    if (horizon > 0 && horizon < longest) {
        return std::nullopt;
    }
    return Diagnostic::refusal("conflicting_options",
                               cat("Nobody was followed past the horizon ", exactText(horizon), "."),
                               {cat("Give one above 0 and below ", exactText(longest), ".")});
}

} // namespace ncv::inline study
