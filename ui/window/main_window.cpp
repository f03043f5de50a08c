#include "ui/window/main_window.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/unicode.h"
#include "ui/common/dialogs.h"
#include "ui/common/qt_text.h"
#include "ui/document/preferences.h"
#include "ui/document/recovery.h"
#include "ui/document/study_files.h"
#include "ui/export/exporter.h"
#include "ui/folds/fold_panel.h"
#include "ui/folds/fold_view.h"
#include "ui/help/examples.h"
#include "ui/import/importer.h"
#include "ui/import/table_import.h"
#include "ui/pages/results_panel.h"
#include "ui/run/run_dialog.h"
#include "ui/settings/settings_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QLocale>
#include <QMetaObject>
#include <QMimeData>
#include <QScreen>
#include <QSize>
#include <QSplitter>
#include <QUndoStack>
#include <QUrl>
#include <QVBoxLayout>
#include <Qt>

#include <string>
#include <utility>

namespace ncv::ui {

namespace {

QString nameOfWork(const RecoveryFile& file) {
    constexpr std::size_t longestTitle = 80;
    if (!file.identity().name.isEmpty()) {
        return file.identity().name;
    }
    const std::string& title = file.study().settings.title;
    return title.empty() ? MainWindow::tr("an untitled study") : qs(shortened(title, longestTitle));
}

} // namespace

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent),
      document_(new Document(this)),
      banner_(new Banner),
      folds_(new FoldPanel(*document_)),
      results_(new ResultsPanel(*document_)),
      files_(new StudyFiles(*document_, *banner_, this)),
      importer_(new Importer(*document_, *banner_, this)),
      exporter_(new Exporter(*document_, *banner_, this)) {
    arrange();
    addMenus();
    setAcceptDrops(true);
    connect(document_, &Document::changed, this, &MainWindow::followIdentity);
    connect(&document_->history(), &QUndoStack::cleanChanged, banner_,
            [this](bool clean) { setWindowModified(!clean); });
    connect(folds_->table(), &FoldView::tablePasted, this, &MainWindow::pasteTable);
    connect(results_, &ResultsPanel::foldClicked, folds_->table(), &FoldView::showFold);
    connect(importer_, &Importer::runRequested, this, [this](const QString& path) {
        runDialog().load(path);
        runDialog().open();
    });
    connect(results_, &ResultsPanel::runRequested, this, &MainWindow::runOnData);
    connect(results_, &ResultsPanel::pasteRequested, this, &MainWindow::pasteTable);
    connect(results_, &ResultsPanel::exampleRequested, this, [this] { openExample(workedExample); });

    document_->reset(preferredBlankStudy(), {});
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
    splitter->setSizes({4600, 5400});
    splitter->setContentsMargins(10, 8, 10, 10);

    // The banner lies at the bottom, so that its coming and going moves no control under the pointer.
    auto* central = new QWidget;
    auto* column = new QVBoxLayout(central);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(splitter, 1);
    column->addWidget(banner_);
    setCentralWidget(central);
    if (!restoreGeometry(lastGeometry())) {
        resize(QSize(1280, 840).boundedTo(screen()->availableSize() - QSize(0, 30)));
    }
}

MainWindow* MainWindow::newWindow() {
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return window;
}

void MainWindow::open(const QStringList& paths) {
    QStringList tables;
    bool isFirst = true;
    for (const QString& path : paths) {
        if (!StudyFiles::holdsStudy(path)) {
            tables << path;
            continue;
        }
        MainWindow* window = std::exchange(isFirst, false) ? this : newWindow();
        window->files_->open(path);
    }
    if (!tables.isEmpty()) {
        importer_->importFiles(tables);
    }
}

void MainWindow::offerRecovery() {
    enum Answer { Recover, Discard };
    for (const RecoveryFile& file : RecoveryFile::findAll()) {
        const QString detail =
            tr("The program ended unexpectedly. The work is from %1. Cancel keeps it for the next start.")
                .arg(QLocale().toString(file.time(), QLocale::ShortFormat));
        const auto answer = ask(this, tr("Recover the unsaved work on %1?").arg(nameOfWork(file)), detail,
                                {tr("&Recover"), tr("&Discard")});
        if (answer == Recover) {
            const bool isUnused = !document_->isModified() && document_->identity().name.isEmpty();
            MainWindow* window = isUnused ? this : newWindow();
            window->files_->recover(file);
        } else if (answer == Discard) {
            file.discard();
        }
    }
}

void MainWindow::openExample(Study (*make)()) {
    const Study study = make();
    files_->start(study, qs(study.settings.title));
}

RunDialog& MainWindow::runDialog() {
    if (!runDialog_) {
        runDialog_ = new RunDialog(this);
        connect(runDialog_, &RunDialog::completed, this, &MainWindow::adoptRun);
    }
    return *runDialog_;
}

/// While the study is that of the last run, the dialog opens as it was left, to change something and run again.
void MainWindow::runOnData() {
    RunDialog& dialog = runDialog();
    const auto& run = document_->study().run;
    if (run && QFileInfo(dialog.path()).fileName() == qs(run->dataFile)) {
        dialog.reload();
    } else if (!dialog.chooseTable()) {
        return;
    }
    dialog.open();
}

void MainWindow::adoptRun(const Study& study) {
    const bool replaces = hasData(document_->study());
    document_->replace(tr("Run on data"), study, {}, Identity{qs(study.run->dataFile)});
    constexpr int mostNotes = 3; // The Run page has them all.
    QStringList remarks;
    for (const Diagnostic& note : study.run->notes) {
        if (note.code != codes::gridEdge && remarks.size() < mostNotes) {
            remarks << qs(note.message());
        }
    }
    if (replaces) {
        remarks << tr("The run’s results have replaced the study. Undo brings it back.");
    }
    if (remarks.isEmpty()) {
        banner_->hide();
    } else {
        banner_->inform(remarks.join(' '));
    }
}

void MainWindow::pasteTable() {
    const QMimeData* data = QApplication::clipboard()->mimeData();
    importer_->importText(data ? tableTextOf(*data) : QString());
}

void MainWindow::followIdentity() {
    const QString& name = document_->identity().name;
    setWindowTitle((name.isEmpty() ? tr("Untitled") : QString(name).replace("[*]", "[*][*]")) + "[*]");
    setWindowModified(document_->isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    folds_->table()->finishTyping();
    event->setAccepted(files_->mayDiscard());
    if (event->isAccepted()) {
        files_->finish();
        rememberGeometry(saveGeometry());
    }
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
        [this, paths, text = tableTextOf(*event->mimeData())] {
            if (paths.isEmpty()) {
                importer_->importText(text);
            } else {
                open(paths);
            }
        },
        Qt::QueuedConnection);
}

} // namespace ncv::ui
