#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/import/names/statistics.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

// Diagnostics that several parts of the import give.

/// The code for lines of words and numbers that do not stand in columns.
constexpr const char* unalignedPrintCode = "unaligned_print";

/// The input has means, but not the scores of the folds.
/// The names of the table's columns, where there are any, tell which library's way to export the folds is advised.
Diagnostic onlySummaries(const std::vector<std::string>& columns = {});
/// A printed mean or SD that is not that of the folds. `ofFolds` is absent if it could be about several series.
Diagnostic summaryDisagrees(Statistic statistic, std::string_view printed, std::optional<double> ofFolds, Place place);
/// A printer left out rows at this place.
Diagnostic rowsCutAt(Place place);
Diagnostic listWithOneBracket(Place place);
Diagnostic candidatesOfSearch(Place place = {});
/// A printer left out columns.
Diagnostic hiddenColumnsNote();
/// Offers to name the column of outer scores.
Choice namingTheOuterColumn();

} // namespace ncv::inline import
