#pragma once

#include "core/report/report.h"
#include "ui/pages/blocks/table_cells.h"

#include <QResizeEvent>
#include <QTableView>

#include <vector>

namespace ncv::ui {

/// A report's table on screen: as wide as its place, and as tall as its rows up to a limit.
class TableView : public QTableView {
    Q_OBJECT
public:
    enum class BoldCells { Plain, Shaded };

    explicit TableView(BoldCells boldCells);

    void setTable(Table table);
    const Table& table() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Cells;

    std::vector<int> columnWidths(int room) const;
    void fit();

    Cells* cells_;
    std::vector<ColumnNeeds> needs_;
};

} // namespace ncv::ui
