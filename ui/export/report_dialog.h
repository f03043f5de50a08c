#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace ncv::ui {

/// Previews the report's pages, lets the user pick sections, paper and decimals, and prints. The choices are edits
/// of the study. True if the user asks for a PDF. The study must have no obstacle to a report.
bool previewReport(Document& document, QWidget* parent);

} // namespace ncv::ui
