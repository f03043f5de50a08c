#pragma once

#include "ui/document/document.h"

#include <QTableView>

namespace ncv::ui {

/// The shown model's out-of-fold rows, which cannot be edited.
class PredictionTable : public QTableView {
    Q_OBJECT
public:
    explicit PredictionTable(Document& document);
};

} // namespace ncv::ui
