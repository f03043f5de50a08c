#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/data_file.h"
#include "core/learn/time_left.h"
#include "core/study/study.h"
#include "ui/common/action_row.h"
#include "ui/common/callout.h"
#include "ui/common/encoding_box.h"
#include "ui/common/job.h"

#include <QDateTime>
#include <QDialog>
#include <QString>
#include <QTimer>
#include <QWidget>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

class QCheckBox;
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

    void load(const QString& path, const DataFileOptions& options = {});
    /// If the next table is the one that this study was run on, the form starts from that run's choices.
    void startFrom(const Study& study);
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
    void showProgress();
    void showError(const QString& message, const std::vector<Action>& actions = {});
    void showRefusal(Diagnostic refusal);
    /// Empty if the dialog has no way to make the choice.
    std::function<void()> handlerOf(const Choice& choice);

    QString path_;
    QDateTime savedAt_; ///< Of the file, when it was read.
    bool tellsOfRereading_ = false;
    DataFileOptions fileOptions_;
    std::optional<Study> earlier_;
    std::shared_ptr<const DataFile> file_;
    QLabel* heading_;
    QComboBox* sheet_;
    EncodingBox* encoding_;
    QCheckBox* header_;
    QPushButton* another_;
    RunForm* form_;
    Callout* error_;
    QLabel* fits_;
    QProgressBar* progress_;
    QPushButton* run_;
    TimeLeft timeLeft_;
    QTimer clock_;
    Job job_{this};
};

} // namespace ncv::ui
