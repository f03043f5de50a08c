#pragma once

#include "core/learn/data/data_file.h"

#include <QTreeWidget>
#include <QWidget>

#include <optional>
#include <string>
#include <vector>

namespace ncv::ui {

/// A line for each column of a data table, with its kind and first values, and a tick for using it.
class DataPreview : public QTreeWidget {
    Q_OBJECT

public:
    explicit DataPreview(QWidget* parent = nullptr);

    enum class Ticks {
        Guess, ///< Identifiers and dates start without their tick.
        Keep   ///< For a file with the same columns as the last.
    };

    void setFile(const DataFile& file, Ticks ticks);
    void leaveOut(const std::string& column);
    void leaveOutOnly(const std::vector<std::string>& columns);
    /// The target and the group are no predictors, whatever their ticks.
    void setRoles(int target, std::optional<int> group);
    std::vector<std::string> leftOut() const;

private:
    std::vector<DataColumn> columns_;
    std::vector<bool> ticked_; ///< A column's tick outlasts its time as the target.
};

} // namespace ncv::ui
