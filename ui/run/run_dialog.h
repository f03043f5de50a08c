#pragma once

#include "core/engine/data/data_file.h"
#include "ui/common/job.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;

namespace ncv::ui {

class RunForm;

/// Sets up and runs nested cross-validation on a data table. It outlives each use, so that closing it never has
/// to wait for a run to wind down, and so that the next run starts from the last one's choices.
class RunDialog : public QDialog {
    Q_OBJECT

public:
    explicit RunDialog(QWidget* parent);

    void load(const QString& path, const std::optional<std::string>& sheet = {});
    /// Reads the last table again, since it may have been corrected.
    void reload();
    /// False if the user picks none.
    bool chooseTable();
    const QString& path() const { return path_; }
    void reject() override;

signals:
    void completed(const ncv::Study& study);

private:
    void adopt(std::shared_ptr<const DataFile> file);
    void describeRun();
    void run();
    void showBusy(bool busy);
    void showError(const QString& message);

    QString path_;
    std::optional<std::string> chosenSheet_;
    std::shared_ptr<const DataFile> file_;
    QLabel* heading_;
    QComboBox* sheet_;
    QPushButton* another_;
    RunForm* form_;
    QLabel* error_;
    QLabel* fits_;
    QProgressBar* progress_;
    QPushButton* run_;
    Job job_{this};
};

} // namespace ncv::ui
