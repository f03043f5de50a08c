#include "ui/folds/fold_view.h"

#include "core/base/limits.h"
#include "core/import/paste.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QItemSelection>
#include <QItemSelectionModel>
#include <QKeySequence>
#include <QScrollBar>
#include <QSizePolicy>

#include <algorithm>
#include <utility>
#include <vector>

namespace ncv::ui {

FoldView::FoldView(Document& document) : model_(new FoldModel(document, this)), history_(document.history()) {
    connect(delegate_, &CellDelegate::keyPassed, this, &FoldView::keyPressEvent);
    setModel(model_);
    setItemDelegate(delegate_);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum); // So that "Add fold" follows the last row.
    setAccessibleName(tr("Fold table"));
    setEditTriggers(AnyKeyPressed | DoubleClicked | EditKeyPressed);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addActions();

    connect(model_, &FoldModel::dataChanged, this, &FoldView::fitColumns);
    connect(model_, &FoldModel::rowsRemoved, this, &FoldView::fitColumns);
    connect(model_, &FoldModel::rowsInserted, this, &FoldView::updateGeometry);
    connect(model_, &FoldModel::rowsRemoved, this, &FoldView::updateGeometry);
    connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, &FoldView::updateGeometry);
    connect(&document, &Document::started, this, [this] {
        tabbedFrom_.reset();
        showCell(0, Field::Outer);
        setFocus();
    });
    fitColumns();
}

void FoldView::addActions() {
    const auto add = [this](const QString& text, const QKeySequence& keys, auto run) {
        QAction* action = addAction(text, keys, this, run);
        action->setShortcutContext(Qt::WidgetShortcut);
        return action;
    };
    const auto separate = [this] { addAction(QString())->setSeparator(true); };
    const auto selection = [this] { return selectionModel()->selection(); };
    add(tr("Cu&t"), QKeySequence::Cut, [=, this] {
        copy();
        model_->fill(selection(), "", tr("Cut"));
    });
    add(tr("&Copy"), QKeySequence::Copy, [this] { copy(); });
    add(tr("&Paste"), QKeySequence::Paste, [this] { paste(); });
    add(tr("&Delete"), {}, [=, this] {
        model_->fill(selection(), "", tr("Delete"));
    })->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    add(tr("&Fill down"), Qt::CTRL | Qt::Key_D, [=, this] { model_->fillDown(selection()); });
    add(tr("Select &all"), QKeySequence::SelectAll, [this] { selectAll(); });
    separate();
    add(tr("&Insert row above"), Qt::CTRL | Qt::Key_Plus,
        [this] { model_->insertFolds(std::max(currentIndex().row(), 0), 1); });
    add(tr("Add row at the &end"), Qt::CTRL | Qt::Key_Return, [this] { appendFold(); });
    add(tr("Re&move rows"), Qt::CTRL | Qt::Key_Minus, [=, this] {
        model_->removeFolds(selection());
        setCurrentIndex(currentIndex());
    });
}

void FoldView::appendFold() {
    finishTyping();
    model_->insertFolds(model_->rowCount(), 1);
    showCell(model_->rowCount() - 1, FoldModel::fieldOf(std::max(currentIndex().column(), firstColumn())));
    setFocus();
}

void FoldView::markFold(std::optional<std::size_t> row) {
    if (row != delegate_->markedRow()) {
        delegate_->markRow(row);
        viewport()->update();
    }
}

QSize FoldView::sizeHint() const {
    const int scrollBar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    const int rows = std::min(model_->rowCount(), 200); // No screen shows more.
    return {width(), horizontalHeader()->height() + rows * verticalHeader()->defaultSectionSize() + scrollBar};
}

QSize FoldView::minimumSizeHint() const {
    return {0, horizontalHeader()->height() + verticalHeader()->defaultSectionSize()};
}

int FoldView::firstColumn() const {
    return FoldModel::columnOf(isColumnHidden(FoldModel::columnOf(Field::Repeat)) ? Field::Fold : Field::Repeat);
}

/// Only the longest text among the first rows, the last and the cursor's is measured.
int FoldView::contentWidth(int column) const {
    constexpr int measuredRows = 40;
    QString longest;
    const auto consider = [&](int row) {
        const QString text = model_->index(row, column).data().toString();
        if (text.size() > longest.size()) {
            longest = text;
        }
    };
    for (int row = 0; row < std::min(model_->rowCount(), measuredRows); ++row) {
        consider(row);
    }
    consider(model_->rowCount() - 1);
    consider(currentIndex().row());
    return fontMetrics().horizontalAdvance(longest) + 2 * space::close + space::tight;
}

void FoldView::fitColumns() {
    setColumnHidden(FoldModel::columnOf(Field::Repeat), !model_->hasRepeats());
    const int last = model_->columnCount() - 1;
    const int digit = fontMetrics().horizontalAdvance('0');
    int used = 0;
    for (int column = firstColumn(); column < last; ++column) {
        const int least = FoldModel::fieldOf(column) >= Field::Train ? 9 * digit : 6 * digit;
        const int title = horizontalHeader()->fontMetrics().horizontalAdvance(
            model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        const int width = std::max({least, title + 2 * space::close + 2, std::min(contentWidth(column), 24 * digit)}) +
                          (column == firstColumn() ? space::close : 0);
        setColumnWidth(column, width);
        used += width;
    }
    // Hyperparameters take the rest. Their tooltip has whatever does not fit.
    setColumnWidth(last, std::max(viewport()->width() - used, 15 * digit));
}

void FoldView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (verticalHeader()->length() <= viewport()->height()) {
        scrollToTop(); // The cursor may have moved to a new row before the table grew for it.
    }
    fitColumns();
}

