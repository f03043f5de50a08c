#pragma once

#include "ui/run/column_model.h"
#include "ui/run/plan_draft.h"

#include <QWidget>

#include <cstddef>
#include <vector>

class QLabel;
class QMenu;
class QSortFilterProxyModel;
class QTableView;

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
    void fillRoles();
    void fillTypes();
    void askForMissingCodes();
    void askForMerge(const DataColumn& column);
    void openMenuAt(const QModelIndex& index);

    PlanDraft& draft_;
    ColumnModel* model_;
    QSortFilterProxyModel* shown_;
    QTableView* view_;
    QMenu* roles_;
    QMenu* types_;
};

} // namespace ncv::ui
