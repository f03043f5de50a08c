#pragma once

#include "core/base/diagnostic.h"
#include "core/import/predictions/prediction_cases.h"
#include "core/import/read_options.h"
#include "core/study/predictions/predictions.h"

#include <string>
#include <vector>

namespace ncv::inline import {

struct TaskOfTables {
    Task task = Task::Regression;
    std::vector<std::string> classes; ///< Of two, the positive one is last.

    /// The positive class was chosen by its name, and is not the greater label, whose scores most programs write.
    bool positiveIsLesser = false;
};

/// Whether the tables predict values, two classes or more. Refuses a truth with one class, with too many, or with two
/// that differ only in case.
TaskOfTables taskOf(const std::vector<PredictionTable>& tables, const ReadOptions& options,
                    std::vector<Diagnostic>& notes, std::vector<Diagnostic>& questions);

} // namespace ncv::inline import
