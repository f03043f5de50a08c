#include "ui/results/result_page.h"

#include <QVBoxLayout>

namespace ncv::ui {

ResultPage::ResultPage(Document& document) : document_(document), column_(new QVBoxLayout) {
    auto* content = new QWidget;
    content->setLayout(column_);
    content->setBackgroundRole(QPalette::Base);
    column_->setContentsMargins(18, 12, 18, 14);
    column_->setSpacing(8);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setBackgroundRole(QPalette::Base);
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
