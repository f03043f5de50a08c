#pragma once

#include "core/base/numbers.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/data_header.h"
#include "core/learn/data/data_source.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace ncv::inline learn {

/// The columns as their first rows show them: whether they hold numbers, and with which decimal mark.
std::vector<DataColumn> columnsByFirstRows(const DataSource& source, const DataHeader& header,
                                           std::optional<DecimalMark> mark);

/// `hasFractions` is whether any of the numbers has a fraction.
bool isMostlyNumbers(std::size_t numbers, std::size_t texts, bool hasFractions);

} // namespace ncv::inline learn
