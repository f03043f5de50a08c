#include "core/report/report.h"
#include "core/report/writers/csv_writer.h"
#include "ui/common/dialogs.h"
#include "ui/common/qt_text.h"
#include "ui/document/preferences.h"
#include "ui/document/study_files.h"
#include "ui/export/exporter.h"
#include "ui/export/share_menus.h"
#include "ui/folds/fold_panel.h"
#include "ui/help/examples.h"
#include "ui/help/manual_dialog.h"
#include "ui/help/planning_dialog.h"
#include "ui/help/primer_dialog.h"
#include "ui/help/snippets_dialog.h"
#include "ui/pages/results_panel.h"
#include "ui/render/render.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QApplication>
#include <QKeySequence>
#include <QList>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QObject>
#include <QString>
#include <QToolBar>
#include <QWidget>
#include <Qt>

#include <functional>
#include <utility>

namespace ncv::ui {

QAction* MainWindow::command(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<void()> run) {
    return menu->addAction(text, keys, this, [this, run = std::move(run)] {
        folds_->table()->finishTyping();
        run();
    });
}

void MainWindow::addMenus() {
    const FileCommands file = addFileMenu();
    QAction* paste = addEditMenu();
    QAction* run = addStudyMenu();
    addHelpMenu();

    QToolBar* tools = addToolBar(tr("Commands"));
    tools->setMovable(false);
    tools->toggleViewAction()->setVisible(false);
    for (const QList<QAction*>& group :
         {file.ofStudy, QList{paste, folds_->series()->addModelAction()}, QList{run}, file.ofReport}) {
        if (!tools->actions().isEmpty()) {
            tools->addSeparator();
        }
        tools->addActions(group);
    }
}

MainWindow::FileCommands MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    FileCommands frequent;
    frequent.ofStudy << command(menu, tr("&New"), QKeySequence::New, [this] { files_->start(preferredBlankStudy()); });
    command(menu, tr("New &window"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, [] { newWindow(); });
    frequent.ofStudy << command(menu, tr("&Open…"), QKeySequence::Open, [this] {
        open(chooseFilesToOpen(this, tr("Open a study or tables of scores"), tr("All files (*);;Studies (*.ncv)")));
    });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            command(recent, QString("&%1  ").arg(recent->actions().size() + 1) + withoutMnemonic(path.toStdString()),
                    {}, [this, path] { open({path}); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    frequent.ofStudy << command(menu, tr("&Save"), QKeySequence::Save, [this] { files_->save(); });
    command(menu, tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { files_->saveAs(); });
    menu->addSeparator();
    frequent.ofReport << command(menu, tr("Export &PDF…"), Qt::CTRL | Qt::Key_E,
                                 [this] { exporter_->exportAs(Format::Pdf); });
    frequent.ofReport << command(menu, tr("Export &CSV…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                                 [this] { exporter_->exportAs(Format::Csv); });
    command(menu, tr("Export Wor&d…"), {}, [this] { exporter_->exportAs(Format::Word); });
    command(menu, tr("Export &Markdown…"), {}, [this] { exporter_->exportAs(Format::Markdown); });
    command(menu, tr("Export &LaTeX…"), {}, [this] { exporter_->exportAs(Format::Latex); });
    command(menu, tr("Export &JSON…"), {}, [this] { exporter_->exportAs(Format::Json); });
    frequent.ofReport << command(menu, tr("Pre&view and print…"), QKeySequence::Print,
                                 [this] { exporter_->preview(); });
    menu->addSeparator();
    command(menu, tr("Clos&e"), QKeySequence::Close, [this] { close(); });
    command(menu, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [] { QApplication::closeAllWindows(); });
    return frequent;
}

QAction* MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = document_->history().createUndoAction(this, tr("&Undo"));
    QAction* redo = document_->history().createRedoAction(this, tr("&Redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addActions(folds_->table()->actions());
    menu->addSeparator();
    for (const auto& [text, kind] : {std::pair{tr("Copy o&verview table"), TableKind::Overview},
                                     {tr("Copy &summary table"), TableKind::Summary},
                                     {tr("Copy fo&ld table"), TableKind::Folds},
                                     {tr("Copy c&omparison table"), TableKind::Comparison}}) {
        addTableCommands(*menu->addMenu(text), [this, chosen = kind] { return exporter_->table(chosen); });
    }
    return command(menu, tr("Paste ta&ble"), Qt::CTRL | Qt::SHIFT | Qt::Key_V, [this] { pasteTable(); });
}

QAction* MainWindow::addStudyMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Study"));
    menu->addActions(folds_->series()->actions());
    menu->addSeparator();
    // Tab walks through every cell of the table, so this is the short way out and back in.
    command(menu, tr("S&witch between table and results"), Qt::Key_F6, [this] {
        QWidget* other = folds_->table()->hasFocus() ? results_->currentWidget() : folds_->table();
        other->setFocus(Qt::TabFocusReason);
    });
    command(menu, QObject::tr("P&lan a run…"), {}, [this] { showPlanning(*document_, this); });
    return command(menu, QObject::tr("R&un on data…"), Qt::CTRL | Qt::Key_R, [this] { runOnData(); });
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    command(menu, tr("&How nested CV works"), QKeySequence::HelpContents, [this] { showPrimer(this); });
    command(menu, tr("&Manual"), {}, [this] { showManual(this); });
    command(menu, tr("&Get scores from Python or R"), {}, [this] { showSnippets(this); });
    QMenu* examples = menu->addMenu(tr("&Examples"));
    command(examples, tr("&Worked example"), {}, [this] { openExample(workedExample); });
    command(examples, tr("&Diabetes: ridge, lasso and least squares"), {}, [this] { openExample(diabetesExample); });
    command(examples, tr("&Breast cancer: logistic regression"), {}, [this] { openExample(breastCancerExample); });
    command(menu, tr("&About"), {}, [this] {
        const QString credits =
            tr("<p>Built with Qt, Qt Charts (GPL-3.0 or commercial), Eigen, Boost.Math, oneTBB and other free "
               "libraries.</p><p>Example data: diabetes, by Efron, Hastie, Johnstone and Tibshirani (2004); breast "
               "cancer, by Wolberg, Street and Mangasarian (UCI Machine Learning Repository, CC BY 4.0).</p>");
        QMessageBox::about(this, tr("About"), "<b>" + qs(programAndVersion()) + "</b>" + credits);
    });
}

} // namespace ncv::ui
