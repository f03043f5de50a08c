#pragma once

#include "core/learn/data/data_file.h"
#include "core/study/plan/plan.h"

#include <optional>
#include <string>

// Changes to a plan whose columns are spelled out. Each leaves the rest of the plan in agreement with it.

namespace ncv::inline learn {

enum class ColumnRole { Predictor, LeftOut, Outcome, Event, Group, Time, Identifier, Score };

ColumnRole roleOf(const Plan& plan, const DataFile& file, std::size_t column);

/// The column loses any other role, and so does the one that had this role, if only one can.
void setRole(Plan& plan, const DataFile& file, std::size_t column, ColumnRole role);

/// Models, metrics and steps that do not suit the problem give way to the usual ones. Absent, the target decides.
void setProblem(Plan& plan, const DataFile& file, std::optional<ProblemType> stated);

/// The model's grids go, and a name that was its learner's follows.
void setLearner(Plan& plan, std::size_t model, const std::string& learner);
void addPlannedModel(Plan& plan, const std::string& learner);

/// The plan without what it says of columns that the file lacks. If the target is among those, the likeliest takes its
/// place.
Plan fittedToTable(Plan plan, const DataFile& file);

} // namespace ncv::inline learn
