#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/tuning_charts.h"
#include "core/report/number_format.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/view.h"
#include "core/stats/folds/hyperparameters.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/plan/run_record.h"
#include "core/study/study.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

// Limits that keep the section to a few pages.
constexpr std::size_t mostListedValues = 12;
constexpr std::size_t mostCharts = 12;
constexpr std::size_t longestListedSetting = 300;
constexpr std::size_t longestListedValue = 200;

/// "3 of 5 folds (60%)".
std::string shareText(std::size_t count, std::size_t folds) {
    const double percent = 100.0 * static_cast<double>(count) / static_cast<double>(folds);
    return cat(withThousands(count), " of ", counted(folds, "fold"), " (", fixedText(percent, 0), "%)");
}

bool allSettingsDiffer(const Stability& stability) {
    return stability.settings.front().count == 1 && stability.folds > 1;
}

Verdict mostFrequent(const Stability& stability, const std::optional<Fitting>& fitting) {
    const ValueCount& first = stability.settings.front();

    if (allSettingsDiffer(stability)) {
        return {cat("Each of the ", counted(stability.folds, "fold"), " chose a different setting."),
                "That is normal where many settings score alike."};
    }

    std::string detail = cat("Chosen in ", shareText(first.count, stability.folds));
    const auto ties = static_cast<std::size_t>(std::ranges::count(stability.settings, first.count, &ValueCount::count));
    if (ties > 1) {
        detail += cat(", tied with ", counted(ties - 1, "other"));
    }
    if (fitting) {
        detail += cat(". Tuned again on all rows, the final model chose ", fitting->finalModel.params.text(), ".");
    } else {
        detail += ". For the final model, tune again on all the data.";
    }
    return {cat("Most frequent setting: ", shortened(first.text, longestListedSetting)), detail};
}

/// "0.1 (3×), 1 (2×)", the most frequent first.
std::string valueList(std::vector<ValueCount> values) {
    std::ranges::stable_sort(values, std::greater(), &ValueCount::count);
    const std::size_t listed = std::min(values.size(), mostListedValues);

    std::vector<std::string> parts;
    for (const ValueCount& value : std::span(values).first(listed)) {
        parts.push_back(cat(shortened(value.text, longestListedValue), " (", withThousands(value.count), "×)"));
    }
    if (values.size() > listed) {
        parts.push_back(cat("and ", counted(values.size() - listed, "other")));
    }
    return join(parts, ", ");
}

enum class Detail { Table, TableAndCharts };

/// The most frequent setting, and each parameter's values. Empty if no fold states its hyperparameters.
Blocks choicesOfModel(const MetricView& view, const ModelAnalysis& model, Detail detail) {
    const Stability stability = stabilityOf(view.rowsOf(model));
    if (stability.folds == 0) {
        return {};
    }
    Table table{.caption = "The values that the inner searches chose, and how often.",
                .columns = {{"Parameter", Align::Left}, {"Values chosen", Align::Left}},
                .title = "Values"};
    for (const ParameterChoices& parameter : stability.parameters) {
        table.rows.push_back({parameter.name, valueList(parameter.values)});
    }
    if (table.rows.empty()) {
        table.rows.push_back({"Whole setting", valueList(stability.settings)});
    }

    Blocks blocks{mostFrequent(stability, view.modelOf(model).fitting), std::move(table)};
    if (detail == Detail::TableAndCharts) {
        for (const ParameterChoices& parameter : firstItems(stability.parameters, mostCharts)) {
            blocks.emplace_back(parameterChart(view, model, parameter));
        }
    }
    return blocks;
}

/// A row for each model. Metrics that were only scored, not tuned for, repeat the choices and get no row.
Table mostFrequentSettings(const ReportScope& scope) {
    Table table{.caption = "The setting that each model’s inner searches chose most often.",
                .columns = {{"Model", Align::Left},
                            {"Metric", Align::Left},
                            {"Setting", Align::Left},
                            {"Chosen in"},
                            {"Distinct settings"}}};
    std::set<Table::Row> seen;
    for (const MetricView& view : scope.views) {
        for (const ModelAnalysis& model : view.metric.models) {
            const Stability stability = stabilityOf(view.rowsOf(model));
            if (stability.folds == 0) {
                continue;
            }
            const ValueCount& first = stability.settings.front();
            const bool allDiffer = allSettingsDiffer(stability);
            Table::Row row{scope.study.models.size() > 1 ? modelTitle(scope.study, model.model) : "", "",
                           allDiffer ? "None was chosen twice" : shortened(first.text, longestListedSetting),
                           allDiffer ? "" : cat(withThousands(first.count), " of ", counted(stability.folds, "fold")),
                           withThousands(stability.settings.size())};
            if (seen.insert(row).second) {
                row[1] = scope.views.size() > 1 ? view.label() : "";
                table.rows.push_back(std::move(row));
            }
        }
    }
    table.moveConstantColumnToCaption(1);
    table.dropEmptyColumns();
    return table;
}

Blocks choicesInBrief(const ReportScope& scope) {
    Table table = mostFrequentSettings(scope);
    if (table.rows.empty() || scope.isCrowded) {
        return {};
    }
    if (scope.isSingle()) {
        const Stability stability = stabilityOf(scope.firstView().rowsOf(scope.firstModel()));
        const Verdict verdict = mostFrequent(stability, scope.firstView().modelOf(scope.firstModel()).fitting);
        const std::string_view stop = verdict.text.ends_with('.') ? " " : ". ";
        return underHeading("Hyperparameters", {Paragraph{cat(verdict.text, stop, verdict.detail)}});
    }
    return underHeading("Hyperparameters", {std::move(table)});
}

Blocks choicesOfAllModels(const ReportScope& scope) {
    // A chart for each parameter of each model would fill many pages.
    const Detail detail = scope.isSingle() ? Detail::TableAndCharts : Detail::Table;
    const auto choices = [&](const MetricView& view, const ModelAnalysis& model) {
        return without<Verdict>(choicesOfModel(view, model, detail)); // The body has the verdict.
    };
    return forEachModel(scope, "Hyperparameters", choices);
}

} // namespace

Blocks hyperparametersOnPage(const MetricView& view, const ModelAnalysis& model) {
    Blocks blocks = choicesOfModel(view, model, Detail::TableAndCharts);
    if (!blocks.empty()) {
        std::rotate(blocks.begin() + 1, blocks.begin() + 2, blocks.end()); // The table goes under the charts.
    }
    return blocks;
}

Section hyperparametersSection() {
    return {
        .key = "hyperparameters", .title = "Hyperparameters", .body = choicesInBrief, .appendix = choicesOfAllModels};
}

} // namespace ncv::inline report
