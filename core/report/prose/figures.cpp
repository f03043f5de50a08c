#include "core/report/prose/figures.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"

#include <string_view>
#include <utility>

namespace ncv {
namespace {

/// What to do about an absent figure.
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
    }
    return {};
}

/// `explain` is called only for a figure that is present, so it may use what that figure rests on.
template <typename Explain>
FigureLine line(std::string label, const Figure& figure, const NumberFormat& format, Explain explain) {
    return {std::move(label), format(figure), figure ? std::string(explain()) : std::string(absenceText(figure.reason)),
            static_cast<bool>(figure)};
}

std::string gapFormula(const MetricView& view, std::string_view other) {
    return view.metric.direction == Direction::Higher ? cat(other, " − outer") : cat("outer − ", other);
}

FigureLine varianceFigure(const MetricView& view, const Summary& s) {
    FigureLine variance = line("Variance", s.variance, view.format, [&] {
        return cat("Σ(score − mean)² / (n − 1) = ", significantText(*s.variance * static_cast<double>(s.n - 1), 4),
                   " / ", s.n - 1);
    });
    if (s.variance) {
        variance.value = significantText(*s.variance, 4);
    }
    return variance;
}

FigureLine fitsFigure(const MetricView& view, const ModelAnalysis& model) {
    const Maybe<Fits>& fits = model.summary.fits;
    return line("Model fits", fits ? Figure(fits->total) : Figure(fits.reason), {.decimals = 0}, [&] {
        if (fits->search == 0) {
            return std::string("One fit for each outer fold: this model tunes nothing.");
        }
        return cat(counted(model.folds.size(), "outer fold"), " × ", *view.study.settings.innerFolds, " inner folds × ",
                   *view.modelOf(model).candidates, " candidates = ", fixedText(fits->search, 0), " search fits, plus ",
                   counted(model.folds.size(), "refit"));
    });
}

} // namespace

Estimate estimateOf(const MetricView& view, const ModelAnalysis& model) {
    const Summary& summary = model.summary;
    const IntervalKind kind = view.analysis.headline;
    const auto& interval = summary.interval(kind);
    Estimate estimate{.metric = view.label(), .value = view.format(summary.mean)};
    estimate.interval = interval ? view.intervalPhrase(summary, kind) : std::string(absenceText(interval.reason));
    if (summary.mean && !interval) {
        estimate.interval = cat("No interval: ", lowerCase(estimate.interval));
    }
    if (summary.mean) {
        estimate.remark = cat("Mean of ", foldCount(model), "; ",
                              view.metric.direction == Direction::Higher ? "higher" : "lower", " is better.");
    }
    if (const auto& run = view.study.run; run && run->metric == "f1") {
        estimate.remark += cat(" The positive class is ", inQuotes(run->positiveClass), ".");
    }
    const Bounds bounds = view.metric.kind.bounds;
    if (summary.mean && !(bounds.holds(*summary.min) && bounds.holds(*summary.max))) {
        estimate.remark += cat(" Warning: ", view.format(bounds.holds(*summary.max) ? summary.min : summary.max),
                               " is not a possible ", view.labelInSentence(), ".");
    } else if (kind == IntervalKind::Normal && summary.corrected) {
        estimate.remark += cat(" Safer to publish: ", view.intervalPhrase(summary, IntervalKind::Corrected), ".");
    }
    return estimate;
}

FigureLine meanFigure(const MetricView& view, const ModelAnalysis& model) {
    const Summary& s = model.summary;
    return line("Mean", s.mean, view.format, [&] {
        return cat("The nested estimate: Σ outer score / n = ", view.format(*s.mean * static_cast<double>(s.n)), " / ",
                   s.n);
    });
}

