#pragma once

#include "core/base/diagnostic.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <string>
#include <vector>

namespace ncv::inline report {

enum class CheckState { Caution, Information, Passed };

/// Something that was looked into: one line, which opens to the reason and the remedy.
struct Check {
    CheckState state = CheckState::Passed;
    std::string code; ///< The code of the check's note, or of the note that was not needed.
    std::string title;
    std::string detail;
    std::vector<Choice> choices;

    bool operator==(const Check&) const = default;
};

/// The note under a short title of its own.
Check checkOf(const Diagnostic& note, CheckState state);

/// Checks with the same code and title become one, with the details of all.
void mergeAlike(std::vector<Check>& checks);

/// Cautions first, and what was passed last.
void sortByState(std::vector<Check>& checks);

/// "2 cautions, 5 passed".
std::string tallyOf(const std::vector<Check>& checks);

// The checks of each page. One is listed as passed only if the study held what it takes to make it.

/// The checks of one model's estimate, and of how the scores came in.
std::vector<Check> estimateChecks(const MetricView& view, const ModelAnalysis& model);

std::vector<Check> gapChecks(const MetricView& view, const ModelAnalysis& model);

/// The study must have a run.
std::vector<Check> runChecks(const MetricView& view, const ModelAnalysis& model);

std::vector<Check> comparisonChecks(const MetricView& view);

} // namespace ncv::inline report
