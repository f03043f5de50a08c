#include "ui/pages/blocks/table_card.h"

#include "ui/common/buttons.h"
#include "ui/common/qt_text.h"
#include "ui/export/share_menus.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"

#include <QKeySequence>
#include <QMenu>
#include <QToolButton>
#include <Qt>

#include <utility>

namespace ncv::ui {

TableCard::TableCard(TableView::BoldCells boldCells) : view_(new TableView(boldCells)) {
    auto* menu = new QMenu(this);
    addTableCommands(*menu, [this] { return copied(); });
    menu->actions().front()->setShortcut(QKeySequence::Copy);
    menu->actions().front()->setShortcutContext(Qt::WidgetShortcut);
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    view_->addActions(menu->actions());

    QToolButton* copy = textButton(tr("Copy table"), Emphasis::Quiet, Icon::Copy);
    copy->setToolTip(tr("For Word or a spreadsheet. The table’s context menu has Markdown and LaTeX"));
    connect(copy, &QToolButton::clicked, this, [this] { copyCells(copied()); });
    heading_->addAtEnd(copy);
    setLayout(columnOf({heading_, view_, foot_, Stretch()}, space::tight));
}

void TableCard::setTable(Table table) {
    heading_->setTexts(qs(table.title), qs(table.caption));
    showText(footnote_, qs(table.fullFootnote()));
    view_->setTable(std::move(table));
}

void TableCard::copyWith(std::function<Table()> make) {
    makeCopied_ = std::move(make);
}

void TableCard::addBesideFootnote(QWidget* widget) {
    foot_->addWidget(widget);
}

Table TableCard::copied() const {
    return makeCopied_ ? makeCopied_() : view_->table();
}

} // namespace ncv::ui
