#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace ncv::ui {

/// What a nested cross-validation would cost, and what more repeats of the open study could buy.
void showPlanning(Document& document, QWidget* parent);

} // namespace ncv::ui
