#pragma once

#include "core/learn/data/data_file.h"

#include <cstddef>
#include <vector>

namespace ncv::inline learn {

/// For each row a number that rises with its time, or NaN where that is missing. Numbers that all spell dates, such as
/// 12.2016 or 01121999, are those dates. Refuses text that is no date, and dates whose order is open to doubt.
std::vector<double> timesOf(const DataFile& file, std::size_t column);

/// As timesOf(), but in days since 1970. Numbers that spell no dates stay as they are.
std::vector<double> daysOf(const DataFile& file, std::size_t column);

} // namespace ncv::inline learn
