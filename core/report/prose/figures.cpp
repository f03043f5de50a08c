#include "core/report/prose/figures.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/stats/folds/fold_checks.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace ncv::inline report {

std::string_view absenceText(Absence reason) {
    switch (reason) {
    case Absence::NoScores:
        return "Needs an outer score.";
    case Absence::InvalidCell:
        return "Withheld until the marked cell is corrected.";
    case Absence::OneScore:
        return "Needs at least two outer scores.";
    case Absence::NoSizes:
        return "Needs the size of every scored fold.";
    case Absence::NoInner:
        return "Needs the inner best scores.";
    case Absence::NoTrain:
        return "Needs the training scores.";
    case Absence::NoNonNested:
        return "Needs the non-nested score: the best score of one search on all the data.";
    case Absence::NoRatio:
        return "Needs the test/train ratio, since each repeat has a single fold.";
    case Absence::NoSearchSize:
        return "Needs the numbers of inner folds and of candidates.";
    case Absence::NoSpread:
        return "All folds have the same score, so they do not show its uncertainty.";
    case Absence::NoSpreadOrSizes:
        return "Needs the size of every fold, since all have the same score.";
    }
    return {};
}

namespace {

constexpr int varianceDigits = 4;
constexpr int ratioDigits = 3;
constexpr int criticalValueDecimals = 3; // As in z = 1.960.

FigureLine absentLine(std::string label, Absence reason) {
    return {
        .label = std::move(label), .value = std::string(absentMark), .explanation = std::string(absenceText(reason))};
}

/// `explain` is called only for a figure that is present, so it may use what that figure rests on.
template <typename Explain>
FigureLine figureLine(std::string label, const Figure& figure, const NumberFormat& format, Explain explain) {
    if (!figure) {
        return absentLine(std::move(label), figure.reason);
    }
    return {.label = std::move(label),
            .value = format(figure),
            .explanation = explain(),
            .present = true,
            .source = &figure};
}

FigureLine asMinor(FigureLine line) {
    line.isMinor = true;
    return line;
}

/// `other` names the score that is set against the outer one.
std::string gapExplanation(const MetricView& view, std::string_view other, const Figure& gap) {
    const bool higherIsBetter = view.metric.direction == Direction::Higher;
    const std::string difference = higherIsBetter ? cat(other, " − outer") : cat("outer − ", other);
    return cat("mean(", difference, ") = ", view.format(gap), ", over the folds that have both");
}

std::string nonNestedGapExplanation(const MetricView& view, const Summary& summary) {
    const std::string nonNested = view.format(summary.nonNested);
    const std::string mean = view.format(summary.mean);
    if (view.metric.direction == Direction::Higher) {
        return cat("non-nested score − mean = ", nonNested, " − ", mean);
    }
    return cat("mean − non-nested score = ", mean, " − ", nonNested);
}

std::string recommendedExplanation(const MetricView& view, const ModelAnalysis& model, const std::string& critical) {
    const Summary& summary = model.summary;
    if (model.rows) {
        return cat("From twice the variance among the predicted rows, or among the folds if larger, with t = ",
                   critical);
    }
    if (model.seeds) {
        return cat("From each fold’s mean over the seeds, with t = ", critical);
    }
    const std::string error = cat(view.format(summary.sd), " × √(", model.repeatsOfRows, "/", summary.n, " + ",
                                  significantText(*model.testTrainRatio, ratioDigits), ")");
    const std::optional<double> size = summary.recommended->effectiveSize;
    if (!size) {
        return cat("mean ± t × SD × √(R/n + r) = ", view.format(summary.mean), " ± ", critical, " × ", error);
    }
    return cat("Wilson’s interval with t = ", critical, " and an effective size of ",
               significantText(*size, ratioDigits), ", given SD × √(R/n + r) = ", error);
}

/// The interval must be present.
std::string intervalExplanation(const MetricView& view, const ModelAnalysis& model, IntervalKind kind) {
    const Summary& summary = model.summary;
    const std::string critical = fixedText(summary.interval(kind)->critical, criticalValueDecimals);
    if (kind == IntervalKind::Recommended) {
        return recommendedExplanation(view, model, critical);
    }
    const std::string numbers = cat(" = ", view.format(summary.mean), " ± ", critical, " × ");
    if (kind == IntervalKind::Corrected) {
        return cat("mean ± t × SD × √(1/n + r)", numbers, view.format(summary.sd), " × √(1/", summary.n, " + ",
                   significantText(*model.testTrainRatio, ratioDigits), ")");
    }
    const std::string_view symbol = kind == IntervalKind::Normal ? "z" : "t";
    return cat("mean ± ", symbol, " × SE", numbers, view.format(summary.se));
}

/// A variance is in squared units, so the rounding of the scores does not suit it.
FigureLine varianceFigure(const Summary& summary) {
    if (!summary.variance) {
        return absentLine("Variance", summary.variance.reason);
    }
    const double sumOfSquares = *summary.variance * static_cast<double>(summary.n - 1);
    return {.label = "Variance",
            .value = significantText(*summary.variance, varianceDigits),
            .explanation = cat("Σ(score − mean)² / (n − 1) = ", significantText(sumOfSquares, varianceDigits), " / ",
                               summary.n - 1),
            .present = true};
}

FigureLine fitsFigure(const MetricView& view, const ModelAnalysis& model) {
    const Maybe<Fits>& fits = model.summary.fits;
    if (!fits) {
        return absentLine("Model fits", fits.reason);
    }
    std::string explanation = "One fit for each outer fold: this model tunes nothing.";
    if (fits->search > 0) {
        explanation =
            cat(counted(model.folds.size(), "outer fold"), " × ", *view.study.settings.innerFolds, " inner folds × ",
                *view.modelOf(model).candidates, " candidates = ", fixedText(fits->search, 0), " search fits, plus ",
                counted(model.folds.size(), "refit"));
    }
    return {.label = "Model fits",
            .value = fixedText(fits->total, 0),
            .explanation = std::move(explanation),
            .present = true};
}

EstimateInterval intervalBesideEstimate(const MetricView& view, const ModelAnalysis& model, IntervalKind kind) {
    const Summary& summary = model.summary;
    constexpr std::array<std::string_view, 4> remarks{
        "Treats the folds as independent", "Treats the folds as independent", "Treats any repeats as new data",
        "Corrected for shared training rows"};
    const std::string title = view.intervalTitle(kind);
    const Maybe<Interval>& interval = summary.interval(kind);
    if (kind == view.analysis.interval && view.cutsPaperInterval(model)) {
        const std::string bounds = view.format(view.paperInterval(model));
        return {title, bounds, "Cut at the metric’s bound", cat(view.level(), " CI ", bounds, " (cut at the bound)")};
    }
    if (const PooledModel* pooled = view.analysis.pooled.find(model.model);
        interval && model.rows && kind == IntervalKind::Recommended && pooled->hasFewGroups()) {
        const std::string caution = cat("from only ", counted(pooled->units, "group"), ", so it may be too narrow");
        return {title, view.format(interval), capitalised(caution),
                cat(view.intervalPhrase(summary, kind), " (", caution, ")")};
    }
    if (interval) {
        return {title, view.format(interval), std::string(remarks.at(static_cast<std::size_t>(kind))),
                view.intervalPhrase(summary, kind)};
    }
    const std::string reason(absenceText(interval.reason));
    const std::string phrase = summary.mean ? cat("no interval. ", reason) : reason;
    return {title, std::string(EstimateInterval::none), reason, phrase};
}

/// The largest or else the smallest outer score, if it lies outside the metric's bounds.
std::optional<double> impossibleScore(const Summary& summary, const MetricKind& kind) {
    if (!summary.mean) {
        return std::nullopt;
    }
    const Bounds bounds = boundsOf(kind, summary);
    for (const double score : {*summary.max, *summary.min}) {
        if (!bounds.holds(score)) {
            return score;
        }
    }
    return std::nullopt;
}

std::string basisOfEstimate(const MetricView& view, const ModelAnalysis& model) {
    if (!model.summary.mean) {
        return "";
    }
    std::string basis = cat(view.estimatesAreMeans() ? "Mean of " : "Pooled over ", foldCount(model), "; ",
                            view.directionPhrase(), ".");
    if (const auto& run = view.study.run; run && run->metric == "f1") {
        basis += cat(" The positive class is ", inQuotes(run->outcome.positive()), ".");
    }
    return basis;
}

/// Whether the estimate is that mean, but for rounding error.
bool isMeanOfFolds(const MetricView& view, const ModelAnalysis& model) {
    constexpr double roundingError = 1e-9;
    const Figure& mean = model.summary.mean;
    return !mean || std::abs(*view.estimateOf(model) - *mean) <= roundingError * std::abs(*mean);
}

} // namespace

