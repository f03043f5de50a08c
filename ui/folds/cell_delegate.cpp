#include "ui/folds/cell_delegate.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/table/number_lists.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QClipboard>
#include <QColor>
#include <QGuiApplication>
#include <QKeySequence>
#include <QLineEdit>
#include <QPalette>
#include <QPen>
#include <QRectF>
#include <QStyle>
#include <Qt>

#include <algorithm>
#include <limits>
#include <string>

namespace ncv::ui {
namespace {

bool clipboardHoldsSeveralCells() {
    const std::string text = trimmed(QGuiApplication::clipboard()->text());
    const auto items = listItems(text);
    return contains(text, '\n') || contains(text, '\t') ||
           (items.size() > 1 && std::ranges::all_of(items, looksNumeric));
}

} // namespace

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const bool invalid = index.data(Qt::AccessibleDescriptionRole).isValid();
    const QColor accent =
        invalid ? errorColour(option.palette) : option.palette.color(QPalette::Active, QPalette::Highlight);
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    if (invalid || selected) {
        painter->fillRect(option.rect, blend(accent, option.palette.color(QPalette::Base), selected ? 0.2F : 0.1F));
    }
    const QColor grid = blend(option.palette.color(QPalette::Text), option.palette.color(QPalette::Base), 0.14F);
    painter->fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, grid);
    painter->fillRect(option.rect.right(), option.rect.top(), 1, option.rect.height(), grid);
    QStyleOptionViewItem plain = option;
    plain.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus | QStyle::State_MouseOver);
    plain.rect.adjust(2, 0, -2, 0);
    QStyledItemDelegate::paint(painter, plain, index);

    const bool isCursor = option.state.testFlag(QStyle::State_HasFocus);
    if (invalid || isCursor) {
        painter->save();
        painter->setPen(QPen(accent, isCursor ? 2 : 1, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter->drawRect(QRectF(option.rect).adjusted(1, 1, -1, -1));
        painter->restore();
    }
}

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const {
    auto* editor = new QLineEdit(parent);
    editor->setMaxLength(std::numeric_limits<int>::max());
    editor->setAlignment(Qt::Alignment::fromInt(index.data(Qt::TextAlignmentRole).toInt()));
    editor->setAccessibleName(index.model()->headerData(index.column(), Qt::Horizontal).toString());
    return editor;
}

bool CellDelegate::eventFilter(QObject* editor, QEvent* event) {
    if (event->type() != QEvent::KeyPress) {
        return QStyledItemDelegate::eventFilter(editor, event);
    }
    auto* key = static_cast<QKeyEvent*>(event);
    auto* widget = static_cast<QWidget*>(editor);
    const bool isEnter = key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter;
    if (!isEnter && !(key->matches(QKeySequence::Paste) && clipboardHoldsSeveralCells())) {
        return QStyledItemDelegate::eventFilter(editor, event);
    }
    if (isEnter) {
        emit commitData(widget);
    }
    emit closeEditor(widget, NoHint);
    emit keyPassed(key);
    return true;
}

} // namespace ncv::ui
