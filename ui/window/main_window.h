#pragma once

#include "core/study/study.h"
#include "ui/common/banner.h"
#include "ui/document/document.h"

#include <QAction>
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QKeySequence>
#include <QList>
#include <QMainWindow>
#include <QMenu>
#include <QString>
#include <QStringList>
#include <QWidget>

#include <functional>

class QToolBar;

namespace ncv::ui {

class Exporter;
class FoldPanel;
class Importer;
class ResultsPanel;
class RunDialog;
class StudyFiles;

/// Inputs on the left, results on the right. It only connects its parts.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(QWidget* parent = nullptr);

    Document& document() { return *document_; }
    /// Studies open in windows of their own; tables are imported together.
    void open(const QStringList& paths);
    /// Offers the unsaved work of windows that died.
    void offerRecovery();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void arrange();
    // In menus.cpp.
    void addMenus();
    /// The commands of the File menu that the toolbar repeats.
    struct FileCommands {
        QList<QAction*> ofStudy;
        QList<QAction*> ofReport;
    };
    FileCommands addFileMenu();
    QAction* addEditMenu();
    QAction* addStudyMenu();
    void addHelpMenu();
    /// An action that first takes in what is being typed in a cell.
    QAction* command(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<void()> run);

    static MainWindow* newWindow();
    void openExample(Study (*make)());
    RunDialog& runDialog();
    void runOnData();
    void adoptRun(const Study& study);
    void pasteTable();
    void followIdentity();

    Document* document_;
    Banner* banner_;
    FoldPanel* folds_;
    ResultsPanel* results_;
    StudyFiles* files_;
    Importer* importer_;
    Exporter* exporter_;
    RunDialog* runDialog_ = nullptr;
};

} // namespace ncv::ui
