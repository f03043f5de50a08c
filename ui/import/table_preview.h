#pragma once

#include "core/base/place.h"
#include "core/import/choose/choose_table.h"
#include "core/import/read_options.h"

#include <QTableWidget>
#include <QWidget>

#include <string>

namespace ncv::ui {

/// Some rows of a table as the reader sees it, under a row in which each column's role can be chosen.
class TablePreview : public QTableWidget {
    Q_OBJECT

public:
    explicit TablePreview(QWidget* parent = nullptr);

    /// The cells at `marked` are highlighted, and are among the rows shown.
    void setTable(const Interpretation& table, const Place& marked);

signals:
    void roleChosen(int column, ncv::Role role);

private:
    void showRole(int column, const std::string& label, Role role);
};

} // namespace ncv::ui
