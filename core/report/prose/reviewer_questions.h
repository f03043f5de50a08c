#pragma once

#include "core/base/diagnostic.h"
#include "core/report/view.h"
#include "core/study/study.h"

#include <optional>
#include <string>
#include <vector>

namespace ncv::inline report {

/// What reviewers ask, and only the user can tell. Each has a member in the study's Description.
enum class ReviewTopic {
    Preprocessing,
    RelatedRows,
    GroupingUnit,
    DataSet,
    Splitting,
    Seed,
    SearchSpace,
    MissingData,
    Availability
};

enum class AnswerState {
    Missing,
    Given,    ///< By the user.
    NotNeeded ///< The study's run settles it, or another answer does.
};

AnswerState answerOn(const Study& study, ReviewTopic topic);

/// What the scores cannot show and the user has not told, on which their validity rests. Absent if nothing is left.
std::optional<std::string> unknownToReport(const Study& study);

/// A caution for each kind of leakage that the user has declared.
std::vector<Diagnostic> leakageNotes(const Study& study);

/// What else TRIPOD+AI and REFORMS usually ask for, and this study lacks. These are mended in the inputs.
std::vector<std::string> missingInputs(const std::vector<MetricView>& views);

} // namespace ncv::inline report