Estimate estimateOf(const MetricView& view, const ModelAnalysis& model) {
    const Summary& summary = model.summary;
    Estimate estimate{.metric = view.label(),
                      .value = view.format(view.estimateOf(model)),
                      .basis = basisOfEstimate(view, model),
                      .interval = intervalBesideEstimate(view, model, view.analysis.interval)};
    if (const auto score = impossibleScore(summary, view.metric.kind)) {
        const auto hasIt = [&](const auto& fold) { return fold.outer == score; };
        const auto row = static_cast<std::size_t>(std::ranges::find_if(model.folds, hasIt) - model.folds.begin());
        estimate.warning = cat("Warning: ", view.format(*score), ", in ", foldName(view.modelOf(model).folds.at(row)),
                               ", is not a possible ", view.labelInSentence(), ".");
    }
    return estimate;
}

FigureLine meanFigure(const MetricView& view, const ModelAnalysis& model) {
    const Summary& s = model.summary;
    if (!isMeanOfFolds(view, model)) {
        return figureLine("Estimate", s.estimate, view.format, [&] {
            return model.seeds                ? "The mean of each fold’s mean over the seeds"
                   : view.estimatesAreMeans() ? "The mean of the folds, weighted by their unequal sizes"
                                              : "From all out-of-fold predictions together";
        });
    }
    return figureLine("Mean", s.mean, view.format, [&] {
        const double sum = *s.mean * static_cast<double>(s.n);
        return cat("Σ outer score / n = ", view.format(sum), " / ", s.n);
    });
}

