#pragma once

#include "core/learn/data/data_column.h"

#include <set>

namespace ncv::inline learn {

/// Settles from all rows what each column is, counts its values, and puts its levels in order.
void describeColumns(DataTable& table);

/// As describeColumns(), for one column whose cells have changed.
void describeAgain(DataTable& table, std::size_t index);

/// Each of the column's numbers, and each text among them, becomes a level.
void turnIntoText(DataTable& table, std::size_t index);

/// The different values of the column, until there are `enough`.
std::set<double> valuesIn(const DataTable& table, std::size_t column, std::size_t enough);

} // namespace ncv::inline learn
