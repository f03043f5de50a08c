#pragma once

#include "core/engine/run_options.h"
#include "ui/common/job.h"

#include <QDialog>

#include <array>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QSpinBox;

namespace ncv::ui {

class DataPreview;
class NumberField;

/// Sets up and runs nested cross-validation on a data table. It outlives each use, so that closing it never has
/// to wait for a run to wind down, and so that the next run starts from the last one's choices.
class RunDialog : public QDialog {
    Q_OBJECT

public:
    explicit RunDialog(QWidget* parent);

    void load(const QString& path, const std::optional<std::string>& sheet = {});
    void reject() override;

signals:
    void completed(const ncv::Study& study);

private:
    QLayout* dataForm();
    QLayout* modelForm();
    void adopt(std::shared_ptr<const DataFile> file);
    void suggestProblem();
    void offerModels();
    RunOptions options() const;
    void describeRun();
    void run();
    void showBusy(bool busy);
    void showError(const QString& message);

    QString path_;
    std::shared_ptr<const DataFile> file_;
    QWidget* inputs_;
    QLabel* heading_;
    QComboBox* sheet_;
    DataPreview* preview_;
    QComboBox* target_;
    QComboBox* problem_;
    QComboBox* group_;
    QCheckBox* dropIncomplete_;
    std::array<QCheckBox*, Keywords<Learner>::words.size()> learners_{};
    QComboBox* metric_;
    QLineEdit* grid_;
    QSpinBox* outerFolds_;
    QSpinBox* innerFolds_;
    QSpinBox* repeats_;
    QSpinBox* seed_;
    NumberField* innerSeed_;
    QLabel* error_;
    QLabel* fits_;
    QProgressBar* progress_;
    QPushButton* run_;
    Job job_{this};
};

} // namespace ncv::ui
