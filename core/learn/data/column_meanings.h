#pragma once

#include "core/learn/data/data_column.h"
#include "core/study/plan/plan.h"

#include <cstddef>
#include <set>
#include <span>
#include <string>

// Each function changes the cells of one column as the user says, and tells of it in the column's treatments.

namespace ncv::inline learn {

void emptyMissingCodes(DataTable& table, std::size_t index, const std::set<std::string>& codes);

/// `list` is categories between bars, which all become the first.
void mergeCategories(DataTable& table, std::size_t index, const std::string& list);

/// Text that is no number becomes stray.
void readAsNumbers(DataTable& table, std::size_t index);
void readAsCategories(DataTable& table, std::size_t index);
void readAsDays(DataTable& table, std::size_t index, std::span<const double> days);

/// Counts the column's cells such as "<5".
std::size_t countBeyondLimit(const DataColumn& column);
void replaceBeyondLimit(DataTable& table, std::size_t index, DetectionLimit rule);

} // namespace ncv::inline learn