FigureLine intervalFigure(const MetricView& view, const ModelAnalysis& model, IntervalKind kind) {
    const Summary& s = model.summary;
    const auto& interval = s.interval(kind);
    FigureLine figure{capitalised(intervalName(kind)), std::string(absentMark),
                      std::string(absenceText(interval.reason))};
    if (!interval) {
        return figure;
    }
    const std::string numbers = cat(" = ", view.format(s.mean), " ± ", fixedText(interval->critical, 3), " × ");
    figure.present = true;
    figure.value = view.format(*interval);
    if (kind == IntervalKind::Corrected) {
        figure.explanation = cat("mean ± t × SD × √(1/n + r)", numbers, view.format(s.sd), " × √(1/", s.n, " + ",
                                 significantText(*model.testTrainRatio, 3), ")");
    } else {
        figure.explanation =
            cat("mean ± ", kind == IntervalKind::Normal ? "z" : "t", " × SE", numbers, view.format(s.se));
    }
    return figure;
}

std::vector<FigureLine> summaryFigures(const MetricView& view, const ModelAnalysis& model) {
    const Summary& s = model.summary;
    const NumberFormat& format = view.format;
    const auto ofFolds = [&](std::string_view what) {
        return [&, what] { return cat(what, " of the ", counted(s.n, "outer score")); };
    };
    const auto gap = [&](std::string_view other, const Figure& value) {
        return [&, other] {
            return cat("mean(", gapFormula(view, other), ") = ", format(value), ", over the folds that have both");
        };
    };
    return {
        line("SD", s.sd, format,
             [&] { return cat("√variance = √", significantText(*s.variance, 4), ", with divisor n − 1 = ", s.n - 1); }),
        line("SE", s.se, format, [&] { return cat("SD / √n = ", format(s.sd), " / √", s.n); }),
        varianceFigure(view, s),
        line("SD, NumPy’s std", s.sdPopulation, format,
             [&] { return cat("√(Σ(score − mean)² / n), with divisor n = ", s.n, ": what NumPy’s std prints"); }),
        line("Minimum", s.min, format, ofFolds("The smallest")),
        line("Median", s.median, format, ofFolds("The middle")),
        line("Maximum", s.max, format, ofFolds("The largest")),
        line("Weighted mean", s.weightedMean, format,
             [&] { return cat("Σ(size × score) / Σ size, over ", counted(s.n, "fold")); }),
        line("Inner best mean", s.innerMean, format,
             [&] { return cat("The mean inner best score of the scored folds = ", format(s.innerMean)); }),
        line("Tuning-optimism gap", s.optimismGap, format, gap("inner best", s.optimismGap)),
        line("Training mean", s.trainMean, format,
             [&] { return cat("The mean training score of the scored folds = ", format(s.trainMean)); }),
        line("Train-validation gap", s.trainGap, format, gap("training", s.trainGap)),
        line("Non-nested score", s.nonNested, format,
             [] { return "The best score of one search on all the data, with no outer loop"; }),
        line("Non-nested gap", s.nonNestedGap, format,
             [&] {
                 return view.metric.direction == Direction::Higher
                            ? cat("non-nested score − mean = ", format(s.nonNested), " − ", format(s.mean))
                            : cat("mean − non-nested score = ", format(s.mean), " − ", format(s.nonNested));
             }),
        fitsFigure(view, model),
    };
}

std::string designText(const Study& study, const ModelAnalysis& model) {
    const Settings& settings = study.settings;
    std::string text = settings.testTrainRatio
                           ? cat(counted(model.folds.size(), "outer split"), " with a test/train ratio of ",
                                 significantText(*settings.testTrainRatio, 3))
                           : counted(model.shape.folds, "outer fold");
    if (settings.innerFolds) {
        text += cat(", ", *settings.innerFolds, " inner folds");
    }
    if (const auto candidates = study.models[model.model].candidates; study.models.size() == 1 && candidates > 0) {
        text += cat(", ", counted(*candidates, "candidate"));
    }
    if (model.shape.repeats > 1 && !settings.testTrainRatio) {
        text += cat(", ", counted(model.shape.repeats, "repeat"));
    }
    return text;
}

} // namespace ncv
