#include "core/report/charts/fold_chart.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart_look.h"
#include "core/stats/folds/summary.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <functional>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

constexpr std::size_t axisCharacters = 68; // Characters of tick labels that fit side by side.

/// A long name loses its middle, since names often differ only at one end.
std::string shortLabel(const std::string& label, std::size_t most) {
    if (const auto number = labelNumber(label)) {
        return cat(*number);
    }
    return shortenedInMiddle(label, most);
}

/// "3", or with repeats "2.3".
std::string tickLabel(const Fold& fold, Shape shape, std::size_t most) {
    constexpr std::size_t longestRepeat = 6;
    if (shape.repeats == 1) {
        return shortLabel(fold.label, most);
    }
    return cat(shortLabel(fold.repeat, longestRepeat), ".", shortLabel(fold.label, most));
}

/// In characters, judged from a sample that starts at the last fold, whose number is the longest.
std::size_t widestTickLabel(const std::vector<Fold>& folds, Shape shape, std::size_t longestLabel) {
    constexpr std::size_t sampleSize = 50;
    const std::size_t step = 1 + folds.size() / sampleSize;
    std::size_t widest = 1;
    for (std::size_t fromEnd = 0; fromEnd < folds.size(); fromEnd += step) {
        const Fold& fold = folds[folds.size() - 1 - fromEnd];
        widest = std::max(widest, characterCount(tickLabel(fold, shape, longestLabel)));
    }
    return widest;
}

/// 1, 2, 5, 10, 20... times `unit`, so that at most `most` ticks remain.
std::size_t roundTickStep(std::size_t rows, std::size_t unit, std::size_t most) {
    for (std::size_t power = unit;; power *= 10) {
        for (const std::size_t multiple : {1U, 2U, 5U}) {
            if (rows <= most * multiple * power) {
                return multiple * power;
            }
        }
    }
}

/// The number of rows from one tick to the next. With repeats, ticks that are thinned fall on whole repeats.
std::size_t rowsPerTick(std::size_t rows, Shape shape, std::size_t labelWidth) {
    constexpr std::size_t fewestTicks = 3;
    constexpr std::size_t mostThinnedTicks = 12;
    const std::size_t fitting = std::max(axisCharacters / (labelWidth + 1), fewestTicks);
    if (rows <= fitting) {
        return 1;
    }

    const std::size_t unit = shape.repeats > 1 ? shape.folds : 1;
    return roundTickStep(rows, unit, std::min(fitting, mostThinnedTicks));
}

/// `trace` with one kind of score of each fold, which `extent` then includes. A missing score breaks the line.
template <typename Score>
Trace traceOf(Trace trace, const ModelAnalysis& model, Score score, Extent& extent) {
    bool startsRun = true;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        const std::optional<double> value = std::invoke(score, model.folds[row]);
        if (!value) {
            startsRun = true;
            continue;
        }
        if (startsRun) {
            trace.runs.emplace_back();
            startsRun = false;
        }
        trace.runs.back().push_back({static_cast<double>(row + 1), *value});
        extent.include(value);
    }
    return trace;
}

} // namespace

Axis foldAxis(const Model& model) {
    const std::size_t rows = model.folds.size();
    const Shape shape = shapeOf(model.folds);
    const bool hasRepeats = shape.repeats > 1;
    Axis axis{.min = 0.5, .max = static_cast<double>(rows) + 0.5};
    axis.title = hasRepeats ? "Repeat.fold" : "Outer fold";

    constexpr std::size_t leastCharactersPerTick = 8; // One of them is the space between labels.
    const std::size_t longestLabel = std::max(axisCharacters / rows, leastCharactersPerTick) - 1;
    const std::size_t step = rowsPerTick(rows, shape, widestTickLabel(model.folds, shape, longestLabel));

    // Ticks mark the first fold of a repeat, or else round numbers such as 5, 10 and 15.
    const std::size_t firstRow = hasRepeats ? 0 : step - 1;
    for (std::size_t row = firstRow; row < rows; row += step) {
        axis.ticks.push_back({static_cast<double>(row + 1), tickLabel(model.folds[row], shape, longestLabel)});
    }
    return axis;
}

