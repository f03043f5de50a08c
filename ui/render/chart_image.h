#pragma once

#include "core/report/charts/chart.h"

#include <QByteArray>
#include <QImage>
#include <QSize>

// One chart, as wide as one or two columns of a journal, and always light. These need a QApplication.
namespace ncv::ui {

/// In 1/96 inch.
QSize chartSize(const Chart& chart);

/// At 300 dpi.
QImage chartImage(const Chart& chart);
QByteArray chartPng(const Chart& chart);
QByteArray chartSvg(const Chart& chart);
QByteArray chartPdf(const Chart& chart);

} // namespace ncv::ui
