#pragma once

#include "core/report/report.h"
#include "ui/theme/tokens.h"

#include <QRect>

#include <cstddef>
#include <span>

class QPainter;

namespace ncv::ui {

// How the cells of a report's table are measured and painted on screen. Text wraps instead of being cut.

constexpr int cellPadding = space::related;

struct ColumnNeeds {
    int natural = 0; ///< Nothing wraps.
    int least = 0;   ///< The title, long texts and intervals wrap.
};

/// Only the first rows are measured.
ColumnNeeds needsOfColumn(const Table& table, std::size_t column);

int heightOfRow(const Table& table, std::size_t row, std::span<const int> widths);
int heightOfHeader(const Table& table, std::span<const int> widths);

void paintTableCell(QPainter& painter, const QRect& rect, const Table& table, std::size_t row, std::size_t column);
void paintTableTitle(QPainter& painter, const QRect& rect, const TableColumn& column);

} // namespace ncv::ui
