#pragma once

#include "core/import/readers/logs/log_line.h"
#include "core/table/findings.h"

#include <string>

namespace ncv {

/// Tells the audit of the numbers on a line that cannot be a fold's score: a logger's prefix, times, progress and
/// summaries. `model` is the one whose scores stand above the line, if that is known.
void accountForLine(const LogLine& line, const std::string& model, Findings& findings);

/// Dismisses a value that gets no cell, if its label shows it to be a time, a count or a setting.
void accountForSpareValue(const LabelledValue& value, Findings& findings);

/// Does both of the above, for a line of which no value gets a cell.
void accountForUnreadLine(const LogLine& line, Findings& findings);

} // namespace ncv
