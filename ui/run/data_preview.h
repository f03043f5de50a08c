#pragma once

#include "core/engine/data/data_file.h"

#include <QTreeWidget>

namespace ncv::ui {

/// A line for each column of a data table, with its kind and first values, and a tick for using it.
class DataPreview : public QTreeWidget {
    Q_OBJECT

public:
    explicit DataPreview(QWidget* parent = nullptr);

    /// Columns that look like identifiers start without their tick.
    void setFile(const DataFile& file);
    /// The target and the group are no predictors, whatever their ticks.
    void setRoles(int target, std::optional<int> group);
    std::vector<std::string> leftOut() const;

private:
    std::vector<DataColumn> columns_;
};

} // namespace ncv::ui
