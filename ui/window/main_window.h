#pragma once

#include "ui/common/callout.h"
#include "ui/document/document.h"
#include "ui/document/study_files.h"
#include "ui/export/exporter.h"
#include "ui/help/examples.h"
#include "ui/import/importer.h"
#include "ui/import/origin_watcher.h"
#include "ui/pages/welcome_page.h"
#include "ui/window/workspace.h"

#include <QAction>
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QKeySequence>
#include <QList>
#include <QMainWindow>
#include <QStackedWidget>
#include <QString>
#include <QStringList>
#include <QWidget>

#include <functional>

class QMenu;
class QToolBar;

namespace ncv::ui {

class PlanPage;

/// The commands above, and under them the study, the review of an import or a run's plan. It only connects its parts.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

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
    /// The commands that the toolbar repeats.
    struct Commands {
        QAction* toggleInputs = nullptr;
        QAction* create = nullptr;
        QAction* open = nullptr;
        QAction* save = nullptr;
        QAction* undo = nullptr;
        QAction* redo = nullptr;
        QAction* paste = nullptr;
        QAction* run = nullptr;
        QAction* preview = nullptr;
        QAction* exportCsv = nullptr;
        QAction* exportPdf = nullptr;
    };

    void arrange();
    void connectParts();

    // In commands.cpp.
    void addMenus();
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addStudyMenu();
    void addHelpMenu();

    /// An action that first takes in what is being typed.
    QAction* command(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<void()> run);

    void addTools();
    void labelTools(bool isNarrow);

    static MainWindow* newWindow();
    void chooseFiles();
    void openExample(const Example& example);
    void takeWay(WelcomePage::Way way);
    void runOnData();
    void planRunOn(const QString& path);
    void showPlan(Plan plan);
    /// Without running it. The user can come back to it.
    void leavePlan();
    void closePlan();
    void adoptRun(Study run);
    void pasteTable();

    /// Null goes back to the study.
    void showReview(QWidget* review);
    void followDocument();
    void followHistory(int index);

    Document* document_ = new Document(this);
    Banner* banner_ = new Banner;
    Workspace* workspace_ = new Workspace(*document_);
    QStackedWidget* pages_ = new QStackedWidget;
    StudyFiles* files_ = new StudyFiles(*document_, *banner_, this);
    Importer* importer_ = new Importer(*document_, *banner_, this);
    OriginWatcher* origins_ = new OriginWatcher(*document_, *banner_, this);
    Exporter* exporter_ = new Exporter(*document_, *banner_, this);
    PlanPage* plan_ = nullptr;
    std::optional<Plan> leftPlan_;

    Commands commands_;
    QToolBar* tools_ = nullptr;
    QList<QMenu*> menusOfStudy_; ///< Out of reach during a review.
    int historyIndex_ = 0;
};

} // namespace ncv::ui
