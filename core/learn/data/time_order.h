#pragma once

#include "core/learn/data/data_file.h"

#include <cstddef>
#include <vector>

namespace ncv {

/// For each row a number that rises with its time, or NaN where that is missing. Refuses text that is no date, and
/// dates whose order depends on whether the day or the month comes first.
std::vector<double> timesOf(const DataFile& file, std::size_t column);

} // namespace ncv
