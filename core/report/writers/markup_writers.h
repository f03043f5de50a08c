#pragma once

#include "core/report/charts/chart.h"
#include "core/report/report.h"

#include <string>
#include <string_view>

namespace ncv::inline report {

/// The file beside a document that holds a numbered chart. `stem` is the document's name without its extension.
std::string figureFileName(std::string_view stem, const Chart& chart, std::string_view extension);

/// How the names of a report's figures start.
std::string figureStem(std::string_view stem);

/// Its charts refer to the PNG files that figureFileName() names.
std::string toMarkdown(const Report& report, std::string_view stem = {});
std::string toMarkdown(const Table& table);
/// A whole document for pdflatex. Its charts refer to the PDF files that figureFileName() names.
std::string toLatex(const Report& report, std::string_view stem = {});
/// A table environment that needs only the booktabs package.
std::string toLatex(const Table& table);
/// For the clipboard, from which word processors take it as a table.
std::string toHtml(const Table& table);
/// For the clipboard: tab-separated, with numbers that a spreadsheet recognises and no formulas.
std::string toCells(const Table& table);

} // namespace ncv::inline report
