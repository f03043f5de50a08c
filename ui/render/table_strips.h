#pragma once

#include "core/report/report.h"
#include "ui/render/strip.h"

#include <QSizeF>

#include <vector>

namespace ncv::ui {

/// Appends a table with rules above and below only. Text columns wrap so that it fits `area`'s width, and a row
/// is split only if it is taller than a page.
void addTableStrips(std::vector<Strip>& strips, const Table& table, QSizeF area);

} // namespace ncv::ui
