#include "ui/window/main_window.h"

#include "core/base/place.h"
#include "core/base/unicode.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"
#include "ui/common/dialogs.h"
#include "ui/common/fields.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/common/waiting.h"
#include "ui/data_sets/means_grid.h"
#include "ui/document/preferences.h"
#include "ui/document/recovery.h"
#include "ui/folds/fold_view.h"
#include "ui/help/help_dialogs.h"
#include "ui/import/review/review_outcome.h"
#include "ui/import/table_import.h"
#include "ui/run/plan_page.h"
#include "ui/run/plan_parts.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QLocale>
#include <QMenu>
#include <QMetaObject>
#include <QMimeData>
#include <QRegularExpression>
#include <QScreen>
#include <QSize>
#include <QSplitter>
#include <QToolBar>
#include <QUndoStack>
#include <QUrl>
#include <Qt>

#include <algorithm>
#include <memory>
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

MainWindow::MainWindow(QWidget* parent) : QMainWindow(parent) {
    arrange();
    addMenus();
    addTools();
    connectParts();
    setAcceptDrops(true);
    document_->reset(blankStudy(), {});
}

void MainWindow::arrange() {
    pages_->addWidget(workspace_);

    // The banner lies at the bottom, so that its coming and going moves no control under the pointer.
    setCentralWidget(widgetOf(columnOf({stretched(pages_), banner_}, 0)));

    if (!restoreGeometry(lastGeometry())) {
        resizeWithinScreen(*this, {1440, 900});
    }
}

// The parts outlive this class's own members, and the history still signals as it is cleared.
MainWindow::~MainWindow() {
    document_->history().disconnect(this);
    for (const QObject* part : findChildren<QObject*>()) {
        part->disconnect(this);
    }
}

void MainWindow::connectParts() {
    connect(document_, &Document::changed, this, &MainWindow::followDocument);
    connect(document_, &Document::busyChanged, this,
            [this](bool busy) { showBusy(*this, busy ? tr("Working out the figures…") : QString()); });
    connect(&document_->history(), &QUndoStack::indexChanged, this, [this](int index) { followHistory(index); });
    connect(&document_->history(), &QUndoStack::cleanChanged, this, [this](bool clean) { setWindowModified(!clean); });
    connect(workspace_, &Workspace::narrowChanged, this, &MainWindow::labelTools);
    connect(workspace_->inputs()->table(), &FoldView::tablePasted, this, &MainWindow::pasteTable);
    connect(workspace_->inputs()->means(), &MeansGrid::tablePasted, this, &MainWindow::pasteTable);

    connect(importer_, &Importer::reviewChanged, this, &MainWindow::showReview);
    connect(importer_, &Importer::runRequested, this, &MainWindow::planRunOn);
    connect(origins_, &OriginWatcher::openRequested, importer_, &Importer::importFiles);
    connect(importer_, &Importer::runWithdrawn, this, &MainWindow::leavePlan);
    connect(workspace_->inputs(), &InputsPanel::planEditRequested, this, &MainWindow::runOnData);
    connect(workspace_->results(), &ResultsPanel::reviewRequested, importer_, &Importer::reviewLast);

    const WelcomePage* welcome = workspace_->results()->welcome();
    connect(welcome, &WelcomePage::wayChosen, this, &MainWindow::takeWay);
    connect(welcome, &WelcomePage::exampleChosen, this, &MainWindow::openExample);
    connect(welcome, &WelcomePage::fileChosen, this, [this](const QString& path) { open({path}); });
}

MainWindow* MainWindow::newWindow() {
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return window;
}

