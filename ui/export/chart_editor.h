#pragma once

#include "core/report/charts/chart.h"
#include "ui/document/document.h"

#include <functional>

class QWidget;

namespace ncv::ui {

/// Lets the user set a chart's title, range, width and colours, beside a picture of how it will be exported. The
/// choices are edits of the study. `chart` gives it as the study now has it.
void editChart(Document& document, const std::function<Chart()>& chart, QWidget* parent);

} // namespace ncv::ui
