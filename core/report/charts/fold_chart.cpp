#include "core/report/charts/fold_chart.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart_look.h"
#include "core/stats/folds/summary.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <functional>
#include <ranges>
#include <string_view>
#include <vector>

namespace ncv::inline report {
namespace {

constexpr std::size_t axisCharacters = 68; // Characters of tick labels that fit side by side.

/// A long name loses its middle, since names often differ only at one end.
std::string shortLabel(const std::string& label, std::size_t most) {
    const auto number = labelNumber(label);
    return number ? cat(*number) : shortenedInMiddle(label, most);
}

/// "3", or with repeats "R2F3".
std::string tickLabel(const Fold& fold, Shape shape, std::size_t most) {
    constexpr std::size_t longestRepeat = 6;
    if (shape.repeats == 1) {
        return shortLabel(fold.label, most);
    }
    return cat(labelNumber(fold.repeat) ? "R" : "", shortLabel(fold.repeat, longestRepeat),
               labelNumber(fold.label) && labelNumber(fold.repeat) ? "F" : ":", shortLabel(fold.label, most));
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

/// Sites have no order, so a line between them would show a trend that is not there.
bool areNamed(const Model& model) {
    return !labelNumber(model.folds.front().label) && !labelNumber(model.folds.back().label);
}

bool showsWhiskers(const MetricView& view, const ModelAnalysis& model) {
    constexpr std::size_t mostWhiskers = 30;
    return model.rows && areNamed(view.modelOf(model)) && model.folds.size() <= mostWhiskers;
}

/// Sets each model's dots a little aside, so that none hides another. A model's traces share its ink.
void setSideBySide(std::vector<Trace>& traces, const std::vector<Ink>& inks) {
    constexpr double widthOfFold = 0.6;
    const auto count = static_cast<double>(inks.size());
    for (Trace& trace : traces) {
        const auto place = static_cast<double>(std::ranges::find(inks, trace.ink) - inks.begin());
        for (Point& point : trace.runs | std::views::join) {
            point.x += (place - (count - 1) / 2) * widthOfFold / count;
        }
    }
}

/// Each named fold's interval from its own rows.
Trace whiskersOf(const ModelAnalysis& model, Extent& extent) {
    Trace whiskers{.marker = Marker::None, .stroke = Stroke::Thin};
    const std::vector<RowList> folds = model.rows->inputs.predictions->rows->byFold();
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        RowInputs inputs = model.rows->inputs;
        inputs.predictions = Shared(subsetOf(*inputs.predictions, folds[fold]));
        if (const auto interval = figureBy(RowRule(inputs), *inputs.predictions, model.rows->measure).interval) {
            const auto x = static_cast<double>(fold + 1);
            whiskers.runs.push_back({{x, interval->low}, {x, interval->high}});
            extent.include(interval->low);
            extent.include(interval->high);
        }
    }
    return whiskers;
}

} // namespace

Axis foldAxis(const Model& model) {
    const std::size_t rows = model.folds.size();
    const Shape shape = shapeOf(model.folds);
    const bool hasRepeats = shape.repeats > 1;
    Axis axis{.min = 0.5, .max = static_cast<double>(rows) + 0.5};
    axis.title = hasRepeats ? "Repeat and fold" : "Outer fold";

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

Chart foldChart(const MetricView& view, const ModelAnalysis& model) {
    Chart chart{.name = "folds",
                .title = "Scores by fold",
                .x = foldAxis(view.modelOf(model)),
                .subject = chartSubject("folds", view, &model)};
    Extent extent;
    chart.traces = {traceOf({"Training", Ink::Green, Marker::Triangle}, model, &FoldValues::train, extent),
                    traceOf({"Inner best", Ink::Orange, Marker::Square}, model, &FoldValues::inner, extent),
                    traceOf({"Outer", Ink::Blue, Marker::Circle}, model, &FoldValues::outer, extent)};
    std::erase_if(chart.traces, [](const Trace& trace) { return trace.runs.empty(); });

    std::ranges::for_each(chart.traces, [&](Trace& trace) { trace.joined = !areNamed(view.modelOf(model)); });
    const bool hasWhiskers = showsWhiskers(view, model);
    if (hasWhiskers) {
        chart.traces.insert(chart.traces.begin(), whiskersOf(model, extent));
    }

    const Summary& summary = model.summary;
    chart.caption = cat(view.labelOf(model), " in each outer fold");
    chart.caption += hasWhiskers ? " (bars: from that fold’s rows)" : "";
    const std::string name = view.estimatesAreMeans() ? "Mean" : "Estimate";
    if (summary.mean) {
        chart.reference = Reference{.value = *view.estimateOf(model), .name = name};
        chart.caption +=
            view.estimatesAreMeans() ? cat(", with the mean of ", foldCount(model)) : ", with the pooled estimate";
    }
    if (const auto interval = view.paperInterval(model)) {
        chart.reference->band = {interval->low, interval->high};
        chart.reference->bandName = cat(name, " and ", view.intervalTitle(view.analysis.interval));
        chart.caption += cat(" and its ", view.intervalTitle(view.analysis.interval));
        extent.include(interval->low);
        extent.include(interval->high);
    }
    chart.caption += ".";
    chart.y = extent.axis(view.label());
    return chart;
}

std::optional<Chart> foldChartOfModels(const MetricView& view) {
    constexpr std::size_t mostModels = 7; // One for each ink.
    if (view.metric.ranking.size() < 2) {
        return std::nullopt;
    }
    const ModelAnalysis& best = view.metric.models[view.metric.ranking.front()];
    Chart chart{.name = "all-folds",
                .title = "Scores by fold",
                .x = foldAxis(view.modelOf(best)),
                .subject = chartSubject("all-folds", view)};
    // A baseline would squeeze the others into a corner.
    const auto rivals =
        static_cast<std::size_t>(std::ranges::count(view.metric.models, false, &ModelAnalysis::isBaseline));
    std::vector<Trace> whiskers;
    Extent extent;
    for (const std::size_t index : view.metric.ranking) {
        const ModelAnalysis& model = view.metric.models[index];
        const std::vector<Pairing::Pair> pairs = view.analysis.pairing->pairs(best.model, model.model);
        if (pairs.size() < model.folds.size() || chart.traces.size() == mostModels ||
            (model.isBaseline && rivals > 1)) {
            continue;
        }
        ModelAnalysis aligned{.folds = std::vector<FoldValues>(best.folds.size())};
        std::ranges::for_each(pairs, [&](Pairing::Pair pair) { aligned.folds[pair.a] = model.folds[pair.b]; });
        const ModelMark mark = markOfModel(view.study, model.model);
        chart.traces.push_back(traceOf({model.name, mark.ink, mark.marker, !areNamed(view.modelOf(best))}, aligned,
                                       &FoldValues::outer, extent));
        if (showsWhiskers(view, model) && view.modelOf(model).folds == view.modelOf(best).folds) {
            whiskers.emplace_back(whiskersOf(model, extent)).ink = mark.ink;
        }
    }
    if (chart.traces.size() < 2) {
        return std::nullopt;
    }
    chart.caption =
        cat(view.label(), " in each outer fold",
            chart.traces.size() < rivals ? cat(", for ", chart.traces.size(), " of the ", rivals, " models") : "",
            whiskers.empty() ? "." : " (bars: from that fold’s rows).");
    if (areNamed(view.modelOf(best))) {
        const std::vector<Ink> inks = transformed(chart.traces, &Trace::ink);
        chart.traces.insert(chart.traces.begin(), whiskers.begin(), whiskers.end());
        setSideBySide(chart.traces, inks);
    }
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
    std::ranges::for_each(chart.traces, [&](Trace& trace) { trace.joined = !areNamed(view.modelOf(model)); });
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

} // namespace ncv::inline report