void MainWindow::open(const QStringList& paths) {
    if (plan_ != nullptr && !paths.isEmpty()) {
        newWindow()->open(paths); // The plan stays, and may be running.
        return;
    }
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
    static const QRegularExpression ofPackage(R"(\.(z?sav|dta)$)", QRegularExpression::CaseInsensitiveOption);
    if (tables.size() == 1 && tables.front().contains(ofPackage)) {
        planRunOn(tables.front());
    } else if (!tables.isEmpty()) {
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

void MainWindow::chooseFiles() {
    open(chooseFilesToOpen(this, tr("Open a study or tables of scores"), tr("All files (*);;Studies (*.ncv)")));
}

void MainWindow::openExample(const Example& example) {
    const Study study = example.make();
    files_->start(study, qs(study.settings.title));
}

void MainWindow::takeWay(WelcomePage::Way way) {
    switch (way) {
    case WelcomePage::Way::Type:
        workspace_->inputs()->table()->showCell(0, Field::Outer);
        workspace_->focusTable();
        break;
    case WelcomePage::Way::Paste:
        pasteTable();
        break;
    case WelcomePage::Way::Open:
        chooseFiles();
        break;
    case WelcomePage::Way::Run:
        runOnData();
        break;
    case WelcomePage::Way::Snippets:
        showSnippets(this);
        break;
    case WelcomePage::Way::Primer:
        showPrimer(this);
        break;
    }
}

void MainWindow::runOnData() {
    if (const std::optional<RunRecord>& run = document_->study().run) {
        showPlan(run->plan);
    } else if (const QString path = chooseDataTable(this, tr("Choose a data table")); !path.isEmpty()) {
        planRunOn(path);
    }
}

/// The study's own table comes with the study's plan.
void MainWindow::planRunOn(const QString& path) {
    const PlannedTable table{QFileInfo(path).absoluteFilePath().toStdString()};
    const std::optional<RunRecord>& run = document_->study().run;
    if (run && run->plan.table.path == table.path) {
        showPlan(run->plan);
    } else {
        showPlan(leftPlan_ && leftPlan_->table.path == table.path ? *leftPlan_ : Plan{table});
    }
}

void MainWindow::showPlan(Plan plan) {
    banner_->hide();
    const Study& study = document_->study();
    const bool follows = study.run ? study.run->plan.table.path == plan.table.path : !hasData(study);
    plan_ = new PlanPage(std::move(plan), follows ? std::make_shared<const Study>(study) : nullptr);
    connect(plan_, &PlanPage::cancelled, this, &MainWindow::leavePlan);
    connect(plan_, &PlanPage::completed, this, &MainWindow::adoptRun);
    showReview(plan_);
}

void MainWindow::leavePlan() {
    if (plan_ == nullptr) {
        return;
    }
    const bool isEdited = plan_->draft().isEdited();
    leftPlan_ = plan_->draft().plan();
    closePlan();
    if (isEdited) {
        banner_->inform(tr("The plan was not run."),
                        {{tr("Back to the plan"), [this, plan = *leftPlan_] { showPlan(plan); }}});
    }
}

void MainWindow::closePlan() {
    banner_->hide();
    showReview(nullptr);
    pages_->removeWidget(plan_);
    std::exchange(plan_, nullptr)->deleteLater();
}

/// Nothing is asked, since any answer but yes would lose the run.
void MainWindow::adoptRun(Study run) {
    const bool follows = plan_->draft().earlier() != nullptr;
    const std::optional<Identity> identity =
        follows && document_->study().run ? std::nullopt : std::optional(Identity{qs(run.run->plan.table.name())});
    closePlan();
    document_->replace(tr("Run on data"), std::move(run), {}, identity);
    files_->keepForRecovery();
    if (!follows) {
        banner_->inform(tr("The run’s results have replaced the study. Undo brings it back."));
    }
}

void MainWindow::pasteTable() {
    const QMimeData* data = QApplication::clipboard()->mimeData();
    importer_->importText(data ? tableTextOf(*data) : QString());
}

void MainWindow::showReview(QWidget* review) {
    for (QMenu* menu : std::as_const(menusOfStudy_)) {
        menu->menuAction()->setEnabled(review == nullptr);
    }
    tools_->setEnabled(review == nullptr);
    if (review != nullptr) {
        pages_->addWidget(review);
    }
    pages_->setCurrentWidget(review != nullptr ? review : workspace_);
    (review != nullptr ? review : workspace_->inputs()->shownTable())->setFocus();
}

/// A message speaks of the study as it was, so it goes with the step that is taken back.
void MainWindow::followHistory(int index) {
    if (index < std::exchange(historyIndex_, index)) {
        banner_->hide();
    }
}

void MainWindow::followDocument() {
    banner_->recheck();
    const auto hasAnyModel = [](const MetricAnalysis& metric) { return !metric.models.empty(); };
    const bool hasScores = std::ranges::any_of(document_->analysis().metrics, hasAnyModel);
    for (QAction* action : {commands_.preview, commands_.exportCsv, commands_.exportPdf}) {
        // Only the button is disabled. A score that is still being typed counts, so the action's keys must work.
        tools_->widgetForAction(action)->setEnabled(hasScores);
    }

    const QString& name = document_->identity().name;
    setWindowTitle((name.isEmpty() ? tr("Untitled") : QString(name).replace("[*]", "[*][*]")) + "[*]");
    setWindowModified(document_->isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    workspace_->inputs()->finishTyping();
    const bool isRunning = plan_ != nullptr && plan_->isRunning();
    event->setAccepted(
        (!isRunning || ask(this, tr("Stop the run?"), tr("Its results so far will be lost."), {tr("&Stop it")})) &&
        files_->mayDiscard());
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
            if (paths.isEmpty() && plan_ == nullptr) {
                importer_->importText(text);
            } else {
                open(paths);
            }
        },
        Qt::QueuedConnection);
}

} // namespace ncv::ui
