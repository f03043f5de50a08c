#include "ui/window/workspace.h"

#include "core/base/place.h"
#include "ui/folds/fold_view.h"
#include "ui/theme/tokens.h"

#include <QAction>
#include <QLineEdit>
#include <QPointer>
#include <QWidget>
#include <Qt>

#include <utility>

namespace ncv::ui {

Workspace::Workspace(Document& document) : inputs_(new InputsPanel(document)), results_(new ResultsPanel(document)) {
    constexpr int narrowestInputs = 440;
    constexpr int narrowestResults = 560;
    inputs_->setMinimumWidth(scaled(narrowestInputs));
    results_->setMinimumWidth(scaled(narrowestResults));
    addWidget(inputs_);
    addWidget(results_);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    setSizes({scaled(extent::inputs), scaled(narrowestResults)});

    connect(results_, &ResultsPanel::foldClicked, inputs_->table(), &FoldView::showFold);
    connect(results_, &ResultsPanel::foldPointedAt, inputs_->table(), &FoldView::markFold);
    connect(inputs_->series()->addModelAction(), &QAction::triggered, this, [this] {
        inputs_->table()->showCell(0, Field::Outer);
        focusTable();
    });
}

/// The size of the narrow arrangement, or the window could never get there.
QSize Workspace::minimumSizeHint() const {
    return {results_->minimumWidth(), QSplitter::minimumSizeHint().height()};
}

void Workspace::toggleInputs() {
    if (isNarrow_) {
        switchFocus();
        return;
    }
    hidesInputs_ = !hidesInputs_;
    inputs_->setVisible(!hidesInputs_);
}

void Workspace::focusTable() {
    if (!isNarrow_ && hidesInputs_) {
        toggleInputs();
    }
    results_->showInputs();
    inputs_->shownTable()->setFocus(Qt::TabFocusReason);
}

void Workspace::switchFocus() {
    if (isNarrow_ ? inputs_->isVisible() : inputs_->shownTable()->hasFocus()) {
        results_->focusResults();
    } else {
        focusTable();
    }
}

void Workspace::resizeEvent(QResizeEvent* event) {
    setNarrow(width() < scaled(extent::narrowWindow));
    QSplitter::resizeEvent(event);
}

void Workspace::setNarrow(bool isNarrow) {
    if (std::exchange(isNarrow_, isNarrow) == isNarrow) {
        return;
    }
    const bool isTyping = inputs_->isAncestorOf(window()->focusWidget());
    QPointer<QWidget> focused = window()->focusWidget();
    const bool isInMidEntry = isTyping && qobject_cast<QLineEdit*>(focused) != nullptr;

    results_->hostInputs(isNarrow ? inputs_ : nullptr);
    if (!isNarrow) {
        insertWidget(0, inputs_);
        inputs_->setVisible(!hidesInputs_);
        setSizes({scaled(extent::inputs), width() - scaled(extent::inputs) - handleWidth()});
    }
    if (isInMidEntry) {
        results_->showInputs();
    }
    if (isTyping && focused && inputs_->isVisibleTo(this)) {
        focused->setFocus();
    }
    emit narrowChanged(isNarrow);
}

} // namespace ncv::ui
