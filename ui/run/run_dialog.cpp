#include "ui/run/run_dialog.h"

#include "core/base/cancellation.h"
#include "core/base/limits.h"
#include "core/engine/nested_cv.h"
#include "ui/common/dialogs.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"
#include "ui/run/run_form.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFile>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QVBoxLayout>

#include <algorithm>

namespace ncv::ui {
namespace {

constexpr int progressSteps = 1000;

} // namespace

RunDialog::RunDialog(QWidget* parent)
    : QDialog(parent),
      heading_(wrappingLabel()),
      sheet_(new QComboBox),
      another_(new QPushButton("&Another table…")),
      form_(new RunForm),
      error_(wrappingLabel({}, Tone::Error)),
      fits_(plainLabel()),
      progress_(new QProgressBar) {
    setWindowTitle("Run on data");
    setModal(true);
    heading_->setFont(scaled(font(), 1.05, QFont::Bold));
    sheet_->setAccessibleName("Sheet");
    sheet_->hide();
    error_->setObjectName("error");
    fits_->setObjectName("fits");
    progress_->setAccessibleName("Progress");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    run_ = buttons->addButton("&Run", QDialogButtonBox::AcceptRole);

    auto* top = new QHBoxLayout;
    top->addWidget(heading_, 1);
    top->addWidget(sheet_);
    top->addWidget(another_);
    another_->setAutoDefault(false);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(fits_);
    bottom->addWidget(progress_, 1);
    bottom->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(form_, 1);
    column->addWidget(error_);
    column->addStretch();
    column->addLayout(bottom);
    resize(880, 620);

    connect(buttons, &QDialogButtonBox::accepted, this, &RunDialog::run);
    connect(buttons, &QDialogButtonBox::rejected, this, &RunDialog::reject);
    connect(sheet_, &QComboBox::textActivated, this, [this](const QString& name) { load(path_, name.toStdString()); });
    connect(another_, &QPushButton::clicked, this, &RunDialog::chooseTable);
    connect(form_, &RunForm::changed, this, &RunDialog::describeRun);
    connect(&job_, &Job::runningChanged, this, &RunDialog::showBusy);
    connect(&job_, &Job::failed, this, &RunDialog::showError);
}

bool RunDialog::chooseTable() {
    const QStringList paths = chooseFilesToOpen(isVisible() ? this : parentWidget(), "Choose a data table",
                                                "Data tables (*.csv *.tsv *.txt *.xlsx);;All files (*)");
    if (!paths.isEmpty()) {
        load(paths.front());
    }
    return !paths.isEmpty();
}

void RunDialog::reload() {
    load(path_, chosenSheet_);
}

void RunDialog::load(const QString& path, const std::optional<std::string>& sheet) {
    path_ = path;
    file_.reset();
    chosenSheet_ = sheet;
    form_->setEnabled(false);
    fits_->clear();
    heading_->setText("Reading " + QFileInfo(path).fileName() + "…");
    showError({});
    progress_->setRange(0, 0);
    job_.start(
        [path, sheet](const std::stop_token& stop) {
            const CancellationScope scope(stop);
            return attempt([&] {
                return orRefuse(DataFile::open(
                    orRefuse(loadFile(QFile::encodeName(path).toStdString(), limits::dataBytes)), sheet));
            });
        },
        [this](Result<DataFile> file) {
            heading_->setText(QFileInfo(path_).fileName());
            form_->setVisible(static_cast<bool>(file));
            file ? adopt(std::make_shared<DataFile>(std::move(*file))) : showError(qs(file.error().message));
        });
}

void RunDialog::adopt(std::shared_ptr<const DataFile> file) {
    file_ = std::move(file);
    heading_->setText(heading_->text() + qs(cat(": about ", counted(file_->rowEstimate() - 1, "row"), ", ",
                                                counted(file_->columns().size(), "column"))));
    sheet_->clear();
    std::ranges::for_each(file_->sheets(), [&](const std::string& name) { sheet_->addItem(qs(name)); });
    sheet_->setCurrentText(qs(file_->sheet()));
    sheet_->setVisible(sheet_->count() > 1);
    showBusy(false);
    form_->setFile(*file_);
    form_->setFocus();
}

void RunDialog::describeRun() {
    const auto obstacle = form_->obstacle();
    showError(qs(obstacle.value_or("")));
    fits_->setText(obstacle ? QString() : qs(counted(fitsFor(form_->options()), "model fit")));
    run_->setEnabled(!obstacle);
    run_->setDefault(true);
}

void RunDialog::run() {
    showError({});
    progress_->setRange(0, progressSteps);
    progress_->setValue(0);
    job_.start(
        [file = file_, chosen = form_->options(), bar = progress_](const std::stop_token& stop) {
            const auto onProgress = [&](double share) {
                QMetaObject::invokeMethod(
                    bar,
                    [bar, stop, share] {
                        bar->setValue(std::max(bar->value(),
                                               stop.stop_requested() ? 0 : static_cast<int>(share * progressSteps)));
                    },
                    Qt::QueuedConnection);
            };
            return runNestedCv(*file, chosen, {stop, onProgress});
        },
        [this](const Result<Study>& study) {
            if (study) {
                accept();
                emit completed(*study);
            } else {
                static const QRegularExpression option(R"( \(--[a-z-]+\)| with --ignore ".*")");
                showError(qs(study.error().message).remove(option).remove(path_ + ": "));
            }
        });
}

/// During a run, Cancel only stops the run.
void RunDialog::reject() {
    const bool stays = job_.isRunning() && file_;
    job_.cancel();
    if (!stays) {
        QDialog::reject();
    }
}

void RunDialog::showBusy(bool busy) {
    sheet_->setEnabled(!busy); // Another sheet may hold the table that this one lacks.
    another_->setEnabled(!busy);
    form_->setEnabled(!busy && file_);
    run_->setEnabled(!busy && file_);
    run_->setDefault(true);
    progress_->setVisible(busy);
}

void RunDialog::showError(const QString& message) {
    error_->setText(message);
    error_->setVisible(!message.isEmpty());
}

} // namespace ncv::ui
