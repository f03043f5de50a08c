#pragma once

#include "core/learn/data/data_column.h"

namespace ncv {

/// Settles from all rows what each column is, counts its values, and puts its levels in order.
void describeColumns(DataTable& table);

} // namespace ncv
