#include "core/report/predictions/prediction_charts.h"

#include "core/base/text.h"
#include "core/stats/predictions/pooled.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <string>
#include <utility>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostScatteredModels = 3; // More would hide each other.
constexpr std::size_t mostScatteredRows = 1500;

/// The rows of the first repeat, or every so many of them. The worst error is always among them.
RowList scatteredRows(const PooledModel& model, std::size_t most) {
    const Predictions& predictions = model.predictions();
    const RowList all = std::move(predictions.rows->byRepeat().front());
    const RowIndex worst = std::ranges::max(
        all, {}, [&](RowIndex row) { return std::abs(predictions.rows->truth[row] - predictions.values[row]); });
    const std::size_t step = 1 + (all.size() - 1) / most;
    RowList rows;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (index % step == 0 || all[index] == worst) {
            rows.push_back(all[index]);
        }
    }
    return rows;
}

} // namespace

std::vector<Chart> regressionCharts(const PredictionView& view) {
    constexpr int ticksOnAxis = 5;
    Chart observed = predictionChart(view, "observed", "Predicted against observed");
    Chart residuals = predictionChart(view, "residuals", "Residuals");
    Extent values;
    Extent predictedValues;
    Extent errors;
    errors.include(0.0);

    const std::size_t models = std::min(view.models.size(), mostScatteredModels);
    std::size_t drawnRows = 0;
    for (const PooledModel* model : view.models | std::views::take(models)) {
        const Trace empty{.name = view.isSingle() ? "Rows" : view.nameOf(*model),
                          .ink = markOfModel(view.study, model->model).ink,
                          .marker = Marker::Dot,
                          .joined = false,
                          .runs = {{}}};
        std::vector<Point>& pairs = observed.traces.emplace_back(empty).runs.front();
        std::vector<Point>& misses = residuals.traces.emplace_back(empty).runs.front();
        for (const RowIndex row : scatteredRows(*model, mostScatteredRows / models)) {
            const double truth = model->predictions().rows->truth[row];
            const double predicted = model->predictions().values[row];
            pairs.push_back({truth, predicted});
            misses.push_back({predicted, truth - predicted});
            values.include(truth);
            values.include(predicted);
            predictedValues.include(predicted);
            errors.include(truth - predicted);
        }
        drawnRows = pairs.size();
    }

    observed.x = valueAxis("Observed", *values.low, *values.high, ticksOnAxis);
    observed.y = valueAxis("Predicted", *values.low, *values.high, ticksOnAxis);
    observed.traces.push_back(guide("Perfect", {{observed.x.min, observed.x.min}, {observed.x.max, observed.x.max}}));
    residuals.x = valueAxis("Predicted", *predictedValues.low, *predictedValues.high, ticksOnAxis);
    residuals.y = valueAxis("Observed − predicted", *errors.low, *errors.high, ticksOnAxis);
    residuals.traces.push_back(guide("No error", {{residuals.x.min, 0}, {residuals.x.max, 0}}));

    std::string remark = view.first().repeats > 1 ? " The first repeat is drawn." : "";
    if (drawnRows < view.first().rows) {
        remark += cat(" A sample of ", counted(drawnRows, "row"), " is drawn, with the worst.");
    }
    if (models < view.models.size()) {
        remark += cat(" Only ", models, " of ", view.models.size(), " models are drawn.");
    }
    observed.caption = cat(capitalised(heldOutWord(view.rows())), " predictions against the observed values.", remark);
    residuals.caption = cat("Residuals against the predictions.", remark);
    return {std::move(observed), std::move(residuals)};
}

} // namespace ncv::inline report
