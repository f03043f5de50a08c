#include "ui/pages/summary/figure_label.h"

#include "core/base/text.h"
#include "core/study/edits/fold_editing.h"
#include "ui/common/qt_text.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QKeySequence>
#include <QStyle>
#include <QStyleOptionFocusRect>
#include <QStylePainter>
#include <Qt>

namespace ncv::ui {

FigureLabel::FigureLabel(QWidget* parent) : QLabel(parent) {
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

void FigureLabel::paintEvent(QPaintEvent* event) {
    QLabel::paintEvent(event);
    if (hasFocus()) {
        QStyleOptionFocusRect focus;
        focus.initFrom(this);
        QStylePainter(this).drawPrimitive(QStyle::PE_FrameFocusRect, focus);
    }
}

} // namespace ncv::ui
