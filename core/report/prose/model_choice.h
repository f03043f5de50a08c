#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/plan/run_record.h"
#include "core/study/study.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline report {

constexpr std::string_view modelChoiceKey = "best-of-models";

/// Whether a document tells of the choice among a run's models. Beside the baseline alone, there is none to make.
bool choosesAmongRivals(const Study& study);

/// The estimate for "tune each of a run's models, and take the best", analysed as one model is.
class ChoiceOfModels {
public:
    /// Absent unless the study's run has one. It is rounded as the run's metric is.
    static std::optional<ChoiceOfModels> of(const Study& study, const Analysis& analysis);

    const Summary& summary() const { return analysis_.metrics.front().models.front().summary; }

    Verdict verdict() const;
    std::string resultSentence() const;
    /// The winner of each outer fold.
    Table table() const;

private:
    ChoiceOfModels(const Study& study, const Analysis& analysis);

    std::string titleOf(const std::string& model) const { return titles_.contains(model) ? titles_.at(model) : model; }

    MetricView view() const { return viewOf(asStudy_, analysis_, analysis_.metrics.front()); }
    /// "ROC AUC 0.81 (95% CI 0.75 to 0.86)".
    std::string estimateText() const;

    ModelChoice choice_;
    Study asStudy_;
    Analysis analysis_;
    NumberFormat format_;
    std::map<std::string, std::string> titles_;
};

} // namespace ncv::inline report
