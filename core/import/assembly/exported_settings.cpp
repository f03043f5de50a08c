#include "core/import/assembly/exported_settings.h"

#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/ranges.h"
#include "core/study/cell.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline import {
namespace {

/// The values that a setting may have, ends included. Any other is read as not given.
struct AllowedRange {
    double low = 0;
    double high = 0;
};

constexpr AllowedRange ratioRange{1e-9, 1e9};
constexpr AllowedRange zRange{0.01, 7};
constexpr AllowedRange levelRange{0.01, 1 - 1e-12};
constexpr double largestCount = 1e9; // It fits an int.

/// One row of the summary table, whose cells are found by the names of their columns.
class SummaryRow {
public:
    SummaryRow(const Frame& frame, std::size_t row) : frame_(frame), row_(row) {}

    /// Empty if there is no such column.
    std::string_view text(std::string_view name) const {
        const std::optional<std::size_t> column = indexOf(frame_.names, name);
        return column ? frame_.text(row_, *column) : "";
    }

    /// A spreadsheet may have saved the file again with decimal commas.
    std::optional<double> number(std::string_view name, AllowedRange range) const {
        const auto value = typedScoreCell(text(name), DecimalMark::Comma).number();
        if (value && *value >= range.low && *value <= range.high) {
            return value;
        }
        return std::nullopt;
    }

    std::optional<int> countOfAtLeast(std::string_view name, int least) const {
        const auto value = number(name, {static_cast<double>(least), largestCount});
        if (!value) {
            return std::nullopt;
        }
        return static_cast<int>(*value);
    }

private:
    const Frame& frame_;
    std::size_t row_;
};

void restoreStudySettings(Settings& settings, const SummaryRow& row) {
    settings.title = row.text("title");
    settings.innerFolds = row.countOfAtLeast("inner_folds", 2);
    settings.testTrainRatio = row.number("test_train_ratio", ratioRange);
    settings.z = row.number("z", zRange);
    if (!settings.z) {
        settings.level = row.number("level", levelRange).value_or(settings.level);
    }

    settings.headline = fromKeyword<IntervalKind>(row.text("paper_interval"));
    if (settings.headline == IntervalKind::Recommended) {
        settings.headline.reset();
    }
    if (const std::string_view stated = row.text("same_splits"); !stated.empty()) {
        settings.sameSplits = stated == "yes";
    }
}

/// Restores what belongs to the model and the metric that the row names, if the study has them.
void restoreSeriesSettings(Study& study, const SummaryRow& row, const std::map<std::string, Model*>& models) {
    const auto named = models.find(std::string(row.text("model")));
    if (named == models.end()) {
        return;
    }
    Model* model = named->second;
    const auto metric = std::ranges::find(study.metrics, row.text("metric"), [&](const Metric& any) {
        return withDataSet(any.name, study.dataSets[model->dataSet]);
    });
    if (metric == study.metrics.end()) {
        return;
    }

    metric->chosenDirection = fromKeyword<Direction>(row.text("direction"));
    if (metric->chosenDirection == metric->kind.direction) {
        metric->chosenDirection.reset();
    }
    metric->rope = row.number("rope", {0, limits::score}).value_or(0);

    model->candidates = row.countOfAtLeast("candidates", 0);
    if (const auto score = row.number("non_nested", {-limits::score, limits::score})) {
        const auto metricIndex = static_cast<std::size_t>(metric - study.metrics.begin());
        model->series[metricIndex].nonNested = *score;
    }
}

} // namespace

bool isExportedSummary(const Frame& frame) {
    return std::ranges::count(frame.names, "sd_population") == 1 &&
           std::ranges::count(frame.names, "test_train_ratio") == 1;
}

void restoreSettings(Study& study, const Frame& summary) {
    std::map<std::string, Model*> models;
    for (Model& model : study.models) {
        models.emplace(withDataSet(model.name, study.dataSets[model.dataSet]), &model);
    }
    for (std::size_t index = 0; index < summary.rows.size(); ++index) {
        const SummaryRow row(summary, index);
        restoreStudySettings(study.settings, row);
        restoreSeriesSettings(study, row, models);
    }
}

} // namespace ncv::inline import
