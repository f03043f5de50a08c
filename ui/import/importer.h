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

private:
    struct Import {
        QString name; ///< The file's; empty for the clipboard.
        SharedTables tables;
        ReadOptions options;
    };
    using Load = std::function<std::vector<Source>()>;

    void start(Import import, Load load = {});
    void conclude(const Import& import, Result<Reading> reading, bool hasOnlyInvalidCells);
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
