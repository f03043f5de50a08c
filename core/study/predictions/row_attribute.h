#pragma once

#include "core/base/numbers.h"
#include "core/study/predictions/predictions.h"

#include <span>
#include <string>

namespace ncv::inline study {

/// The subgroups that a column's cells give: one for each value or, for a measurement, those up to its median and
/// those above. Rows without a value are one more. Refuses text with too many values.
RowAttribute attributeOf(std::string name, std::span<const std::string> cells, DecimalMark mark = DecimalMark::Point);

} // namespace ncv::inline study
