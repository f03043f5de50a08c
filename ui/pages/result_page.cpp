#include "ui/pages/result_page.h"

#include "ui/common/look.h"

#include <QPalette>
#include <QScrollBar>
#include <QVBoxLayout>
#include <QWidget>

#include <utility>

namespace ncv::ui {

ResultPage::ResultPage(Document& document) : document_(document), column_(new QVBoxLayout) {
    auto* content = new QWidget;
    content->setLayout(column_);
    // Dark themes draw fields without an outline, so there they need another ground than their own.
    const QPalette::ColorRole ground = isDark(palette()) ? QPalette::Window : QPalette::Base;
    content->setBackgroundRole(ground);
    column_->setContentsMargins(18, 12, 18, 14);
    column_->setSpacing(8);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setBackgroundRole(ground);
    connect(&document, &Document::started, this, [this] { verticalScrollBar()->setValue(0); });
    connect(&document, &Document::changed, this, &ResultPage::invalidate);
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
