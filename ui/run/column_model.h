#pragma once

#include "core/learn/plan_editing.h"
#include "ui/run/plan_draft.h"

#include <QAbstractTableModel>

#include <cstddef>
#include <map>
#include <vector>

namespace ncv::ui {

QString titleOf(ColumnRole role);

/// How the values of a column are spread: the heights of its bars, or the shares of its categories.
struct Distribution {
    std::vector<double> parts;
    bool isOfCategories = false;
};

/// A row for each column of the draft's table. Nothing is worked out until it is shown, so 20,000 are quick.
class ColumnModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Part { Name, Role, Type, Spread, Missing, FirstValues, Parts };

    ColumnModel(PlanDraft& draft, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : Parts; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    ColumnRole roleAt(int row) const;
    bool isSubgroup(int row) const;
    const Distribution& distributionAt(int row) const;

private:
    void follow();
    const DataColumn& columnAt(int row) const { return draft_.file()->columns()[static_cast<std::size_t>(row)]; }
    QString textOf(const QModelIndex& index) const;

    PlanDraft& draft_;
    int rows_ = 0;
    mutable std::map<int, Distribution> distributions_;
};

} // namespace ncv::ui
