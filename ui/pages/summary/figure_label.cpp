#include "ui/pages/summary/figure_label.h"

#include "core/base/text.h"
#include "core/study/edits/fold_editing.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"

#include <QAction>
#include <QClipboard>
#include <QFont>
#include <QGuiApplication>
#include <QKeySequence>
#include <QPainter>
#include <QStyle>
#include <QStyleOptionFocusRect>
#include <QStylePainter>

#include <algorithm>

namespace ncv::ui {

FigureLabel::FigureLabel(Type type, Qt::Alignment side) {
    setFont(fontOf(type, type == Type::Text ? QFont::Normal : QFont::Medium));
    setAlignment(side | Qt::AlignVCenter);
    setMinimumWidth(1);
    setTextFormat(Qt::PlainText);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    // With a plain minus and no thousands separators, so that a spreadsheet takes it for a number.
    addAction(tr("&Copy"), QKeySequence::Copy, this, [this] {
        QGuiApplication::clipboard()->setText(text().replace(u'−', '-').remove(','));
    })->setShortcutContext(Qt::WidgetShortcut);
}

void FigureLabel::setFigure(const FigureLine& figure) {
    setText(qs(figure.value));
    setToolTip(plainTip(figure.explanation));
    setObjectName(qs(figure.label));
    setAccessibleName(qs(cat(figure.label, " ", figure.value)));
    setAccessibleDescription(qs(figure.explanation));
}

void FigureLabel::paintEvent(QPaintEvent* /*event*/) {
    QFont fitted = font();
    if (const int needed = fontMetrics().horizontalAdvance(text()); needed > width()) {
        fitted.setPixelSize(std::max(fitted.pixelSize() * width() / needed, 1));
    }

    QPainter painter(this);
    painter.setFont(fitted);
    painter.setPen(colours().text);
    painter.drawText(rect(), alignment().toInt(), text());
    if (showsFocus(*this)) {
        paintFocusRing(painter, rect(), space::tight);
    }
}

} // namespace ncv::ui
