#include "core/report/charts/fold_chart.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/stats/folds/summary.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// A long name loses its middle, since names often differ only at one end.
std::string shortLabel(const std::string& label, std::size_t most) {
    if (const auto number = labelNumber(label)) {
        return cat(*number);
    }
    return shortenedInMiddle(label, most);
}

std::string tickLabel(const Fold& fold, Shape shape, std::size_t most) {
    return shape.repeats == 1 ? shortLabel(fold.label, most)
                              : cat(shortLabel(fold.repeat, 6), ".", shortLabel(fold.label, most));
}

/// 1, 2, 5, 10, 20... times `unit`, so that at most `most` ticks remain.
std::size_t tickStep(std::size_t rows, std::size_t unit, std::size_t most) {
    for (std::size_t power = unit;; power *= 10) {
        for (const std::size_t multiple : {1U, 2U, 5U}) {
            if (rows <= most * multiple * power) {
                return multiple * power;
            }
        }
    }
}

Trace traceOf(Trace trace, const ModelAnalysis& model, std::optional<double> FoldValues::* score, Extent& extent) {
    bool broken = true;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        const std::optional<double> value = model.folds[row].*score;
        if (value && broken) {
            trace.runs.emplace_back();
        }
        if (value) {
            trace.runs.back().push_back({static_cast<double>(row + 1), *value});
        }
        extent.include(value);
        broken = !value;
    }
    return trace;
}

} // namespace

Axis foldAxis(const Model& model) {
    constexpr std::size_t lineLength = 68; // Characters of tick labels that fit side by side.
    const std::size_t rows = model.folds.size();
    const Shape shape = shapeOf(model.folds);
    Axis axis{
        .title = shape.repeats > 1 ? "Repeat.fold" : "Outer fold", .min = 0.5, .max = static_cast<double>(rows) + 0.5};
    const std::size_t longest = std::max<std::size_t>(lineLength / rows, 8) - 1;
    std::size_t widest = 1;
    for (std::size_t row = 0; row < rows; row += 1 + rows / 50) {
        widest = std::max(widest, characterCount(tickLabel(model.folds[rows - 1 - row], shape, longest)));
    }
    const std::size_t most = std::max<std::size_t>(lineLength / (widest + 1), 3);
    const std::size_t step =
        rows <= most ? 1 : tickStep(rows, shape.repeats > 1 ? shape.folds : 1, std::min<std::size_t>(most, 12));
    for (std::size_t row = shape.repeats > 1 ? 0 : step - 1; row < rows; row += step) {
        axis.ticks.push_back({static_cast<double>(row + 1), tickLabel(model.folds[row], shape, longest)});
    }
    return axis;
}

Chart foldChart(const MetricView& view, const ModelAnalysis& model) {
    Chart chart{.name = "folds", .title = "Scores by fold", .x = foldAxis(view.modelOf(model))};
    Extent extent;
    chart.traces = {traceOf({"Training", Ink::Green, Marker::Triangle}, model, &FoldValues::train, extent),
                    traceOf({"Inner best", Ink::Orange, Marker::Square}, model, &FoldValues::inner, extent),
                    traceOf({"Outer", Ink::Blue, Marker::Circle}, model, &FoldValues::outer, extent)};
    std::erase_if(chart.traces, [](const Trace& trace) { return trace.runs.empty(); });

    const Summary& summary = model.summary;
    chart.caption =
        cat(view.label(), view.metric.models.size() > 1 ? cat(" of ", model.name) : "", " in each outer fold");
    if (summary.mean) {
        chart.reference = Reference{.value = *summary.mean, .name = "Outer mean"};
        chart.caption += cat(", with the mean of ", foldCount(model));
    }
    if (const auto& interval = summary.interval(view.analysis.headline)) {
        chart.reference->band = {interval->low, interval->high};
        chart.reference->bandName = cat(view.level(), " CI (", intervalName(view.analysis.headline), ")");
        chart.caption += cat(" and its ", view.level(), " ", intervalName(view.analysis.headline), " interval");
        extent.include(interval->low);
        extent.include(interval->high);
    }
    chart.caption += ".";
    chart.y = extent.axis(view.label());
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
    if (const std::string& params = view.rowsOf(model)[row].params.text(); !params.empty()) {
        lines.push_back(shortened(params, 400));
    }
    return join(lines, "\n");
}

} // namespace ncv
