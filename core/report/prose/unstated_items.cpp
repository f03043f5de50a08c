#include "core/report/prose/unstated_items.h"

#include "core/base/text.h"
#include "core/stats/folds/fold_checks.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <algorithm>
#include <string_view>

namespace ncv {
namespace {

bool isUnnamedMetric(const MetricView& view) {
    return !view.definition().isNamed();
}

bool measuresCalibration(const MetricView& view) {
    return isOneOf(view.metric.kind.id, "brier|logloss|ece");
}

} // namespace

std::vector<std::string> unstatedItems(const std::vector<MetricView>& views) {
    const Study& study = views.front().study;
    const Description& description = study.description;
    // A run of the program records most of these by itself.
    const bool hasRun = study.run.has_value();
    const bool hasSizes = hasRun || sizeRange(views.front().metric.models.front()).has_value();
    const bool hasGrouping = !description.groupingUnit.empty() || (hasRun && !study.run->group.empty());
    const bool needsCalibration = study.settings.problem == ProblemType::Classification;

    std::vector<std::string> unstated;
    const auto addIf = [&](bool isMissing, std::string_view item) {
        if (isMissing) {
            unstated.emplace_back(item);
        }
    };
    addIf(description.dataSet.empty(), "Where the data come from.");
    addIf(!hasSizes, "The sample size. Enter each fold’s size.");
    addIf(std::ranges::any_of(views, isUnnamedMetric), "The name of the metric.");
    addIf(!hasRun && description.splitting.empty(),
          "How the folds were made: at random, stratified, by time or by site.");
    addIf(!hasGrouping, "Whether rows are independent, or share a patient, a site or another unit.");
    addIf(!hasRun && description.seed.empty(), "The random seed.");
    addIf(!study.settings.innerFolds, "The number of inner folds.");
    addIf(!hasRun && description.searchSpace.empty(), "The hyperparameters that were searched, and their ranges.");
    addIf(!hasRun, "Whether scaling, imputation and feature selection were fitted inside each fold.");
    addIf(!hasRun, "How missing data were handled.");
    addIf(study.models.size() == 1, "A baseline to compare with.");
    addIf(needsCalibration && std::ranges::none_of(views, measuresCalibration), "Calibration, beside discrimination.");
    unstated.emplace_back("Where the code and the data can be had.");
    return unstated;
}

} // namespace ncv
