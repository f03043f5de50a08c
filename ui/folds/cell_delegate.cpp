#include "ui/folds/cell_delegate.h"

#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/table/number_cells.h"
#include "ui/common/qt_text.h"
#include "ui/folds/fold_model.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QClipboard>
#include <QColor>
#include <QFont>
#include <QGuiApplication>
#include <QKeySequence>
#include <QLineEdit>
#include <QRect>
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

bool endsRepeat(const QModelIndex& index) {
    const int column = FoldModel::columnOf(Field::Repeat);
    const QModelIndex below = index.sibling(index.row() + 1, column);
    return below.isValid() && below.data(Qt::EditRole) != index.siblingAtColumn(column).data(Qt::EditRole);
}

} // namespace

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Colours& theme = colours();
    const QRect& rect = option.rect;
    const Field field = FoldModel::fieldOf(index.column());
    const bool isInvalid = index.data(Qt::AccessibleDescriptionRole).isValid();
    if (isInvalid) {
        painter->fillRect(rect, theme.wash(theme.error));
    } else if (enteredAtEnd == index) {
        painter->fillRect(rect, theme.page); // The view has already painted the selection.
    } else if (option.state.testFlag(QStyle::State_Selected) || markedRow_ == index.row()) {
        painter->fillRect(rect, theme.selected);
    }
    painter->fillRect(rect.right(), rect.top(), 1, rect.height(), theme.rule);
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, endsRepeat(index) ? theme.fieldBorder : theme.rule);

    const QRect room = rect.adjusted(rect.left() == 0 ? space::apart : space::close, 0, -space::close, 0);
    painter->setFont(fontOf(Type::Text, field == Field::Outer ? QFont::Medium : QFont::Normal));
    painter->setPen(field <= Field::Fold ? theme.quiet : theme.text);
    if (isInvalid) {
        painter->setPen(theme.error);
        painter->drawRect(rect.adjusted(0, 0, -1, -1));
    }
    painter->drawText(room, index.data(Qt::TextAlignmentRole).toInt(),
                      painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, room.width()));

    if (option.state.testFlag(QStyle::State_HasFocus) && enteredAtEnd == index) {
        painter->fillRect(rect.left(), rect.bottom() - 1, rect.width(), 2, theme.accent);
    } else if (option.state.testFlag(QStyle::State_HasFocus)) {
        paintFocusRing(*painter, rect, 0);
    }
}

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const {
    auto* editor = new QLineEdit(parent);
    editor->setFrame(false);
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
