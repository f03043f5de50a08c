#pragma once

#include "core/base/result.h"
#include "core/learn/prepared_run.h"
#include "core/study/study.h"
#include "core/table/source.h"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace ncv::inline learn {

/// Asks whether to go on, if the file is not what the plan was last run on.
std::optional<Diagnostic> changeIn(const PlannedTable& table, const DataFile& file);

struct NewPredictions {
    std::vector<Model> models; ///< With their names and predictions.
    std::vector<Diagnostic> notes;
};

/// What the final models of those fitted models of the study predict for the table's rows. A model
/// that is not linear is fitted again from the plan's own table, which must be as it was. `horizon` is for times.
Result<NewPredictions> predictRows(const Study& study, std::span<const std::size_t> models, Source table,
                                   double horizon, const RunSetting& setting);

} // namespace ncv::inline learn
