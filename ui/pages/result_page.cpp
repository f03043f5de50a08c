#include "ui/pages/result_page.h"

#include "ui/common/buttons.h"

#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

#include <utility>

namespace ncv::ui {

ResultPage::ResultPage(Document& document) : document_(document) {
    tools_->setLayout(rowOf({}));
    tools_->hide();

    connect(&document, &Document::started, this, [this] { verticalScrollBar()->setValue(0); });
    connect(&document, &Document::changed, this, &ResultPage::invalidate);
}

QMenu& ResultPage::addCopyMenu() {
    auto* menu = new QMenu(this);
    addTool(withMenu(textButton(tr("Copy"), Emphasis::Plain, Icon::Copy), menu));
    return *menu;
}

void ResultPage::addTool(QWidget* tool) {
    tools_->layout()->addWidget(tool);
}

void ResultPage::invalidate() {
    stale_ = !isVisible();
    if (!stale_) {
        refresh();
    }
}

void ResultPage::showEvent(QShowEvent* event) {
    if (std::exchange(stale_, false)) {
        refresh();
    }
    QScrollArea::showEvent(event);
}

} // namespace ncv::ui
