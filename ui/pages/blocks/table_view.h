#pragma once

#include "core/report/report.h"

#include <QResizeEvent>
#include <QTableView>
#include <QWidget>

#include <vector>

namespace ncv::ui {

/// A report's table on screen: as tall as its rows up to a limit, with text that wraps instead of being cut.
class TableView : public QTableView {
    Q_OBJECT

public:
    explicit TableView(QWidget* parent = nullptr);

    void setTable(Table table);
    const Table& table() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Cells;

    std::vector<int> naturalWidths() const;
    /// Narrows columns of text until all fit the viewport, or none can give more.
    void narrowTextColumns(std::vector<int>& widths) const;
    int spareWidth(const std::vector<int>& widths) const;
    void fit();

    Cells* cells_;
};

} // namespace ncv::ui
