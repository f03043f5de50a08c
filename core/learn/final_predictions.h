#pragma once

#include "core/learn/data/new_rows.h"
#include "core/learn/prepared_run.h"
#include "core/learn/scoring.h"
#include "core/study/study.h"

#include <cstdint>
#include <span>

namespace ncv::inline learn {

OutputKind outputKindOf(const Outcome& outcome, const Learner& learner);

/// The values of `outputs` as that kind of prediction has them. Empty for labels alone.
std::vector<double> valuesAs(OutputKind kind, const Outputs& outputs, const Outcome& outcome);

/// Whether the study alone holds the final model. Any other is fitted again from the plan's table.
bool needsOnlyStudy(const Fitting& fitting);

/// The final model's predictions for those rows of another table, whose `rows` are left to the caller. `run` is that of
/// the model's plan, and may be null if it needs only the study.
Predictions finalPredictions(const Model& model, const RunRecord& record, const PreparedRun* run, const NewRows& table,
                             std::span<const std::uint32_t> fileRows);

} // namespace ncv::inline learn
