#pragma once

#include "ui/document/document.h"
#include "ui/render/pdf.h"

namespace ncv::ui {

/// Previews the report's pages, lets the user pick sections, paper and decimals, and prints. The choices hold
/// for later exports too. True if the user asks for a PDF. The study must have no obstacle to a report.
bool previewReport(Document& document, Paper& paper, QWidget* parent);

} // namespace ncv::ui
