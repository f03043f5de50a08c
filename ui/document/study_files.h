#pragma once

#include "core/study/study.h"
#include "ui/common/callout.h"
#include "ui/document/document.h"
#include "ui/document/recovery.h"

#include <QObject>
#include <QString>
#include <QWidget>

#include <memory>

namespace ncv::ui {

/// New, Open, Save and Save As, with the questions that keep work from being lost.
class StudyFiles : public QObject {
    Q_OBJECT

public:
    StudyFiles(Document& document, Banner& banner, QWidget* window);

    /// Offers to save unsaved work. False if the user cancels or saving fails.
    bool mayDiscard();
    /// Puts this study in place, with no history, if the old one may go.
    void start(Study study, const QString& name = {});
    static bool holdsStudy(const QString& path);
    void open(const QString& path);
    bool save();
    bool saveAs();
    void recover(const RecoveryFile& file);
    /// For work that took long, and should not wait for the next pause.
    void keepForRecovery() { recovery_->saveNow(); }
    /// The window is closing for good: nothing is left to recover.
    void finish() { recovery_.reset(); }

private:
    /// Asks once whether the file may hold each case's outcome, and drops the predictions if not. False if the user
    /// cancels.
    bool settlePredictions();
    bool write(const QString& path);

    Document& document_;
    Banner& banner_;
    QWidget* window_;
    std::unique_ptr<Recovery> recovery_;
    QString pathWithPredictions_; ///< The file that is known to hold the predictions.
};

} // namespace ncv::ui
