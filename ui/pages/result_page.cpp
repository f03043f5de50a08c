#include "ui/pages/result_page.h"

#include <QHBoxLayout>
#include <QPalette>
#include <QScrollArea>
#include <QScrollBar>

#include <utility>

namespace ncv::ui {

ResultPage::ResultPage(Document& document) : document_(document), tools_(new QWidget(this)) {
    (new QHBoxLayout(tools_))->setContentsMargins({});
    tools_->hide();

    connect(&document, &Document::started, this, [this] { verticalScrollBar()->setValue(0); });
    connect(&document, &Document::changed, this, &ResultPage::invalidate);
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
