#include "ui/theme/drawing.h"

#include "core/report/report.h"
#include "core/report/writers/csv_writer.h"
#include "ui/common/buttons.h"
#include "ui/common/qt_text.h"
#include "ui/document/preferences.h"
#include "ui/document/study_files.h"
#include "ui/export/exporter.h"
#include "ui/export/share_menus.h"
#include "ui/help/examples.h"
#include "ui/help/help_dialogs.h"
#include "ui/import/origin_watcher.h"
#include "ui/render/render.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/tokens.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QActionGroup>
#include <QApplication>
#include <QKeySequence>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QObject>
#include <QSizePolicy>
#include <QString>
#include <QToolBar>
#include <QToolButton>
#include <QWidget>
#include <Qt>

#include <functional>
#include <utility>

namespace ncv::ui {

QAction* MainWindow::command(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<void()> run) {
    return menu->addAction(text, keys, this, [this, run = std::move(run)] {
        workspace_->inputs()->finishTyping();
        run();
    });
}

void MainWindow::addMenus() {
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addStudyMenu();
    addHelpMenu();
}

void MainWindow::addFileMenu() {
    QMenu* menu = menusOfStudy_.emplace_back(menuBar()->addMenu(tr("&File")));
    commands_.create = command(menu, tr("&New"), QKeySequence::New, [this] { files_->start(blankStudy()); });
    command(menu, tr("New &window"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, [] { newWindow(); });
    commands_.open = command(menu, tr("&Open…"), QKeySequence::Open, [this] { chooseFiles(); });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            command(recent, QString("&%1  ").arg(recent->actions().size() + 1) + withoutMnemonic(path.toStdString()),
                    {}, [this, path] { open({path}); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    command(menu, tr("Reload"), QKeySequence::Refresh, [this] { origins_->offerAgain(); });
    commands_.save = command(menu, tr("&Save"), QKeySequence::Save, [this] { files_->save(); });
    command(menu, tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { files_->saveAs(); });
    menu->addSeparator();
    commands_.exportPdf =
        command(menu, tr("Export &PDF…"), Qt::CTRL | Qt::Key_E, [this] { exporter_->exportAs(Format::Pdf); });
    commands_.exportCsv = command(menu, tr("Export &CSV…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                                  [this] { exporter_->exportAs(Format::Csv); });
    command(menu, tr("Export Wor&d…"), {}, [this] { exporter_->exportAs(Format::Word); });
    command(menu, tr("Export &Markdown…"), {}, [this] { exporter_->exportAs(Format::Markdown); });
    command(menu, tr("Export &LaTeX…"), {}, [this] { exporter_->exportAs(Format::Latex); });
    command(menu, tr("Export &JSON…"), {}, [this] { exporter_->exportAs(Format::Json); });
    commands_.preview = command(menu, tr("Pre&view and print…"), QKeySequence::Print, [this] { exporter_->preview(); });
    menu->addSeparator();
    // The window has these two as well, so that their keys work during a review.
    addAction(command(menu, tr("Clos&e"), QKeySequence::Close, [this] { close(); }));
    addAction(command(menu, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [] { QApplication::closeAllWindows(); }));
}

void MainWindow::addEditMenu() {
    QMenu* menu = menusOfStudy_.emplace_back(menuBar()->addMenu(tr("&Edit")));
    commands_.undo = document_->history().createUndoAction(this, tr("&Undo"));
    commands_.redo = document_->history().createRedoAction(this, tr("&Redo"));
    commands_.undo->setShortcut(QKeySequence::Undo);
    commands_.redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({commands_.undo, commands_.redo});
    menu->addSeparator();
    menu->addActions(workspace_->inputs()->table()->actions());
    menu->addSeparator();
    for (const auto& [text, kind] : {std::pair{tr("Copy o&verview table"), TableKind::Overview},
                                     {tr("Copy &summary table"), TableKind::Summary},
                                     {tr("Copy fo&ld table"), TableKind::Folds},
                                     {tr("Copy c&omparison table"), TableKind::Comparison}}) {
        addTableCommands(*menu->addMenu(text), [this, chosen = kind] { return exporter_->table(chosen); });
    }
    commands_.paste = command(menu, tr("Paste ta&ble"), Qt::CTRL | Qt::SHIFT | Qt::Key_V, [this] { pasteTable(); });
}

void MainWindow::addViewMenu() {
    QMenu* menu = menusOfStudy_.emplace_back(menuBar()->addMenu(tr("&View")));
    commands_.toggleInputs =
        command(menu, tr("Show or hide the &inputs"), Qt::Key_F9, [this] { workspace_->toggleInputs(); });

    // Tab walks through every cell of the table, so this is the short way out and back in.
    command(menu, tr("S&witch between table and results"), Qt::Key_F6, [this] {
        setAttribute(Qt::WA_KeyboardFocusChange); // Qt shows focus rings only after Tab.
        workspace_->switchFocus();
    });

    QMenu* themes = menu->addMenu(tr("&Theme"));
    auto* group = new QActionGroup(this);
    for (const auto& [text, choice] : {std::pair{tr("As the &system"), ThemeChoice::System},
                                       {tr("&Light"), ThemeChoice::Light},
                                       {tr("&Dark"), ThemeChoice::Dark}}) {
        group->addAction(addTick(*themes, text, false, [chosen = choice](bool) { chooseTheme(chosen); }));
    }
    connect(themes, &QMenu::aboutToShow, this,
            [group] { group->actions().at(static_cast<int>(themeChoice()))->setChecked(true); });
}

void MainWindow::addStudyMenu() {
    QMenu* menu = menusOfStudy_.emplace_back(menuBar()->addMenu(tr("&Study")));
    menu->addActions(workspace_->inputs()->series()->actions());
    menu->addSeparator();
    menu->addActions(workspace_->inputs()->dataSets()->actions());
    menu->addSeparator();
    QAction* sd = command(menu, tr("Show mean ± SD in tables of models"), {}, [this] {
        document_->restructure(
            tr("Overview"),
            [](Study& study) {
                CellSpread& cells = study.presentation.cells;
                cells = cells == CellSpread::Sd ? CellSpread::Interval : CellSpread::Sd;
            },
            document_->current());
    });
    sd->setCheckable(true);
    connect(menu, &QMenu::aboutToShow, this,
            [this, sd] { sd->setChecked(document_->study().presentation.cells == CellSpread::Sd); });
    command(menu, tr("&Count the fits…"), {}, [this] { showPlanning(*document_, this); });
    commands_.run = command(menu, tr("R&un on data…"), Qt::CTRL | Qt::Key_R, [this] { runOnData(); });
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    command(menu, tr("&How nested CV works"), QKeySequence::HelpContents, [this] { showPrimer(this); });
    command(menu, tr("&Manual"), {}, [this] { showManual(this); });
    command(menu, tr("&Get scores from Python or R"), {}, [this] { showSnippets(this); });
    QMenu* list = menusOfStudy_.emplace_back(menu->addMenu(tr("&Examples")));
    for (const Example& example : examples()) {
        command(list, "&" + example.name, {}, [this, example] { openExample(example); });
    }
    command(menu, tr("&About"), {}, [this] {
        const QString credits =
            tr("<p>Built with Qt, Qt Charts (GPL-3.0 or commercial), Eigen, Boost.Math, oneTBB and other free "
               "libraries. The icons are Bootstrap Icons (MIT).</p><p>Example data: diabetes, by Efron, Hastie, "
               "Johnstone and Tibshirani (2004); breast cancer, by Wolberg, Street and Mangasarian (UCI Machine "
               "Learning Repository, CC BY 4.0).</p>");
        QMessageBox::about(this, tr("About"), "<b>" + qs(programAndVersion()) + "</b>" + credits);
    });
}

void MainWindow::addTools() {
    tools_ = addToolBar(tr("Commands"));
    tools_->setMovable(false);
    tools_->toggleViewAction()->setVisible(false);
    tools_->setContextMenuPolicy(Qt::PreventContextMenu);
    tools_->setContentsMargins(2, 0, space::close, 0);

    const auto add = [this](QAction* action, Icon which, const QString& label) {
        const bool isFilled = action == commands_.exportPdf;
        action->setIcon(iconOf(which, isFilled ? &Colours::onAccent : &Colours::text));
        action->setIconVisibleInMenu(false);
        action->setIconText(label);
        action->setToolTip(tr("%1 (%2)").arg(label, action->shortcut().toString(QKeySequence::NativeText)));
        tools_->addAction(action);
        setEmphasis(tools_->widgetForAction(action), isFilled ? Emphasis::Filled : Emphasis::Plain);
    };
    add(commands_.toggleInputs, Icon::Sidebar, tr("Show or hide the inputs"));
    tools_->addSeparator();
    add(commands_.create, Icon::NewFile, tr("New"));
    add(commands_.open, Icon::Open, tr("Open"));
    add(commands_.save, Icon::Save, tr("Save"));
    tools_->addSeparator();
    add(commands_.undo, Icon::Undo, tr("Undo"));
    add(commands_.redo, Icon::Redo, tr("Redo"));
    tools_->addSeparator();
    add(commands_.paste, Icon::Paste, tr("Paste table"));
    add(commands_.run, Icon::Run, tr("Run on data"));

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    tools_->addWidget(gap);
    add(commands_.preview, Icon::Print, tr("Preview"));
    add(commands_.exportCsv, Icon::Table, tr("Export CSV"));
    add(commands_.exportPdf, Icon::Pdf, tr("Export PDF"));
    labelTools(false);
}

void MainWindow::labelTools(bool isNarrow) {
    const auto setStyleOf = [this](QAction* action, Qt::ToolButtonStyle style) {
        qobject_cast<QToolButton*>(tools_->widgetForAction(action))->setToolButtonStyle(style);
    };
    for (QAction* action :
         {commands_.open, commands_.save, commands_.paste, commands_.run, commands_.preview, commands_.exportCsv}) {
        setStyleOf(action, isNarrow ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    }
    setStyleOf(commands_.exportPdf, Qt::ToolButtonTextBesideIcon);
}

} // namespace ncv::ui
