#pragma once

#include "core/base/result.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/data/new_rows.h"
#include "core/learn/recipe.h"
#include "core/learn/splits/split_plan.h"
#include "core/study/plan/plan.h"
#include "core/table/source.h"

#include <functional>
#include <optional>
#include <vector>

namespace ncv::inline learn {

/// Gives the bytes of one of a plan's tables.
using TableLoader = std::function<Result<Source>(const PlannedTable&)>;

struct RunSetting {
    TableLoader load;                   ///< Needed only for a plan with validations.
    std::optional<std::size_t> threads; ///< If absent: one for each core. The scores do not depend on it.
};

/// A table that the final models are scored on.
struct Validation {
    NewRows table;
    std::vector<std::uint32_t> fileRows; ///< The rows that have an outcome.
    Shared<PredictedRows> rows;
};

/// All that is known of a run before its first fit.
struct PreparedRun {
    Plan plan; ///< With its models, its columns spelled out, and its tables' fingerprints.
    DataFile file;
    ColumnUses uses;
    EncodedData data;
    Recipe recipe;
    SplitPlan splits;
    std::vector<Validation> validations;
    std::optional<std::size_t> threads;

    bool showsGroups() const { return plan.showsGroups && uses.group; }
    /// False for a run that is too large for the limit on predictions.
    bool keepsPredictions() const;
};

/// The plan as it would be run on the file, and what must be answered first.
struct PlanInDoubt {
    Plan plan;
    DataFile file; ///< With the plan's meanings.
    ColumnUses uses;
    ProblemType problem = ProblemType::Classification;
    std::vector<Diagnostic> doubts;
};

/// `file` is as it was read.
Result<PlanInDoubt> examinePlan(DataFile file, const Plan& plan);

/// Refuses whatever would stop the run, with the first doubt if there is one.
Result<PreparedRun> prepareRun(PlanInDoubt examined, const RunSetting& setting = {});

/// How another table is read: as the plan's own, but for its sheet and its encoding.
DataFile openOtherTable(Source source, const Plan& plan);

// What can be doubted only once the rows are encoded. Each throws a Refusal.

/// Asks about an existing score that ranks the rows worse than chance, as one does whose high values mean health.
void doubtDirectionOfScores(const PreparedRun& run);

/// Refuses a validation table that holds many of the rows that the models are fitted on.
void refuseSharedRows(const PreparedRun& run, const Validation& validation);

} // namespace ncv::inline learn
