#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/number_format.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/view.h"
#include "core/stats/folds/hyperparameters.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/cell.h"
#include "core/study/run_record.h"
#include "core/study/study.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ncv {
namespace {

constexpr std::size_t mostValues = 12;
constexpr std::size_t mostCharts = 12;
constexpr std::size_t mostPoints = 1000;

std::string shareText(std::size_t count, std::size_t folds) {
    return cat(withThousands(count), " of ", counted(folds, "fold"), " (",
               fixedText(100.0 * static_cast<double>(count) / static_cast<double>(folds), 0), "%)");
}

Verdict mostFrequent(const Stability& stability, const std::optional<Fitting>& fitting) {
    const ValueCount& first = stability.settings.front();
    const auto ties = static_cast<std::size_t>(std::ranges::count(stability.settings, first.count, &ValueCount::count));
    if (first.count == 1 && stability.folds > 1) {
        return {cat("Each of the ", counted(stability.folds, "fold"), " chose a different setting."),
                "That is normal where many settings score alike."};
    }
    return {cat("Most frequent setting: ", shortened(first.text, 300)),
            cat("Chosen in ", shareText(first.count, stability.folds),
                ties > 1 ? cat(", tied with ", counted(ties - 1, "other")) : "",
                fitting
                    ? cat(". Tuned again on all rows, the final model chose ", fitting->finalModel.params.text(), ".")
                    : ". For the final model, tune again on all the data.")};
}

std::string valueList(std::vector<ValueCount> values) {
    std::ranges::stable_sort(values, std::greater(), &ValueCount::count);
    std::vector<std::string> parts;
    for (const ValueCount& value : std::span(values).first(std::min(values.size(), mostValues))) {
        parts.push_back(cat(shortened(value.text, 200), " (", withThousands(value.count), "×)"));
    }
    return cat(join(parts, ", "),
               values.size() > mostValues ? cat(", and ", counted(values.size() - mostValues, "other")) : "");
}

/// `heights` gives the y of each of the parameter's values.
Trace choicesByFold(const ParameterChoices& parameter, const std::vector<double>& heights) {
    Trace trace{.joined = false, .runs = {{}}};
    for (std::size_t row = 0; row < parameter.byFold.size(); row += 1 + parameter.byFold.size() / mostPoints) {
        if (parameter.byFold[row]) {
            trace.runs.front().push_back({static_cast<double>(row + 1), heights[*parameter.byFold[row]]});
        }
    }
    return trace;
}

Chart parameterChart(const Model& model, const ParameterChoices& parameter) {
    const std::string name = shortened(parameter.name, 60);
    Chart chart{.name = cat("param:", parameter.name),
                .title = name,
                .caption = cat("The value of ", name, " that each fold chose."),
                .x = foldAxis(model)};
    std::vector<double> heights;
    for (const ValueCount& value : parameter.values) {
        if (const auto number = typedScoreCell(value.text, DecimalMark::Comma).number()) {
            heights.push_back(*number);
        }
    }
    if (heights.size() == parameter.values.size() && heights.size() > mostValues) {
        const bool logarithmic = heights.front() > 0 && heights.back() > 100 * heights.front();
        std::ranges::transform(heights, heights.begin(),
                               [&](double value) { return logarithmic ? std::log10(value) : value; });
        chart.y = valueAxis(logarithmic ? cat("log10 of ", name) : name, std::ranges::min(heights),
                            std::ranges::max(heights));
    } else {
        heights.clear();
        std::size_t others = 0;
        for (const ValueCount& value : parameter.values) {
            heights.push_back(static_cast<double>(chart.rows.size()));
            if (chart.rows.size() < mostValues) {
                chart.rows.push_back(
                    {.name = cat(name, " = ", shortened(value.text, 60)), .valueText = counted(value.count, "fold")});
            } else {
                others += value.count;
            }
        }
        if (others > 0) {
            chart.rows.push_back({.name = "other values", .valueText = counted(others, "fold")});
        }
    }
    chart.traces = {choicesByFold(parameter, heights)};
    return chart;
}

enum class Detail { Table, TableAndCharts };

/// The most frequent setting, and each parameter's values. Empty if no fold states its hyperparameters.
Blocks choicesOfModel(const MetricView& view, const ModelAnalysis& model, Detail detail) {
    const Stability stability = stabilityOf(view.rowsOf(model));
    if (stability.folds == 0) {
        return {};
    }
    Table table{.caption = "The values that the inner searches chose, and how often.",
                .columns = {{"Parameter", Align::Left}, {"Values chosen", Align::Left}}};
    for (const ParameterChoices& parameter : stability.parameters) {
        table.rows.push_back({parameter.name, valueList(parameter.values)});
    }
    if (table.rows.empty()) {
        table.rows.push_back({"Whole setting", valueList(stability.settings)});
    }
    std::vector<Block> blocks{mostFrequent(stability, view.modelOf(model).fitting), std::move(table)};
    for (const ParameterChoices& parameter : stability.parameters) {
        if (detail == Detail::TableAndCharts && blocks.size() < 2 + mostCharts) {
            blocks.emplace_back(parameterChart(view.modelOf(model), parameter));
        }
    }
    return blocks;
}

Blocks choicesOfAllModels(const ReportScope& scope) {
    // A chart for each parameter of each model would fill many pages.
    const Detail detail = scope.isSingle() ? Detail::TableAndCharts : Detail::Table;
    return underHeading("Hyperparameters", forEachModel(scope, [&](const MetricView& view, const ModelAnalysis& model) {
                            return choicesOfModel(view, model, detail);
                        }));
}

Blocks hyperparametersPage(const MetricView& view, const ModelAnalysis& model) {
    Blocks blocks = choicesOfModel(view, model, Detail::TableAndCharts);
    if (blocks.empty()) {
        return {
            Paragraph{"Enter what each fold’s search chose, such as C=1, gamma=0.1, to see how stable the tuning is."}};
    }
    return blocks;
}

} // namespace

Section hyperparametersSection() {
    return {.key = "hyperparameters",
            .title = "Hyperparameters",
            .closing = choicesOfAllModels,
            .page = SectionPage{"Hyperparameters", hyperparametersPage}};
}

} // namespace ncv
