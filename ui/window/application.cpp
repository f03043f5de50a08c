#include "ui/window/application.h"

#include "ui/common/look.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QRectF>
#include <QStyleOption>
#include <QWidget>
#include <Qt>

namespace ncv::ui {
namespace {

/// Fusion outlines a check box in a shade darker than the window, which a dark palette swallows.
class OutlinedIndicators : public QProxyStyle {
public:
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton) {
            painter->save();
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(blend(option->palette.color(QPalette::Text), option->palette.color(QPalette::Base), 0.5F));
            painter->setBrush(Qt::NoBrush);
            const QRectF edge = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
            if (element == PE_IndicatorCheckBox) {
                painter->drawRect(edge);
            } else {
                painter->drawEllipse(edge);
            }
            painter->restore();
        }
    }
};

void mendDarkTheme() {
    const QPalette system = QApplication::palette();
    if (QApplication::style()->name() == "fusion") {
        QApplication::setStyle(new OutlinedIndicators);
    }
    // Under some dark themes, Qt 6.4 leaves placeholders black.
    constexpr int nearlyBlack = 64;
    if (system.color(QPalette::PlaceholderText).lightness() < nearlyBlack) {
        QPalette mended;
        mended.setColor(QPalette::PlaceholderText,
                        blend(system.color(QPalette::Text), system.color(QPalette::Base), 0.5F));
        QApplication::setPalette(mended);
    }
}

} // namespace

void describeApplication() {
    QApplication::setOrganizationName("ncv");
    QApplication::setApplicationName("ncv");
    QApplication::setApplicationDisplayName("Nested CV Calculator");
    QApplication::setDesktopFileName("ncv");
    if (isDark(QApplication::palette())) {
        mendDarkTheme();
    }
}

} // namespace ncv::ui
