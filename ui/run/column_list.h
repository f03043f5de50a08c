#pragma once

#include "ui/run/column_model.h"
#include "ui/run/plan_draft.h"

#include <QSortFilterProxyModel>
#include <QTableView>
#include <QWidget>

#include <cstddef>
#include <functional>
#include <vector>

class QMenu;

namespace ncv::ui {

/// The table's columns, to be searched and selected, and given roles and types.
class ColumnList : public QWidget {
    Q_OBJECT

public:
    explicit ColumnList(PlanDraft& draft);

    /// By their indices in the table.
    std::vector<std::size_t> selectedColumns() const;

private:
    void setUpView();
    void fillRoles(QMenu& menu);
    void fillTypes(QMenu& menu);
    /// One edit, in which `change` gets the name of each selected column.
    void editSelected(const std::function<void(Plan&, const std::string&)>& change);
    void askForMissingCodes();
    void askForMerge(const DataColumn& column);
    void openMenuAt(const QModelIndex& index);

    PlanDraft& draft_;
    ColumnModel* model_;
    QSortFilterProxyModel* shown_ = new QSortFilterProxyModel(this);
    QTableView* view_ = new QTableView;
    QMenu* roles_;
    QMenu* types_;
};

} // namespace ncv::ui
