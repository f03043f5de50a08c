#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QKeySequence>
#include <QSizePolicy>
#include <QString>
#include <QToolButton>
#include <QWidget>
#include <Qt>

namespace ncv::ui {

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
