#pragma once

#include "core/report/charts/chart.h"
#include "core/report/report.h"

#include <functional>
#include <optional>

class QMenu;

class QWidget;

// The commands that take one table or one chart into a paper.
namespace ncv::ui {

/// So that it pastes into a word processor or a spreadsheet as a table.
void copyCells(const Table& table);

/// "Copy as cells", "Copy as Markdown" and "Copy as LaTeX". `table` gives nothing if there is none to copy.
void addTableCommands(QMenu& menu, const std::function<std::optional<Table>()>& table);
/// "Copy as picture", and "Save as" SVG, PDF and PNG. Failures go to the banner of `owner`'s window.
void addChartCommands(QMenu& menu, QWidget* owner, const std::function<Chart()>& chart);

} // namespace ncv::ui
