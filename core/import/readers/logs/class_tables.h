#pragma once

#include "core/import/readers/logs/log_line.h"

#include <span>
#include <string_view>

// Taggers and detectors print a small table for each fold, with a row for each class and one for them all:
//
//     Entity  P     R     F1
//     PER     0.71  0.70  0.70
//     Totals  0.74  0.51  0.60
namespace ncv {

/// Whether the text has the headers of several such tables.
bool mayHoldClassTables(std::string_view text);

/// Gives each table's row for all classes its scores as labelled values, and sets the other rows aside.
void readClassTables(std::span<LogLine> lines);

} // namespace ncv