void FoldView::showCell(std::size_t row, Field field) {
    setEnteredAtEnd({});
    selectionModel()->setCurrentIndex(model_->index(static_cast<int>(row), FoldModel::columnOf(field)),
                                      QItemSelectionModel::ClearAndSelect);
    scrollTo(currentIndex());
}

void FoldView::showFold(std::size_t row) {
    showCell(row, Field::Outer);
    selectionModel()->select(currentIndex(), QItemSelectionModel::Select | QItemSelectionModel::Rows);
}

void FoldView::copy() {
    copyText(qs(clipboardText(model_->cells(selectionModel()->selection()))));
}

void FoldView::paste() {
    const QString text = QGuiApplication::clipboard()->text();
    const QItemSelection selection = selectionModel()->selection();
    const QModelIndex corner = selection.size() == 1 ? QModelIndex(selection.front().topLeft()) : currentIndex();
    if (text.isEmpty() || !corner.isValid()) {
        return;
    }
    QModelIndex at = corner.siblingAtColumn(std::max(corner.column(), firstColumn()));
    std::vector<Field> fields;
    for (int column = at.column(); column < model_->columnCount(); ++column) {
        fields.push_back(FoldModel::fieldOf(column));
    }
    const auto block = cellsToPaste(text.toStdString(), fields);
    if (!block || block->size() + at.row() > limits::rows) {
        emit tablePasted();
    } else if (block->size() == 1 && block->front().size() == 1 && !selection.isEmpty()) {
        model_->fill(selection, block->front().front(), tr("Paste"));
    } else {
        model_->paste(at, *block);
    }
}

void FoldView::setEnteredAtEnd(const QModelIndex& cell) {
    delegate_->enteredAtEnd = cell;
    update(currentIndex());
}

void FoldView::enter(bool upwards) {
    const bool atEnd = !upwards && currentIndex().row() + 1 == model_->rowCount();
    const int step = upwards ? -1 : 1;
    const int row = std::clamp(currentIndex().row() + step, 0, model_->rowCount() - 1);
    const int column = tabbedFrom_.value_or(std::max(currentIndex().column(), firstColumn()));
    tabbedFrom_.reset();
    showCell(row, FoldModel::fieldOf(column));
    const bool needsMending = currentIndex().data(Qt::AccessibleDescriptionRole).isValid();
    if (atEnd && !currentIndex().data().toString().isEmpty() && !needsMending) {
        setEnteredAtEnd(currentIndex());
        fieldOfNewRow_ = FoldModel::fieldOf(column);
    }
}

void FoldView::keyPressEvent(QKeyEvent* event) {
    const bool types = !event->text().isEmpty() && event->text().front().isPrint() &&
                       !event->modifiers().testFlag(Qt::ControlModifier);
    // Typing that follows Enter in the last row, or Tab in its last cell, goes into a new row.
    const bool followsEnter = delegate_->enteredAtEnd == currentIndex();
    if (!event->text().isEmpty()) {
        setEnteredAtEnd({});
    }
    if (followsEnter && types && currentIndex().isValid()) {
        stepsBeforeNewRow_ = history_.index();
        model_->insertFolds(model_->rowCount(), 1);
        showCell(model_->rowCount() - 1, fieldOfNewRow_);
    }
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        enter(event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (event->matches(QKeySequence::Paste)) {
        paste();
    } else {
        QTableView::keyPressEvent(event);
    }
}

void FoldView::mousePressEvent(QMouseEvent* event) {
    setEnteredAtEnd({});
    tabbedFrom_.reset();
    QTableView::mousePressEvent(event);
}

QModelIndex FoldView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
    setEnteredAtEnd({});
    if (action == MoveNext && !tabbedFrom_) {
        tabbedFrom_ = currentIndex().column();
    } else if (action != MoveNext && action != MovePrevious) {
        tabbedFrom_.reset();
    }
    // From row to row, Tab passes over the labels, since typing on would change which folds are paired.
    const int row = currentIndex().row();
    const int firstValue = FoldModel::columnOf(Field::Size);
    const int last = model_->columnCount() - 1;
    if (action == MoveNext && currentIndex().column() == last) {
        if (row + 1 < model_->rowCount()) {
            return model_->index(row + 1, firstValue);
        }
        setEnteredAtEnd(currentIndex());
        fieldOfNewRow_ = Field::Size;
        return currentIndex();
    }
    if (action == MovePrevious && currentIndex().column() == firstValue && row > 0) {
        return model_->index(row - 1, last);
    }
    return QTableView::moveCursor(action, modifiers);
}

/// Joins the typing with the row that it added, so that one undo takes back both. Escape then leaves no empty row,
/// which would count as a fold that failed.
void FoldView::typingEnded() {
    const std::optional<int> before = std::exchange(stepsBeforeNewRow_, std::nullopt);
    if (!before || history_.index() <= *before || history_.index() > *before + 2) {
        return;
    }
    const int row = model_->rowCount() - 1;
    const int column = FoldModel::columnOf(fieldOfNewRow_);
    const QString typed = model_->index(row, column).data(Qt::EditRole).toString();
    history_.setIndex(*before);
    if (!typed.isEmpty()) {
        history_.beginMacro(tr("Typing"));
        model_->insertFolds(row, 1);
        model_->setData(model_->index(row, column), typed, Qt::EditRole);
        history_.endMacro();
    }
    showCell(model_->rowCount() - 1, fieldOfNewRow_);
}

} // namespace ncv::ui
