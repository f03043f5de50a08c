#include "ui/window/main_window.h"

#include "ui/common/qt_text.h"
#include "ui/folds/fold_panel.h"
#include "ui/help/planning_dialog.h"
#include "ui/help/primer_dialog.h"
#include "ui/help/snippets_dialog.h"
#include "ui/import/importer.h"
#include "ui/results/results_panel.h"
#include "ui/run/run_dialog.h"
#include "ui/settings/settings_panel.h"
#include "ui/window/examples.h"
#include "ui/window/exporter.h"
#include "ui/window/file_dialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>
#include <QToolBar>
#include <QVBoxLayout>

namespace ncv::ui {

void describeApplication() {
    QApplication::setOrganizationName("ncv");
    QApplication::setApplicationName("ncv");
    QApplication::setApplicationDisplayName("Nested CV Calculator");
}

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent),
      document_(new Document(this)),
      banner_(new Banner),
      folds_(new FoldPanel(*document_)),
      results_(new ResultsPanel(*document_)),
      importer_(new Importer(*document_, *banner_, this)),
      exporter_(new Exporter(*document_, *banner_, this)) {
    arrange();
    addMenus();
    setAcceptDrops(true);
    connect(document_, &Document::changed, this, &MainWindow::followName);
    connect(folds_->table(), &FoldView::tablePasted, importer_, &Importer::importText);
    connect(results_, &ResultsPanel::foldClicked, folds_->table(), &FoldView::showFold);
    connect(results_, &ResultsPanel::pasteRequested, this, &MainWindow::pasteTable);
    connect(results_, &ResultsPanel::exampleRequested, this, [this] { openExample(workedExample); });
    followName();
    folds_->table()->setFocus();
}

void MainWindow::arrange() {
    auto* inputs = new QWidget;
    auto* inputColumn = new QVBoxLayout(inputs);
    inputColumn->setContentsMargins(0, 2, 4, 0);
    inputColumn->setSpacing(10);
    inputColumn->addWidget(new SettingsPanel(*document_));
    inputColumn->addWidget(folds_, 1);

    auto* splitter = new QSplitter;
    splitter->addWidget(inputs);
    splitter->addWidget(results_);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({4700, 5300});
    splitter->setContentsMargins(10, 8, 10, 10);

    auto* central = new QWidget;
    auto* column = new QVBoxLayout(central);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(banner_);
    column->addWidget(splitter, 1);
    setCentralWidget(central);
    resize(QSize(1280, 800).boundedTo(screen()->availableSize() - QSize(0, 30)));
}

QAction* MainWindow::command(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<void()> run) {
    return menu->addAction(text, keys, this, [this, run = std::move(run)] {
        folds_->table()->finishTyping();
        run();
    });
}

void MainWindow::addMenus() {
    QMenu* file = menuBar()->addMenu("&File");
    QAction* fresh = command(file, "&New", QKeySequence::New, [this] { document_->replace("New", blankStudy(), {}); });
    QAction* openFile =
        command(file, "&Open…", QKeySequence::Open, [this] { open(chooseFilesToOpen(this, "Open", "All files (*)")); });
    file->addSeparator();
    QAction* pdf = command(file, "Export &PDF…", Qt::CTRL | Qt::Key_E, [this] { exporter_->exportAs(Format::Pdf); });
    QAction* csv =
        command(file, "Export &CSV…", Qt::CTRL | Qt::SHIFT | Qt::Key_E, [this] { exporter_->exportAs(Format::Csv); });
    file->addSeparator();
    command(file, "&Quit", Qt::CTRL | Qt::Key_Q, [this] { close(); });

    QMenu* edit = menuBar()->addMenu("&Edit");
    QAction* undo = document_->history().createUndoAction(this, "&Undo");
    QAction* redo = document_->history().createRedoAction(this, "&Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addActions({undo, redo});
    edit->addSeparator();
    edit->addActions(folds_->table()->actions());
    edit->addSeparator();
    QAction* paste = command(edit, "Paste ta&ble", Qt::CTRL | Qt::SHIFT | Qt::Key_V, [this] { pasteTable(); });

    QMenu* study = menuBar()->addMenu("&Study");
    study->addActions(folds_->series()->actions());
    study->addSeparator();
    QAction* run = command(study, "R&un on data…", Qt::CTRL | Qt::Key_R, [this] { runOnData(); });
    command(study, "P&lan a run…", {}, [this] { showPlanning(*document_, this); });

    QMenu* help = menuBar()->addMenu("&Help");
    command(help, "&How nested CV works", QKeySequence::HelpContents, [this] { showPrimer(this); });
    QMenu* examples = help->addMenu("&Examples");
    command(examples, "&Worked example", {}, [this] { openExample(workedExample); });
    command(examples, "&Diabetes: ridge, lasso and least squares", {}, [this] { openExample(diabetesExample); });
    command(examples, "&Breast cancer: logistic regression", {}, [this] { openExample(breastCancerExample); });

    command(help, "&Get scores from Python or R", {}, [this] { showSnippets(this); });

    QToolBar* tools = addToolBar("Commands");
    tools->setMovable(false);
    tools->toggleViewAction()->setVisible(false);
    for (const QList<QAction*>& group :
         {QList{fresh, openFile}, QList{paste, folds_->series()->addModelAction()}, QList{run}, QList{pdf, csv}}) {
        if (!tools->actions().isEmpty()) {
            tools->addSeparator();
        }
        tools->addActions(group);
    }
}

void MainWindow::open(const QStringList& paths) {
    if (!paths.isEmpty()) {
        importer_->importFiles(paths);
    }
}

void MainWindow::openExample(Study (*make)()) {
    banner_->hide();
    const Study study = make();
    document_->replace("Open example", study, qs(study.settings.title));
}

void MainWindow::runOnData() {
    const QStringList paths =
        chooseFilesToOpen(this, "Choose a data table", "Data tables (*.csv *.tsv *.txt *.xlsx);;All files (*)");
    if (paths.isEmpty()) {
        return;
    }
    if (!runDialog_) {
        runDialog_ = new RunDialog(this);
        connect(runDialog_, &RunDialog::completed, this, [this](const Study& study) {
            banner_->hide();
            document_->replace("Run on data", study, qs(study.run->dataFile));
        });
    }
    runDialog_->load(paths.front());
    runDialog_->open();
}

void MainWindow::pasteTable() {
    importer_->importText(QApplication::clipboard()->text());
}

void MainWindow::followName() {
    setWindowTitle(document_->name().isEmpty() ? "Untitled" : document_->name());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasUrls() || event->mimeData()->hasText());
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that a question does not hold up the program from which the drag came.
    QMetaObject::invokeMethod(
        this,
        [this, paths, text = event->mimeData()->text()] {
            paths.isEmpty() ? importer_->importText(text) : open(paths);
        },
        Qt::QueuedConnection);
}

} // namespace ncv::ui
