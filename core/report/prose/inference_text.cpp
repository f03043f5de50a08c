#include "core/report/prose/methods.h"

#include "core/base/text.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/study.h"

#include <algorithm>
#include <cstddef>

namespace ncv::inline report {
namespace {

using Sentences = std::vector<std::string>;

/// The methods behind the study's figures, each of which the text must describe.
struct MethodsUsed {
    bool hasFolds = false; ///< Some estimate rests on fold scores alone.
    bool hasRows = false;
    bool hasRankings = false; ///< Some estimate from rows is of a ranking measure.
    /// Some estimate of a ranking measure from rows differs, as printed, from the mean of the folds.
    bool hasWeightedRankings = false;
    bool hasPooled = false; ///< Some estimate from rows is pooled over them.
    bool hasIntervalOfFolds = false;
    bool hasFailedFolds = false;
    bool hasRepeats = false;
    bool hasSeeds = false;
    bool usesWilson = false;
    bool cutsAtBound = false;
    bool hasGaps = false;
    std::size_t testedMetrics = 0;
    bool adjusts = false;

    void add(const MetricView& view, const ModelAnalysis& model) {
        const Summary& summary = model.summary;
        const Maybe<Interval>& interval = summary.interval(view.analysis.interval);
        cutsAtBound = cutsAtBound || view.cutsPaperInterval(model);
        hasGaps = hasGaps || summary.hasGap();
        if (model.rows) {
            hasRows = true;
            const bool ranks = ranksRows(model.rows->measure);
            (ranks ? hasRankings : hasPooled) = true;
            hasWeightedRankings =
                hasWeightedRankings || (ranks && view.format(summary.estimate) != view.format(summary.mean));
            return;
        }
        hasFolds = true;
        hasIntervalOfFolds = hasIntervalOfFolds || interval;
        hasFailedFolds = hasFailedFolds || summary.n < model.folds.size();
        hasRepeats = hasRepeats || model.repeatsOfRows > 1;
        hasSeeds = hasSeeds || model.seeds;
        usesWilson = usesWilson || (interval && interval->effectiveSize);
    }
};

MethodsUsed methodsUsedIn(const std::vector<MetricView>& views) {
    MethodsUsed used;
    for (const MetricView& view : views) {
        for (const ModelAnalysis& model : view.metric.models) {
            used.add(view, model);
        }
        if (std::ranges::any_of(view.metric.comparisons(), [](const Comparison& pair) { return !pair.obstacle; })) {
            ++used.testedMetrics;
            used.adjusts = used.adjusts || view.hasSeveralPairs();
        }
    }
    return used;
}

std::string intervalOfFolds(const MetricView& view) {
    const IntervalKind kind = view.analysis.interval;
    if (kind == IntervalKind::Recommended || kind == IntervalKind::Corrected) {
        return cat("a ", view.level(), " corrected resampled t interval (Nadeau and Bengio 2003)");
    }
    return cat("a ", view.level(), " ", intervalName(kind), " interval, which takes the folds for independent");
}

void describeFolds(Sentences& sentences, const MetricView& view, const MethodsUsed& used) {
    sentences.push_back(cat(used.hasRankings || used.hasPooled ? "Without predictions, an" : "Each",
                            " estimate is the mean over the ", used.hasFailedFolds ? "scored " : "", "folds",
                            used.hasIntervalOfFolds ? cat(", with ", intervalOfFolds(view)) : "", "."));
    Sentences changes;
    if (used.hasSeeds) {
        changes.emplace_back("seeds on the same folds were averaged first");
    }
    if (used.hasRepeats) {
        changes.emplace_back("repeats were not counted as new data");
    }
    if (used.usesWilson) {
        changes.emplace_back("Wilson’s (1927) form kept it within the metric’s range");
    }
    if (!changes.empty() && used.hasIntervalOfFolds && view.analysis.interval == IntervalKind::Recommended) {
        sentences.push_back(cat("As a change to that method, ", listInWords(changes), "."));
    }
}

void describeRows(Sentences& sentences, const MetricView& view, const MethodsUsed& used) {
    const PooledModel& first = view.analysis.pooled.models.front();
    if (isExternalValidation(view.study)) {
        sentences.push_back(cat("The ", view.level(), " confidence intervals use standard errors from ",
                                first.units < first.rows ? cat("the ", counted(first.units, "group"), " of ") : "",
                                "those rows", first.ranking ? " (DeLong et al. 1988)." : "."));
        return;
    }
    const bool hasFolds = hasFoldScores(view.study);
    const std::string pooled =
        cat("pooled over the out-of-fold predictions", first.repeats > 1 ? " of each repeat, then averaged" : "");
    if (used.hasRankings && hasFolds) {
        sentences.push_back(cat("Ranking metrics, such as AUC, were averaged over the folds",
                                used.hasWeightedRankings ? ", weighted by their size" : "", "; all others were ",
                                pooled, "."));
    } else {
        sentences.push_back(cat("Each estimate was ", pooled, "."));
    }
    sentences.push_back(
        cat("The ", view.level(), " confidence intervals use standard errors from those predictions (Bayle et al. 2020",
            first.ranking ? "; DeLong et al. 1988)" : ")", hasFolds ? ", or from the folds if larger" : "",
            ", with the variance doubled because folds share training rows."));
    if (first.inputs.isInOrderOfTime) {
        sentences.push_back(cat("The units of that variance were ", first.units, " consecutive blocks of time."));
    } else if (first.units < first.rows) {
        sentences.push_back(cat("The units of that variance were the ", counted(first.units, "group"), "."));
    }
}

void describeTests(Sentences& sentences, const MetricView& view, const MethodsUsed& used) {
    std::string sentence = "Models were compared by two-sided ";
    if (isExternalValidation(view.study)) {
        sentence += "paired t-tests on the same rows";
    } else if (view.analysis.interval == IntervalKind::Recommended && (used.hasIntervalOfFolds || used.hasRows)) {
        sentence += "paired t-tests with the same correction";
    } else {
        sentence += "corrected resampled t-tests (Nadeau and Bengio 2003)";
    }
    if (used.adjusts) {
        const bool hasDataSets = view.study.dataSets.size() > 1;
        sentence += cat(", adjusted over the pairs",
                        hasDataSets              ? " of each data set and metric"
                        : used.testedMetrics > 1 ? " of each metric"
                                                 : "",
                        " (Holm 1979)");
    } else if (used.testedMetrics > 1) {
        sentence += ", not adjusted for the number of metrics";
    }
    sentences.push_back(sentence + ".");
}

} // namespace

std::vector<std::string> inferenceText(const std::vector<MetricView>& views) {
    const MethodsUsed used = methodsUsedIn(views);
    Sentences sentences;
    if (used.hasRankings || used.hasPooled) {
        describeRows(sentences, views.front(), used);
    }
    if (used.hasFolds && hasFoldScores(views.front().study)) {
        describeFolds(sentences, views.front(), used);
    }
    if (used.cutsAtBound) {
        sentences.emplace_back("An interval that passed a bound of its metric was cut there.");
    }
    if (used.hasGaps) {
        sentences.emplace_back("The optimism of a score is its mean lead over the held-out score.");
    }
    if (used.testedMetrics > 0) {
        describeTests(sentences, views.front(), used);
    }
    return sentences;
}

} // namespace ncv::inline report
