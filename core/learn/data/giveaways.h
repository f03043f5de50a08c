#pragma once

#include <cstddef>

// How much one column says about the outcome, judged on up to a thousand rows.

namespace ncv::inline learn {

struct OutcomeColumn {
    std::size_t index = 0;
    bool holdsClasses = false;
};

/// Whether the column tells the outcome almost without error. Among many `candidates`, chance can do more.
bool givesAway(const DataTable& table, std::size_t column, OutcomeColumn outcome, std::size_t candidates);

/// The share of the outcome's variance that the column's categories, or its tenths, explain beyond chance.
double explainedShare(const DataTable& table, std::size_t column, OutcomeColumn outcome);

} // namespace ncv::inline learn
