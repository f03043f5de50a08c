#pragma once

#include "core/import/readers/observations.h"
#include "core/table/grid.h"

#include <cstddef>
#include <optional>
#include <string_view>

// One reader for each format. Each gives nothing if the text is not of its kind, and refuses if it is but is damaged.
namespace ncv::inline import {

/// Tables with bars between the cells: Markdown, polars, tabulate's grids.
std::optional<Grid> readRuled(std::string_view text);
/// "0.84, 0.86, 0.85".
std::optional<Grid> readPlainList(std::string_view text);
/// Columns aligned with spaces, as pandas and R print them.
std::optional<Grid> readPrinted(std::string_view text);

/// JSON, JSON Lines and Python literals.
Observations readLiteral(std::string_view text);
Observations readYaml(std::string_view text);
/// "[1] 0.84 0.86", alone or in a list.
Observations readRVectors(std::string_view text);
/// Lines of labelled values or lists, among others.
Observations readLog(std::string_view text);

/// Refuses a print whose remark, such as "# 5 more rows", says that rows are hidden; notes hidden columns.
/// True if the line is such a remark, or another that a printer adds.
bool takePrinterRemark(std::string_view line, std::size_t number, GridInfo& info);

} // namespace ncv::inline import
