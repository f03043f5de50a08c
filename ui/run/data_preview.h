#pragma once

#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/stats/folds/baseline.h"
#include "core/study/run_record.h"

#include <QString>
#include <QTreeWidget>
#include <QWidget>

#include <map>
#include <string>
#include <vector>

namespace ncv::ui {

/// A line for each column of a data table, with its role, type, missing count and first values. A tick makes it
/// predict.
class DataPreview : public QTreeWidget {
    Q_OBJECT

public:
    explicit DataPreview(QWidget* parent = nullptr);

    enum class Ticks {
        Guess, ///< Identifiers, dates and the like start without their tick.
        Keep   ///< For a file with the same columns as the last.
    };
    void setFile(const DataFile& file, Ticks ticks);

    void setPredicting(const std::string& column, bool predicts);
    void takeChoicesOf(const RunRecord& run);

    /// By column, the name of its role, such as the target's. Those are no predictors, whatever their ticks.
    void setRoles(std::map<int, QString> roles);

    /// Names the columns whose ticks differ from what a run would do unasked.
    void addTo(EncodingOptions& options) const;

signals:
    void changed();

private:
    struct ColumnState {
        std::string name;
        bool isUnsuitable = false;
        bool isTicked = false; ///< It outlasts the column's time as the target.
    };

    void showRoles();

    std::vector<ColumnState> columns_;
    std::map<int, QString> roles_;
};

} // namespace ncv::ui
