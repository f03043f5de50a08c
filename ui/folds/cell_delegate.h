#pragma once

#include <QEvent>
#include <QKeyEvent>
#include <QModelIndex>
#include <QObject>
#include <QPainter>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QWidget>

#include <cstddef>
#include <optional>

namespace ncv::ui {

/// Edits every cell as text, since Qt's number editor would round it, and outlines the cursor and invalid cells.
class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    std::optional<std::size_t> markedRow() const { return markedRow_; }
    void markRow(std::optional<std::size_t> row) { markedRow_ = row; }

    /// After Enter in the last row, typing adds a row. The cursor is then drawn as a line below this cell.
    QPersistentModelIndex enteredAtEnd;

signals:
    /// The editor has closed on a key that the table should act on: Enter, or a paste of several cells.
    void keyPassed(QKeyEvent* event);

protected:
    bool eventFilter(QObject* editor, QEvent* event) override;

private:
    std::optional<std::size_t> markedRow_;
};

} // namespace ncv::ui
