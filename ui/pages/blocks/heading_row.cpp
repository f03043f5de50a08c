#include "ui/pages/blocks/heading_row.h"

#include "ui/theme/tokens.h"

#include <QFont>

namespace ncv::ui {

HeadingRow::HeadingRow(const QString& title) : title_(plainLabel(title)) {
    title_->setFont(fontOf(Type::Heading, QFont::Medium));
    title_->setMinimumSize(1, scaled(extent::field));
    setLayout(row_);
}

void HeadingRow::setTexts(const QString& title, const QString& gist) {
    showText(title_, title);
    gist_->setText(gist);
}

} // namespace ncv::ui
