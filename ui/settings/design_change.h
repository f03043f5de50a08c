#pragma once

#include "core/study/fold_labels.h"
#include "ui/document/document.h"

#include <QWidget>

namespace ncv::ui {

/// Gives the current model this many folds and repeats. It asks first where scores would be lost, or where the
/// rows could already be the repeats.
void changeShape(Document& document, Shape wanted, QWidget* parent);

} // namespace ncv::ui
