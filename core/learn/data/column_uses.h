#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/study/metrics/metric.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace ncv {

/// What a run does with a column. A number and a category both predict.
enum class ColumnUse { Ignored, Number, Category, Target, Group };

constexpr bool isPredictor(ColumnUse use) {
    return use == ColumnUse::Number || use == ColumnUse::Category;
}

/// The use of every column of a data table. Columns are given by their indices in the file.
struct ColumnUses {
    std::vector<ColumnUse> byColumn;
    std::vector<std::size_t> predictors;
    std::size_t target = 0;
    std::optional<std::size_t> group;
};

/// Refuses an unknown name, a target that cannot be predicted, an identifier among the predictors, an unsettled
/// decimal mark, and a table with no predictor left.
ColumnUses assignColumnUses(const DataFile& file, const EncodingOptions& options, ProblemType problem);

/// The choice that a refusal offers to go on without the column.
Choice choiceToLeaveOut(const DataColumn& column);

} // namespace ncv
