#pragma once

#include "core/base/result.h"
#include "core/report/charts/chart.h"
#include "core/report/report.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <string_view>

namespace ncv::inline report {

/// For a terminal. Charts are left out, and control characters in the user's text become spaces.
std::string toText(const Report& report);
std::string toText(const Table& table);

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

/// The "ncv-report" document. Its keys are a promise to scripts: add to them, never change them.
std::string toJson(const Study& study, const Analysis& analysis);

/// The bytes of an .xlsx workbook in which one types a case's values, and reads what the final model predicts. The
/// model must have an equation.
Result<std::string> toCalculatorSheet(const Study& study, std::size_t model);

} // namespace ncv::inline report
