#pragma once

#include "core/report/report.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/pages/blocks/heading_row.h"
#include "ui/pages/blocks/table_view.h"
#include "ui/theme/tokens.h"

#include <functional>

class QLabel;

namespace ncv::ui {

/// A table under its heading, with its footnote and a button that copies it.
class TableCard : public QWidget {
    Q_OBJECT
public:
    explicit TableCard(TableView::BoldCells boldCells = TableView::BoldCells::Plain);

    void setTable(Table table);

    /// For a table that shows only a part of what is copied.
    void copyWith(std::function<Table()> make);

    void addBesideFootnote(QWidget* widget);

private:
    Table copied() const;

    HeadingRow* heading_ = new HeadingRow;
    TableView* view_;
    QLabel* footnote_ = captionLabel();
    QHBoxLayout* foot_ = rowOf({stretched(footnote_)}, space::tight);
    std::function<Table()> makeCopied_;
};

} // namespace ncv::ui
