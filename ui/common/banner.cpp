#include "ui/common/banner.h"

#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QAccessible>
#include <QAccessibleEvent>
#include <QColor>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPalette>
#include <QPushButton>
#include <QSizePolicy>
#include <QToolButton>

namespace ncv::ui {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(wrappingLabel()), buttons_(new ActionRow) {
    setAccessibleName(tr("Message"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    auto* close = new QToolButton;
    close->setText("×");
    close->setAutoRaise(true);
    close->setAccessibleName(tr("Close the message"));
    connect(close, &QToolButton::clicked, this, &QWidget::hide);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 4, 6, 4);
    row->addWidget(label_, 1);
    row->addWidget(buttons_);
    row->addWidget(close);
    hide();
}

void Banner::inform(const QString& text, const std::vector<Action>& actions) {
    isWarning_ = false;
    present(text, actions);
}

void Banner::warn(const QString& text, const std::vector<Action>& actions) {
    isWarning_ = true;
    present(text, actions);
}

void Banner::warn(const Diagnostic& diagnostic, const std::vector<Action>& actions) {
    warn(qs(diagnostic.message()), actions);
}

QString Banner::text() const {
    return isHidden() ? QString() : label_->text();
}

void Banner::present(const QString& text, const std::vector<Action>& actions) {
    buttons_->setActions(actions);
    label_->setText(text);
    show();
    update();
    QAccessibleEvent alert(label_, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    const QColor accent = isWarning_ ? errorColour(palette()) : palette().color(QPalette::Highlight);
    QPainter painter(this);
    painter.fillRect(rect(), blend(accent, palette().color(QPalette::Base), 0.13F));
    painter.fillRect(0, 0, 4, height(), accent);
}

} // namespace ncv::ui
