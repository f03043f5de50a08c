#pragma once

#include "core/report/report.h"
#include "ui/render/strip.h"

#include <QSizeF>

#include <vector>

namespace ncv::ui {

/// Sets a report in type for pages whose text area has this size.
std::vector<Strip> stripsOf(const Report& report, QSizeF area);

} // namespace ncv::ui
