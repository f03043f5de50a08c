#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/data_file.h"
#include "core/study/plan/plan.h"

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ncv::inline learn {

/// The columns of a run, by their indices in the file.
struct ColumnUses {
    /// The columns that any model is given, existing scores too. In ascending order.
    std::vector<std::size_t> predictors;
    std::vector<std::vector<std::size_t>> ofModels; ///< The predictors of each of the plan's models.
    std::set<std::size_t> chosen;                   ///< The predictors that the user named one by one.
    std::size_t target = 0;
    std::optional<std::size_t> event;
    std::optional<std::size_t> group;
    std::optional<std::size_t> time;
    std::optional<std::size_t> id;
    std::vector<std::size_t> subgroups;
    std::vector<std::size_t> unsuitable; ///< Left out without being asked to.

    /// The predictors, and the columns that say what is predicted and how the rows are split.
    std::vector<std::size_t> needed() const;
};

/// Why a model can learn nothing from the column, or would take very long to: "an identifier". Absent if it suits.
std::optional<std::string> whyUnsuitable(const DataColumn& column);

/// The plan with each column under the name that the file has for it, one to an entry. Refuses an unknown name.
Plan withColumnsSpelledOut(Plan plan, const DataFile& file);

/// Refuses an unknown name, a column with two roles, an unsettled decimal mark, and a model with no predictor left.
ColumnUses assignColumnUses(const DataFile& file, const Plan& plan);

/// Counts the predictors that the columns become, with one for each value of a text column.
std::size_t countPredictors(const DataFile& file, const std::vector<std::size_t>& columns);

/// Asks what the comma of "1,234" means, if nothing tells.
void requireSettledMark(const DataColumn& column);

/// The choice that a refusal offers to go on without the column.
Choice choiceToLeaveOut(const DataColumn& column);

/// Names the unsuitable columns, and offers to keep them.
Diagnostic noteOnUnsuitable(const DataFile& file, const ColumnUses& uses);

} // namespace ncv::inline learn
