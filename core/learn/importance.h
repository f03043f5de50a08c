#pragma once

#include "core/learn/fit_scoring.h"
#include "core/learn/recipe.h"

#include <cstdint>
#include <vector>

namespace ncv::inline learn {

/// How much one fit relies on one column.
struct Reliance {
    std::uint32_t column = 0; ///< An index among the run's columns.
    double drop = 0;
    int sign = 0; ///< The sign of the column's coefficient. 0 if it has no one coefficient.
};

/// For each column that the fit uses: how much worse the reported metric gets on the scorer's rows when that column,
/// with all its categories, is shuffled among them. It is the mean of five shuffles. `cut` is the fit's threshold.
std::vector<Reliance> relianceOf(const Fit& fit, FitScorer& heldOut, const Recipe& recipe, double cut);

} // namespace ncv::inline learn
