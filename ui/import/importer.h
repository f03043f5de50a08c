#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/import/import_study.h"
#include "ui/common/callout.h"
#include "ui/common/job.h"
#include "ui/document/document.h"
#include "ui/import/review/review_page.h"
#include "ui/import/table_import.h"

#include <QObject>
#include <QString>
#include <QStringList>
#include <QWidget>

#include <optional>
#include <vector>

class QUndoCommand;

namespace ncv::ui {

/// Brings tables from files and from the clipboard into the document, reading them off the window's thread.
class Importer : public QObject {
    Q_OBJECT

public:
    Importer(Document& document, Banner& banner, QWidget* window);

    void importFiles(const QStringList& paths);
    void importText(const QString& text);

    /// Opens the review of the import that gave the study its scores.
    void reviewLast();

signals:
    /// The review that should fill the window, or null once it has ended.
    void reviewChanged(QWidget* review);

    /// The user opened a table of cases, and wants a model run on it.
    void runRequested(const QString& path);
    /// The table holds scores after all.
    void runWithdrawn();

private:
    /// The last import that reached the study.
    struct Adopted {
        TableImport import;
        const QUndoCommand* step = nullptr;
    };

    void start(TableImport import);
    void conclude(const TableImport& import, Result<ImportedStudy> imported);
    /// A button for each choice of the remedy that is a way to read again.
    std::vector<Action> waysToReread(const TableImport& import, const Remedy& remedy);
    Action reviewAction(const TableImport& import);
    void offerRun(const TableImport& import, const Remedy& remedy);
    void review(const TableImport& import);
    void endReview();

    void adopt(const TableImport& import, ImportedStudy imported);
    /// Undoes the same import if nothing has happened since, so that reading it again does not add it twice.
    void withdraw(const TableImport& import);

    Document& document_;
    Banner& banner_;
    QWidget* window_;
    std::optional<Adopted> last_;
    Job* job_ = new Job(this);
    ReviewPage* review_ = nullptr;
};

} // namespace ncv::ui
