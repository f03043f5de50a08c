#pragma once

#include "ui/common/labels.h"
#include "ui/common/layouts.h"

#include <QString>

class QLabel;

namespace ncv::ui {

/// What heads a chart, a table or a list: a title, a few quiet words, and buttons at the far end.
class HeadingRow : public QWidget {
public:
    explicit HeadingRow(const QString& title = {});

    void setTexts(const QString& title, const QString& gist);

    /// Right after the title.
    void addControl(QWidget* control) { row_->insertWidget(1, control); }
    void addAtEnd(QWidget* widget) { row_->addWidget(widget); }

private:
    QLabel* title_;
    QLabel* gist_ = captionLabel();
    QHBoxLayout* row_ = rowOf({title_, stretched(gist_)});
};

} // namespace ncv::ui
