#pragma once

#include "core/base/numbers.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/data_source.h"
#include "core/learn/data/table_reading.h"

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

namespace ncv::inline learn {

/// The columns as their first rows show them: whether they hold numbers, and with which decimal mark.
std::vector<DataColumn> columnsByFirstRows(const DataSource& source, const DataHeader& header,
                                           std::optional<DecimalMark> mark);

/// `hasFractions` is whether any of the numbers has a fraction.
bool isMostlyNumbers(std::size_t numbers, std::size_t texts, bool hasFractions);

/// Settles from all rows what each column is, counts its values, and puts its levels in order.
void describeColumns(DataTable& table);

/// As describeColumns(), for one column whose cells have changed.
void describeAgain(DataTable& table, std::size_t index);

/// Each of the column's numbers, and each text among them, becomes a level.
void turnIntoText(DataTable& table, std::size_t index);

/// The different values of the column, until there are `enough`.
std::set<double> valuesIn(const DataTable& table, std::size_t column, std::size_t enough);

} // namespace ncv::inline learn
