#include "core/import/assembly/exported_settings.h"

#include "core/base/keywords.h"
#include "core/base/numbers.h"
#include "core/study/cell.h"
#include "core/study/file/data_set_names.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <optional>
#include <string_view>

namespace ncv {
namespace {

class SummaryRow {
public:
    SummaryRow(const Frame& frame, std::size_t row) : frame_(frame), row_(row) {}

    std::string_view text(std::string_view name) const {
        const auto column = std::ranges::find(frame_.names, name);
        return column == frame_.names.end()
                   ? ""
                   : frame_.text(row_, static_cast<std::size_t>(column - frame_.names.begin()));
    }
    /// A spreadsheet may have saved the file again with decimal commas.
    std::optional<double> number(std::string_view name, double low, double high) const {
        const auto value = typedScoreCell(text(name), DecimalMark::Comma).number();
        return value && *value >= low && *value <= high ? value : std::nullopt;
    }
    std::optional<int> count(std::string_view name, int least) const {
        const auto value = number(name, least, 1e9);
        return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
    }

private:
    const Frame& frame_;
    std::size_t row_;
};

} // namespace

bool isExportedSummary(const Frame& frame) {
    return std::ranges::count(frame.names, "sd_population") == 1 &&
           std::ranges::count(frame.names, "test_train_ratio") == 1;
}

void restoreSettings(Study& study, const Frame& summary) {
    for (std::size_t index = 0; index < summary.rows.size(); ++index) {
        const SummaryRow row(summary, index);
        Settings& settings = study.settings;
        settings.title = row.text("title");
        settings.innerFolds = row.count("inner_folds", 2);
        settings.testTrainRatio = row.number("test_train_ratio", 1e-9, 1e9);
        settings.z = row.number("z", 0.01, 7);
        settings.level = settings.z ? settings.level : row.number("level", 0.01, 1 - 1e-12).value_or(settings.level);
        // An interval that would lead anyway was not chosen, and must not outlast a change of design.
        const auto headline = fromKeyword<IntervalKind>(row.text("interval"));
        const bool resampled = settings.testTrainRatio || row.count("repeats", 1) > 1;
        settings.headline =
            headline == (resampled ? IntervalKind::Corrected : IntervalKind::Normal) ? std::nullopt : headline;

        const auto model = std::ranges::find(study.models, row.text("model"), &Model::name);
        const auto metric = std::ranges::find(study.metrics, row.text("metric"), &Metric::name);
        if (model == study.models.end() || metric == study.metrics.end()) {
            continue;
        }
        const auto direction = fromKeyword<Direction>(row.text("direction"));
        metric->chosenDirection = direction == metric->kind.direction ? std::nullopt : direction;
        metric->rope = row.number("rope", 0, 1e150).value_or(0);
        model->candidates = row.count("candidates", 0);
        if (const auto score = row.number("non_nested", -1e150, 1e150)) {
            model->series[static_cast<std::size_t>(metric - study.metrics.begin())].nonNested = *score;
        }
    }
    takeDataSetsFromNames(study);
}

} // namespace ncv
