#pragma once

#include "core/study/fold_labels.h"
#include "ui/document/document.h"

#include <QWidget>

#include <cstddef>

namespace ncv::ui {

/// Gives the current model this many folds and repeats. It asks first where scores would be lost, or where the
/// rows could already be the repeats.
void changeShape(Document& document, Shape wanted, QWidget* parent);

/// Takes the current model's rows, in order, as that many repeats.
void takeAsRepeats(Document& document, std::size_t repeats);

} // namespace ncv::ui