FigureLine intervalFigure(const MetricView& view, const ModelAnalysis& model, IntervalKind kind) {
    const std::string label = capitalised(intervalName(kind));
    const Maybe<Interval>& interval = model.summary.interval(kind);
    if (!interval) {
        return absentLine(label, interval.reason);
    }
    return {.label = label,
            .value = view.format(*interval),
            .explanation = intervalExplanation(view, model, kind),
            .present = true};
}

FigureLine normalIntervalFigure(const MetricView& view, const ModelAnalysis& model) {
    FigureLine line = intervalFigure(view, model, IntervalKind::Normal);
    line.label = cat("Normal ", view.level(), " CI");
    return line;
}

std::vector<FigureLine> summaryFigures(const MetricView& view, const ModelAnalysis& model) {
    const Summary& s = model.summary;
    const NumberFormat& format = view.format;
    const std::string ofScores = cat(" of the ", counted(s.n, "outer score"));
    std::vector<FigureLine> lines{
        figureLine("SD", s.sd, format,
                   [&] {
                       return cat("√variance = √", significantText(*s.variance, varianceDigits),
                                  ", with divisor n − 1 = ", s.n - 1);
                   }),
        figureLine("SE", s.se, format, [&] { return cat("SD / √n = ", format(s.sd), " / √", s.n); }),
        asMinor(varianceFigure(s)),
        asMinor(figureLine(
            "SD, NumPy’s std", s.sdPopulation, format,
            [&] { return cat("√(Σ(score − mean)² / n), with divisor n = ", s.n, ": what NumPy’s std prints"); })),
        figureLine("Minimum", s.min, format, [&] { return cat("The smallest", ofScores); }),
        asMinor(figureLine("Median", s.median, format, [&] { return cat("The middle", ofScores); })),
        figureLine("Maximum", s.max, format, [&] { return cat("The largest", ofScores); }),
        figureLine("Weighted mean", s.weightedMean, format,
                   [&] { return cat("Σ(size × score) / Σ size, over ", counted(s.n, "fold")); }),
        figureLine("Inner best mean", s.innerMean, format,
                   [&] { return cat("The mean inner best score of the scored folds = ", format(s.innerMean)); }),
        figureLine("Tuning-optimism gap", s.optimismGap, format,
                   [&] { return gapExplanation(view, "inner best", s.optimismGap); }),
        figureLine("Training mean", s.trainMean, format,
                   [&] { return cat("The mean training score of the scored folds = ", format(s.trainMean)); }),
        figureLine("Train-validation gap", s.trainGap, format,
                   [&] { return gapExplanation(view, "training", s.trainGap); }),
        figureLine("Non-nested score", s.nonNested, format,
                   [] { return "The best score of one search on all the data, with no outer loop"; }),
        figureLine("Non-nested gap", s.nonNestedGap, format, [&] { return nonNestedGapExplanation(view, s); }),
        fitsFigure(view, model),
    };
    if (view.analysis.interval != IntervalKind::Normal) {
        lines.insert(lines.begin() + 2, normalIntervalFigure(view, model));
    }
    if (!isMeanOfFolds(view, model)) {
        lines.insert(lines.begin(),
                     figureLine("Mean of the folds", s.mean, format, [] { return "Σ outer score / n"; }));
    }
    return lines;
}

std::string designText(const Study& study, const ModelAnalysis& model) {
    const Settings& settings = study.settings;
    std::string text;
    if (settings.testTrainRatio) {
        text = cat(counted(model.folds.size(), "outer split"), " with a test/train ratio of ",
                   significantText(*settings.testTrainRatio, ratioDigits));
    } else {
        text = counted(model.shape.folds, "outer fold");
    }
    if (settings.innerFolds) {
        text += cat(", ", *settings.innerFolds, " inner folds");
    }
    const std::optional<int> candidates = study.models[model.model].candidates;
    if (study.models.size() == 1 && candidates > 0) {
        text += cat(", ", counted(*candidates, "candidate"));
    }
    if (model.shape.repeats > 1 && !settings.testTrainRatio) {
        text += cat(", ", counted(model.shape.repeats, "repeat"));
    }
    if (rowsAreCounted(model, settings.testTrainRatio) && study.dataSets.size() == 1) {
        text += cat(", ", fixedText(*rowsInAll(model, settings.testTrainRatio), 0), " rows");
    }
    return text;
}

} // namespace ncv::inline report
