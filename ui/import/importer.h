#pragma once

#include "ui/common/banner.h"
#include "ui/document/document.h"
#include "ui/import/import_dialog.h"

namespace ncv::ui {

/// Brings tables from files and from the clipboard into the document, reading them off the window's thread.
class Importer : public QObject {
    Q_OBJECT

public:
    Importer(Document& document, Banner& banner, QWidget* window);

    void importFiles(const QStringList& paths);
    void importText(const QString& text);

signals:
    /// The user opened a table of cases, and wants a model run on it.
    void runRequested(const QString& path);

private:
    struct Import {
        QString path; ///< Of a file that was opened alone.
        QString name; ///< The file's; empty for the clipboard.
        SharedTables tables;
        ReadOptions options;
    };
    /// What could be done about a refusal.
    enum class Remedy { None, MarkCells, RunOnData };
    using Load = std::function<std::vector<Source>()>;

    static Remedy remedyFor(const Import& refused);
    void start(Import import, Load load = {});
    void conclude(const Import& import, Result<Reading> reading, Remedy remedy);
    void offerRun(const Import& import);
    void review(Import import);
    void adopt(const Import& import, Reading reading);
    std::optional<bool> asksToAdd(std::size_t models);
    /// Takes the import back if nothing has happened since, so that reading it again does not add it twice.
    void withdraw();

    Document& document_;
    Banner& banner_;
    QWidget* window_;
    const QUndoCommand* lastImport_ = nullptr;
    std::weak_ptr<const std::vector<SourceTables>> lastTables_;
    Job* job_;
};

} // namespace ncv::ui
