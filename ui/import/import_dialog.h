#pragma once

#include "core/read/reading.h"
#include "ui/common/job.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QTableWidget;

namespace ncv::ui {

using SharedTables = std::shared_ptr<const std::vector<SourceTables>>;

/// Shows how a table is read, and lets the user set each column's role, the sheet, the orientation and the
/// decimal mark. With several files it shows the first; the choices hold for all.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(SharedTables tables, ReadOptions options, QWidget* parent);

    const ReadOptions& options() const { return options_; }
    /// Present once the dialog was accepted.
    std::optional<Reading> takeReading() { return std::move(reading_); }

private:
    void connectChoices();
    void reread();
    void showTable(const Interpretation& table);
    void showOutcome(Result<Reading> reading);
    void chooseRole(int column, Role role);

    SharedTables tables_;
    ReadOptions options_;
    std::optional<Reading> reading_;
    QComboBox* sheet_;
    QComboBox* orientation_;
    QComboBox* mark_;
    QCheckBox* asMetrics_;
    QTableWidget* preview_;
    QLabel* summary_;
    QLabel* trouble_;
    QPushButton* import_;
    Job job_{this};
};

} // namespace ncv::ui
