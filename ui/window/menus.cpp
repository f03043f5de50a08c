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
#include "ui/results/results_panel.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>

namespace ncv::ui {

QAction* MainWindow::command(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<void()> run) {
    return menu->addAction(text, keys, this, [this, run = std::move(run)] {
        folds_->table()->finishTyping();
        run();
    });
}

void MainWindow::addMenus() {
    const QList<QAction*> file = addFileMenu();
    QAction* paste = addEditMenu();
    QAction* run = addStudyMenu();
    addHelpMenu();

    QToolBar* tools = addToolBar("Commands");
    tools->setMovable(false);
    tools->toggleViewAction()->setVisible(false);
    for (const QList<QAction*>& group :
         {file.first(3), QList{paste, folds_->series()->addModelAction()}, QList{run}, file.sliced(3)}) {
        if (!tools->actions().isEmpty()) {
            tools->addSeparator();
        }
        tools->addActions(group);
    }
}

/// Returns the commands that the toolbar repeats.
QList<QAction*> MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu("&File");
    QList<QAction*> frequent;
    frequent << command(menu, "&New", QKeySequence::New, [this] { files_->start(preferredBlankStudy()); });
    command(menu, "New &window", Qt::CTRL | Qt::SHIFT | Qt::Key_N, [] { newWindow(); });
    frequent << command(menu, "&Open…", QKeySequence::Open, [this] {
        open(chooseFilesToOpen(this, "Open a study or tables of scores", "All files (*);;Studies (*.ncv)"));
    });
    QMenu* recent = menu->addMenu("Open &recent");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            command(recent, QString("&%1  ").arg(recent->actions().size() + 1) + withoutMnemonic(path.toStdString()),
                    {}, [this, path] { open({path}); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    frequent << command(menu, "&Save", QKeySequence::Save, [this] { files_->save(); });
    command(menu, "Save &as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { files_->saveAs(); });
    menu->addSeparator();
    frequent << command(menu, "Export &PDF…", Qt::CTRL | Qt::Key_E, [this] { exporter_->exportAs(Format::Pdf); });
    frequent << command(menu, "Export &CSV…", Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                        [this] { exporter_->exportAs(Format::Csv); });
    command(menu, "Export &Markdown…", {}, [this] { exporter_->exportAs(Format::Markdown); });
    command(menu, "Export &LaTeX…", {}, [this] { exporter_->exportAs(Format::Latex); });
    command(menu, "Export &JSON…", {}, [this] { exporter_->exportAs(Format::Json); });
    frequent << command(menu, "Pre&view and print…", QKeySequence::Print, [this] { exporter_->preview(); });
    menu->addSeparator();
    command(menu, "Clos&e", QKeySequence::Close, [this] { close(); });
    command(menu, "&Quit", Qt::CTRL | Qt::Key_Q, [] { QApplication::closeAllWindows(); });
    return frequent;
}

QAction* MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu("&Edit");
    QAction* undo = document_->history().createUndoAction(this, "&Undo");
    QAction* redo = document_->history().createRedoAction(this, "&Redo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addActions(folds_->table()->actions());
    menu->addSeparator();
    for (const auto& [text, kind] : {std::pair{"Copy &summary table", TableKind::Summary},
                                     {"Copy fo&ld table", TableKind::Folds},
                                     {"Copy c&omparison table", TableKind::Comparison}}) {
        addTableCommands(*menu->addMenu(text), [this, chosen = kind] { return exporter_->table(chosen); });
    }
    return command(menu, "Paste ta&ble", Qt::CTRL | Qt::SHIFT | Qt::Key_V, [this] { pasteTable(); });
}

QAction* MainWindow::addStudyMenu() {
    QMenu* menu = menuBar()->addMenu("&Study");
    menu->addActions(folds_->series()->actions());
    menu->addSeparator();
    // Tab walks through every cell of the table, so this is the short way out and back in.
    command(menu, "S&witch between table and results", Qt::Key_F6, [this] {
        (folds_->table()->hasFocus() ? results_->currentWidget() : folds_->table())->setFocus(Qt::TabFocusReason);
    });
    command(menu, "P&lan a run…", {}, [this] { showPlanning(*document_, this); });
    return command(menu, "R&un on data…", Qt::CTRL | Qt::Key_R, [this] { runOnData(); });
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu("&Help");
    command(menu, "&How nested CV works", QKeySequence::HelpContents, [this] { showPrimer(this); });
    command(menu, "&Manual", {}, [this] { showManual(this); });
    command(menu, "&Get scores from Python or R", {}, [this] { showSnippets(this); });
    QMenu* examples = menu->addMenu("&Examples");
    command(examples, "&Worked example", {}, [this] { openExample(workedExample); });
    command(examples, "&Diabetes: ridge, lasso and least squares", {}, [this] { openExample(diabetesExample); });
    command(examples, "&Breast cancer: logistic regression", {}, [this] { openExample(breastCancerExample); });
    command(menu, "&About", {}, [this] {
        QMessageBox::about(this, "About",
                           "<b>" + qs(programAndVersion()) +
                               "</b><p>Built with Qt, Qt Charts (GPL-3.0 or commercial), Eigen and Boost.Math.</p>"
                               "<p>Example data: diabetes, by Efron, Hastie, Johnstone and Tibshirani (2004); breast "
                               "cancer, by Wolberg, Street and "
                               "Mangasarian (UCI Machine Learning Repository, CC BY 4.0).</p>");
    });
}

} // namespace ncv::ui