Chart foldChart(const MetricView& view, const ModelAnalysis& model, IntervalKind band) {
    Chart chart{.name = "folds",
                .title = "Scores by fold",
                .x = foldAxis(view.modelOf(model)),
                .subject = chartSubject("folds", view, &model)};
    Extent extent;
    chart.traces = {traceOf({"Training", Ink::Green, Marker::Triangle}, model, &FoldValues::train, extent),
                    traceOf({"Inner best", Ink::Orange, Marker::Square}, model, &FoldValues::inner, extent),
                    traceOf({"Outer", Ink::Blue, Marker::Circle}, model, &FoldValues::outer, extent)};
    std::erase_if(chart.traces, [](const Trace& trace) { return trace.runs.empty(); });

    const Summary& summary = model.summary;
    chart.caption = cat(view.labelOf(model), " in each outer fold");
    if (summary.mean) {
        chart.reference = Reference{.value = *summary.mean, .name = "Outer mean"};
        chart.caption += cat(", with the mean of ", foldCount(model));
    }
    if (const auto interval = band == view.analysis.forPaper ? view.paperInterval(model) : summary.interval(band)) {
        chart.reference->band = {interval->low, interval->high};
        chart.reference->bandName = cat("Mean and ", view.level(), " CI, ", intervalName(band));
        chart.caption += cat(" and its ", intervalName(band), " ", view.level(), " confidence interval");
        extent.include(interval->low);
        extent.include(interval->high);
    }
    chart.caption += ".";
    chart.y = extent.axis(view.label());
    return chart;
}

std::optional<Chart> gapChart(const MetricView& view, const ModelAnalysis& model) {
    Chart chart{.name = "gaps",
                .title = "Gaps by fold",
                .caption = cat("How much better than the outer score each fold’s other scores were, in ",
                               view.labelOf(model), "."),
                .x = foldAxis(view.modelOf(model)),
                .reference = Reference(),
                .gist = "Above 0, the outer score was worse",
                .subject = chartSubject("gaps", view, &model)};

    const auto gapOf = [&](std::optional<double> FoldValues::* score) {
        return [&view, score](const FoldValues& fold) { return gapTo(fold.*score, fold.outer, view.metric.direction); };
    };
    Extent extent;
    chart.traces = {
        traceOf({"Train-validation gap", Ink::Green, Marker::Triangle}, model, gapOf(&FoldValues::train), extent),
        traceOf({"Tuning-optimism gap", Ink::Orange, Marker::Square}, model, gapOf(&FoldValues::inner), extent)};
    std::erase_if(chart.traces, [](const Trace& trace) { return trace.runs.empty(); });
    if (chart.traces.empty()) {
        return std::nullopt;
    }
    extent.include(0.0);
    chart.y = extent.axis(cat("Gap in ", view.labelInSentence()));
    return chart;
}

std::string foldDetails(const MetricView& view, const ModelAnalysis& model, std::size_t row) {
    const FoldValues& fold = model.folds[row];
    std::vector<std::string> lines{capitalised(foldName(view.modelOf(model).folds[row]))};
    const auto add = [&](std::string_view label, std::optional<double> value) {
        if (value) {
            lines.push_back(cat(label, ": ", view.format(*value)));
        }
    };
    add("Training", fold.train);
    add("Inner best", fold.inner);
    add("Outer", fold.outer);
    add("Tuning-optimism gap", gapTo(fold.inner, fold.outer, view.metric.direction));
    add("Train-validation gap", gapTo(fold.train, fold.outer, view.metric.direction));

    constexpr std::size_t longestParams = 400;
    const std::string& params = view.rowsOf(model)[row].params.text();
    if (!params.empty()) {
        lines.push_back(shortened(params, longestParams));
    }
    return join(lines, "\n");
}

} // namespace ncv
