#pragma once

#include "core/report/report.h"

#include <string>

// Charts are left out of these documents; they are exported as files of their own.
namespace ncv {

std::string toMarkdown(const Report& report);
std::string toMarkdown(const Table& table);
/// A whole document for pdflatex.
std::string toLatex(const Report& report);
/// A table environment that needs only the booktabs package.
std::string toLatex(const Table& table);
/// For the clipboard, from which word processors take it as a table.
std::string toHtml(const Table& table);
/// For the clipboard: tab-separated, with numbers that a spreadsheet recognises and no formulas.
std::string toCells(const Table& table);

} // namespace ncv
