#pragma once

#include "core/engine/data/data_file.h"

#include <QTreeWidget>

namespace ncv::ui {

/// A line for each column of a data table, with its kind and first values, and a tick for using it.
class DataPreview : public QTreeWidget {
    Q_OBJECT

public:
    explicit DataPreview(QWidget* parent = nullptr);

    /// Identifiers and dates start without their tick. `keepsTicks` needs the same columns as before.
    void setFile(const DataFile& file, bool keepsTicks);
    /// The target and the group are no predictors, whatever their ticks.
    void setRoles(int target, std::optional<int> group);
    std::vector<std::string> leftOut() const;

private:
    std::vector<DataColumn> columns_;
    std::vector<bool> ticked_; ///< A column's tick outlasts its time as the target.
};

} // namespace ncv::ui
