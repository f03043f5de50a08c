#pragma once

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/stats/analysis.h"
#include "core/stats/predictions/pooled.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/predictions.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv::inline report {

/// The models whose predictions can share a chart: those of one task on one data set. It owns nothing.
struct PredictionView {
    const Study& study;
    const Analysis& analysis;
    std::vector<const PooledModel*> models; ///< At least one.

    const PooledModel& first() const { return *models.front(); }
    const PredictedRows& rows() const { return *first().predictions().rows; }
    bool isSingle() const { return models.size() == 1; }
    double threshold() const { return first().inputs.threshold; }
    std::string nameOf(const PooledModel& model) const { return modelTitle(study, model.model); }
    std::string level() const { return levelText(analysis.confidence.level); }

    /// The format of the study's metric, if the measure is one. Else one for a figure of about this size.
    NumberFormat formatOf(Measure measure, double size) const;
    std::string valueOf(const PooledFigure& figure) const;
    std::string intervalOf(const PooledFigure& figure) const;
    /// "0.866 (0.821 to 0.902)".
    std::string withInterval(const PooledFigure& figure) const;
};

std::vector<PredictionView> predictionViewsOf(const Study& study, const Analysis& analysis);

/// The view that holds this model of the study, which comes first in it. The model must have predictions.
PredictionView predictionViewLedBy(const Study& study, const Analysis& analysis, std::size_t model);

/// "out-of-fold" or "external".
inline std::string heldOutWord(const PredictedRows& rows) {
    return rows.areExternal() ? "external" : "out-of-fold";
}

/// What the intervals of those rows allow for.
inline std::string_view intervalRemark(const PredictedRows& rows) {
    return rows.areExternal() ? "Each interval is for the model as it was fitted."
                              : "Each interval is corrected for shared training rows.";
}

/// Empty unless the rows are times to an event. It starts with a space.
inline std::string horizonRemark(const PredictedRows& rows) {
    return rows.task == Task::Survival ? cat(" AUC and Brier score are at the horizon, ", exactText(rows.horizon), ".")
                                       : "";
}

/// Whether a run chose the threshold inside each fold.
inline bool hasTunedThreshold(const Study& study) {
    return study.run && study.run->plan.threshold;
}

/// "ROC AUC", "Calibration slope".
std::string measureLabel(Measure measure);

/// A count of rows, which as a mean over repeats need not be whole.
std::string rowCountText(double rows);

} // namespace ncv::inline report
