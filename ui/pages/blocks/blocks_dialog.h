#pragma once

#include "core/report/report.h"
#include "ui/document/document.h"

#include <vector>

class QString;
class QWidget;

namespace ncv::ui {

/// Shows details that would crowd a page.
void showBlocks(Document& document, const QString& title, std::vector<Block> blocks, QWidget* parent);

} // namespace ncv::ui
