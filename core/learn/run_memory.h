#pragma once

#include "core/learn/recipe.h"
#include "core/study/plan/plan.h"

#include <cstddef>

namespace ncv::inline learn {

struct TableSize {
    std::size_t rows = 0;
    std::size_t predictors = 0;
    std::optional<std::size_t> threads; ///< Each works on a copy. If absent: one for each core.
};

/// In bytes: what is installed, or less if the process is limited.
double memoryOfMachine();

/// Refuses a run that would need more than `available` bytes, or whose folds alone pass their limit. It counts only the
/// large blocks, so that it never refuses a run that would fit.
void requireMemoryFor(const Recipe& recipe, const Plan& plan, TableSize table, double available = memoryOfMachine());

} // namespace ncv::inline learn
