#pragma once

#include "core/report/report.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>

// The linear model that a run tuned again on all rows, for others to use.

namespace ncv::inline report {

bool hasEquation(const Model& model);

/// The model of that name or else the best, if it has an equation.
std::optional<std::size_t> modelWithEquation(const Study& study, const Analysis& analysis,
                                             const std::optional<std::string>& name = {});

/// The model must have an equation.
Table finalModelTable(const Study& study, std::size_t index);

/// The model's equation, which it must have, on a line for each step from the columns to the risk or the value.
std::string equationOf(const Study& study, std::size_t index);

/// What stands in for a missing number, after a space. Empty if the run had none, or has too many columns to list. The
/// model must have an equation.
std::string mediansRemark(const Study& study, std::size_t index);

/// For times: when the final model's risk is judged.
double horizonOf(const Study& study);

/// "0.62" and "per 10", or "1.74" and "Yes against No".
struct EffectText {
    std::string size;
    std::string unit;
};

/// An odds ratio, a hazard ratio or a slope. Absent for a column that has no one coefficient.
std::optional<EffectText> effectOf(const RunRecord& run, const FinalModel& model, const std::string& column);

} // namespace ncv::inline report
