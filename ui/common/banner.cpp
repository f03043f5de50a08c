#include "ui/common/banner.h"

#include "ui/common/buttons.h"
#include "ui/common/qt_text.h"
#include "ui/theme/icons.h"

#include <QToolButton>

namespace ncv::ui {

Banner::Banner(QWidget* parent) : Callout(parent) {
    setAccessibleName(tr("Message"));
    squareCorners();
    QToolButton* close = iconButton(Icon::Close, tr("Close the message"));
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    addWidget(close);
}

void Banner::inform(const QString& text, const std::vector<Action>& actions) {
    holds_ = {};
    present(Kind::Information, text, actions);
}

void Banner::warn(const QString& text, const std::vector<Action>& actions) {
    holds_ = {};
    present(Kind::Error, text, actions);
}

void Banner::warn(const Diagnostic& diagnostic, const std::vector<Action>& actions) {
    warn(qs(diagnostic.message()), actions);
}

void Banner::recheck() {
    if (holds_ && !holds_()) {
        holds_ = {};
        hide();
    }
}

} // namespace ncv::ui
