#include "core/report/predictions/prediction_view.h"

#include "core/base/keywords.h"
#include "core/report/view.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <cmath>

namespace ncv::inline report {

NumberFormat PredictionView::formatOf(Measure measure, double size) const {
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        const MetricAnalysis& own = analysis.of(study, {first().model, metric});
        if (measureNamed(study.metrics[metric].name, rows().task) == measure && !own.models.empty()) {
            return viewOf(study, analysis, own).format;
        }
    }

    constexpr int usualDecimals = 3;
    constexpr int smallestPlainPower = -4;
    constexpr int largestPlainPower = 9;
    const bool hasUnits = measure == Measure::Rmse || measure == Measure::Mse || measure == Measure::Mae;
    NumberFormat format{usualDecimals};
    if (hasUnits && size != 0 && std::isfinite(size)) {
        const auto power = static_cast<int>(std::floor(std::log10(std::abs(size))));
        format.scientific = power < smallestPlainPower || power > largestPlainPower;
        format.decimals = format.scientific ? 2 : std::max(2 - power, 0);
    }
    format.decimals = study.presentation.decimals.value_or(format.decimals);
    return format;
}

std::string PredictionView::valueOf(const PooledFigure& figure) const {
    return formatOf(figure.measure, figure.value.value_or(0))(figure.value);
}

std::string PredictionView::intervalOf(const PooledFigure& figure) const {
    return figure.interval ? formatOf(figure.measure, *figure.value)(*figure.interval) : std::string(absentMark);
}

std::string PredictionView::withInterval(const PooledFigure& figure) const {
    return figure.interval ? cat(valueOf(figure), " (", intervalOf(figure), ")") : valueOf(figure);
}

std::vector<PredictionView> predictionViewsOf(const Study& study, const Analysis& analysis) {
    std::vector<PredictionView> views;
    for (const PooledModel& model : analysis.pooled.models) {
        const auto suits = [&](const PredictionView& view) {
            const PredictedRows& rows = *model.predictions().rows;
            return view.rows().task == rows.task && view.rows().classes == rows.classes &&
                   study.models[view.first().model].dataSet == study.models[model.model].dataSet;
        };
        if (const auto view = std::ranges::find_if(views, suits); view != views.end()) {
            view->models.push_back(&model);
        } else {
            views.push_back({study, analysis, {&model}});
        }
    }
    return views;
}

PredictionView predictionViewLedBy(const Study& study, const Analysis& analysis, std::size_t model) {
    std::vector<PredictionView> views = predictionViewsOf(study, analysis);
    const auto isWanted = [&](const PooledModel* pooled) { return pooled->model == model; };
    PredictionView& view = *std::ranges::find_if(
        views, [&](const PredictionView& any) { return std::ranges::any_of(any.models, isWanted); });
    std::ranges::stable_partition(view.models, isWanted);
    return view;
}

std::string measureLabel(Measure measure) {
    switch (measure) {
    case Measure::CalibrationSlope:
        return "Calibration slope";
    case Measure::CalibrationIntercept:
        return "Calibration intercept";
    case Measure::F1Macro:
        return "Macro F1";
    default:
        return metricLabel(keyword(measure));
    }
}

std::string rowCountText(double rows) {
    constexpr double roundingError = 1e-9;
    return fixedText(rows, std::abs(rows - std::round(rows)) < roundingError ? 0 : 1);
}

} // namespace ncv::inline report
