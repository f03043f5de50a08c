#include "ui/pages/blocks/heading_row.h"

#include "ui/common/labels.h"
#include "ui/theme/tokens.h"

#include <QFont>
#include <QHBoxLayout>

namespace ncv::ui {

HeadingRow::HeadingRow(const QString& title)
    : row_(new QHBoxLayout(this)), title_(plainLabel(title)), gist_(captionLabel()) {
    title_->setFont(fontOf(Type::Heading, QFont::Medium));
    title_->setMinimumSize(1, scaled(extent::field));
    row_->setContentsMargins({});
    row_->addWidget(title_);
    row_->addWidget(gist_, 1);
}

void HeadingRow::setTexts(const QString& title, const QString& gist) {
    showText(title_, title);
    gist_->setText(gist);
}

void HeadingRow::addControl(QWidget* control) {
    row_->insertWidget(1, control);
}

void HeadingRow::addAtEnd(QWidget* widget) {
    row_->addWidget(widget);
}

} // namespace ncv::ui
