#pragma once

#include "ui/document/document.h"
#include "ui/folds/fold_view.h"
#include "ui/folds/series_bar.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace ncv::ui {

/// The models' tabs, the fold table, and under it the first thing that is wrong in the study.
class FoldPanel : public QWidget {
    Q_OBJECT

public:
    explicit FoldPanel(Document& document, QWidget* parent = nullptr);

    FoldView* table() const { return table_; }
    SeriesBar* series() const { return series_; }

private:
    void follow();
    void goToProblem();

    Document& document_;
    SeriesBar* series_;
    FoldView* table_;
    QLabel* problem_;
    QPushButton* goTo_;
};

} // namespace ncv::ui
