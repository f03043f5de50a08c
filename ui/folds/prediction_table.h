#pragma once

#include "ui/document/document.h"
#include "ui/folds/cell_grid.h"

namespace ncv::ui {

/// The shown model's out-of-fold rows, which cannot be edited.
class PredictionTable : public CellGrid {
    Q_OBJECT
public:
    explicit PredictionTable(Document& document);
};

} // namespace ncv::ui
