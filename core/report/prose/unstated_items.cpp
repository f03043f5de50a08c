#include "core/report/prose/unstated_items.h"

#include "core/base/text.h"
#include "core/stats/folds/fold_checks.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace ncv {

std::vector<std::string> unstatedItems(const std::vector<MetricView>& views) {
    const Study& study = views.front().study;
    const Description& told = study.description;
    const bool ran = study.run.has_value();
    const auto anyMetric = [&](auto holds) { return std::ranges::any_of(views, holds); };
    const bool calibrated =
        anyMetric([](const MetricView& view) { return isOneOf(view.metric.kind.id, "brier|logloss|ece"); });
    const std::vector<std::pair<bool, std::string_view>> items{
        {told.dataSet.empty(), "Where the data come from."},
        {!ran && !sizeRange(views.front().metric.models.front()), "The sample size. Enter each fold’s size."},
        {anyMetric([](const MetricView& view) { return !view.definition().isNamed(); }), "The name of the metric."},
        {!ran && told.splitting.empty(), "How the folds were made: at random, stratified, by time or by site."},
        {told.groupingUnit.empty() && !(ran && !study.run->group.empty()),
         "Whether rows are independent, or share a patient, a site or another unit."},
        {!ran && told.seed.empty(), "The random seed."},
        {!study.settings.innerFolds, "The number of inner folds."},
        {!ran && told.searchSpace.empty(), "The hyperparameters that were searched, and their ranges."},
        {!ran, "Whether scaling, imputation and feature selection were fitted inside each fold."},
        {!ran, "How missing data were handled."},
        {study.models.size() == 1, "A baseline to compare with."},
        {study.settings.problem == ProblemType::Classification && !calibrated, "Calibration, beside discrimination."},
        {true, "Where the code and the data can be had."},
    };
    std::vector<std::string> unstated;
    for (const auto& [missing, text] : items) {
        if (missing) {
            unstated.emplace_back(text);
        }
    }
    return unstated;
}

} // namespace ncv
