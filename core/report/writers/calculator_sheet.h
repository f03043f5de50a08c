#pragma once

#include "core/base/result.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>

namespace ncv::inline report {

/// The bytes of an .xlsx workbook in which one types a case's values, and reads what the final model predicts. The
/// model must have an equation.
Result<std::string> toCalculatorSheet(const Study& study, std::size_t model);

} // namespace ncv::inline report
