#include "core/report/view.h"

#include "core/base/text.h"
#include "core/stats/folds/recommended.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/presentation.h"

#include <algorithm>
#include <array>
#include <optional>

namespace ncv::inline report {
namespace {

/// Whether a known metric's capital is only that of a title, unlike that of "RMSE" or "Dice".
bool startsWithCommonWord(const std::string& label) {
    constexpr std::string_view surnames = "brier|dice|pearson|spearman|kendall|hausdorff|hamming|poisson|youden|huber|"
                                          "gini|tweedie|rand|somers|uno|fowlkes|calinski|davies|cox";
    const bool continuesInLowerCase = label.size() > 2 && isLower(label[1]) && isLower(label[2]);
    return continuesInLowerCase && !isOneOf(wordsOf(label).front().text, surnames);
}

std::string qualifierOf(IntervalKind kind) {
    return kind == IntervalKind::Recommended ? "" : cat(" (", intervalName(kind), ")");
}

/// Whether no two estimates look alike that differ, and no gap or standard error looks like 0.
bool tellsApart(const MetricAnalysis& metric, NumberFormat format, NumberFormat finest) {
    const auto staysApart = [&](double a, double b) { return format(a) != format(b) || finest(a) == finest(b); };
    const Figure* previous = nullptr;
    for (const std::size_t index : metric.ranking) {
        const Summary& summary = metric.models[index].summary;
        const Figure* above = std::exchange(previous, &summary.estimate);
        if (above != nullptr &&
            !(staysApart(**above, *summary.estimate) && staysApart(**above - *summary.estimate, 0))) {
            return false;
        }
        for (const Figure& small : {summary.se, summary.optimismGap, summary.trainGap, summary.nonNestedGap}) {
            if (small && !staysApart(*small, 0)) {
                return false;
            }
        }
    }
    return true;
}

/// Whether the interval of the leading pair still shows on which side of 0 it ends.
bool showsSideOfLead(const Study& study, const MetricAnalysis& metric, NumberFormat format) {
    // Of many data sets, no pairs are worked out until they are looked at.
    if (metric.ranking.size() < 2 || study.dataSets.size() > 1) {
        return true;
    }
    const std::optional<Interval> lead = metric.comparison(metric.ranking[0], metric.ranking[1]).recommendedInterval;
    return !lead || (format(lead->low) != format(0.0) && format(lead->high) != format(0.0));
}

} // namespace

bool MetricView::estimatesAreMeans() const {
    return std::ranges::all_of(
        metric.models, [](const ModelAnalysis& model) { return !model.rows || ranksRows(model.rows->measure); });
}

std::string MetricView::estimateInSentence() const {
    return cat(estimatesAreMeans() ? "mean " : "", labelInSentence());
}

std::string_view MetricView::testName() const {
    const auto hasRows = [](const ModelAnalysis& model) { return model.rows.has_value(); };
    return std::ranges::all_of(metric.models, hasRows) ? "paired test of the predictions"
                                                       : "corrected resampled t-test";
}

Bounds boundsOf(const MetricKind& kind, const Summary& summary) {
    if (const std::optional<double> full = fullScoreOf(kind, summary); full > 1) {
        return {0, *full};
    }
    return kind.bounds;
}

Maybe<Interval> MetricView::paperInterval(const ModelAnalysis& model) const {
    const Summary& summary = model.summary;
    Maybe<Interval> interval = summary.interval(analysis.interval);
    if (!interval) {
        return interval;
    }
    const Bounds bounds = boundsOf(metric.kind, summary);
    if (bounds.holds(*summary.min) && bounds.holds(*summary.max)) {
        interval.value->low = std::max(interval->low, bounds.low);
        interval.value->high = std::min(interval->high, bounds.high);
    }
    return interval;
}

bool MetricView::cutsPaperInterval(const ModelAnalysis& model) const {
    return paperInterval(model) != model.summary.interval(analysis.interval);
}

std::string inSentence(const std::string& label) {
    return startsWithCommonWord(label) ? cat(lowerCase(label.substr(0, 1)), label.substr(1)) : label;
}

std::string MetricView::labelInSentence() const {
    const bool isUsersOwn = !metric.kind.direction && definition().isNamed();
    return isUsersOwn ? label() : inSentence(label());
}

std::string_view MetricView::bestWord() const {
    if (!metric.directionAssumed) {
        return "best";
    }
    return metric.direction == Direction::Higher ? "highest" : "lowest";
}

std::string procedureName(const Study& study) {
    return recordsInnerSearch(study) ? "nested cross-validation" : "cross-validation";
}

std::string MetricView::withoutDataSet(std::string label) const {
    const std::string suffix = cat(" (", study.dataSets[metric.dataSet].name, ")");
    if (label.ends_with(suffix)) {
        label.resize(label.size() - suffix.size());
    }
    return label;
}

std::string MetricView::nameWithoutDataSet() const {
    return definition().name.empty() ? plainMetricName("") : withoutDataSet(metric.name);
}

std::string_view MetricView::directionPhrase() const {
    return metric.direction == Direction::Higher ? "higher is better" : "lower is better";
}

std::string MetricView::labelOf(const ModelAnalysis& model) const {
    return metric.models.size() > 1 ? cat(label(), " of ", model.name) : label();
}

std::string MetricView::intervalTitle(IntervalKind kind) const {
    return cat(level(), " CI", qualifierOf(kind));
}

std::string MetricView::intervalPhrase(const Summary& summary, IntervalKind kind) const {
    return cat(level(), " CI ", format(*summary.interval(kind)), qualifierOf(kind));
}

MetricView viewOf(const Study& study, const Analysis& analysis, const MetricAnalysis& metric, Rounding rounding) {
    NumberFormat format = formatFor(metric);
    // A table of several estimates reads better with a digit less, where that hides nothing.
    if (const NumberFormat shorter{format.decimals - 1, format.scientific};
        rounding == Rounding::AsPresented && (study.models.size() > 1 || study.metrics.size() > 1) &&
        shorter.decimals >= 0 && tellsApart(metric, shorter, format) && showsSideOfLead(study, metric, shorter)) {
        format = shorter;
    }
    const bool isRoundedByUser = rounding == Rounding::AsPresented && study.presentation.decimals;
    if (isRoundedByUser) {
        format.decimals = *study.presentation.decimals;
    }
    return {study, analysis, metric, format, isRoundedByUser};
}

std::vector<MetricView> viewsOf(const Study& study, const Analysis& analysis, Rounding rounding) {
    std::vector<const MetricAnalysis*> scored;
    for (const MetricAnalysis& metric : analysis.metrics) {
        if (!metric.models.empty()) {
            scored.push_back(&metric);
        }
    }
    if (study.presentation.grouping == Grouping::ByMetric) {
        std::ranges::stable_sort(scored, {}, &MetricAnalysis::metric);
    }

    return transformed(scored,
                       [&](const MetricAnalysis* metric) { return viewOf(study, analysis, *metric, rounding); });
}

std::vector<MetricView> viewsOn(const Study& study, const Analysis& analysis, std::size_t dataSet) {
    std::vector<MetricView> views;
    for (const MetricAnalysis& metric : analysis.metrics) {
        if (metric.dataSet == dataSet && !metric.models.empty()) {
            views.push_back(viewOf(study, analysis, metric));
        }
    }
    return views;
}

std::string_view intervalName(IntervalKind kind) {
    constexpr std::array<std::string_view, 4> names{"normal", "Student t", "corrected t", "default"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string subjectOf(const MetricView& view, const ModelAnalysis& model, bool severalMetrics) {
    std::vector<std::string> parts;
    if (view.study.models.size() > 1) {
        parts.push_back(model.name);
    }
    if (severalMetrics) {
        parts.push_back(view.label());
    }
    return join(parts, ", ");
}

std::string scoredOfAll(const ModelAnalysis& model) {
    std::string all = withThousands(model.folds.size());
    if (model.summary.n == model.folds.size()) {
        return all;
    }
    return cat(withThousands(model.summary.n), " of ", all);
}

std::string foldCount(const ModelAnalysis& model) {
    const std::string_view noun = model.folds.size() == 1 ? " fold" : " folds";
    return cat(scoredOfAll(model), noun);
}

} // namespace ncv::inline report
