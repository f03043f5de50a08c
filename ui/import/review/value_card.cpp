#include "ui/import/review/value_card.h"

#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace ncv::ui {

ValueCard::ValueCard(QWidget* parent) : Canvas(roundedGround(&Colours::page, &Colours::fieldBorder)) {
    setParent(parent);
    setAccessibleName(tr("What this is"));
    setFont(fontOf(Type::Text));
    setCursor(Qt::ArrowCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    setFocusProxy(role_);
    role_->setAccessibleName(tr("This is"));
    role_->setMaxVisibleItems(static_cast<int>(Role::Part));
    metric_->setAccessibleName(tr("Its metric"));
    metric_->setEditable(true);
    metric_->setInsertPolicy(QComboBox::NoInsert);
    metric_->setCompleter(nullptr);
    metric_->lineEdit()->setPlaceholderText(tr("metric"));
    metric_->addItems({"accuracy", "auc", "f1", "dice", "r2", "rmse", "mae", "loss"});
    constexpr int metricWidth = 120;
    metric_->setFixedWidth(scaled(metricWidth));

    setLayout(rowOf({lead_, role_, of_, metric_, count_}, space::close, inset(space::related, space::close)));
    layout()->setSizeConstraint(QLayout::SetFixedSize);

    connect(role_, &QComboBox::activated, this, &ValueCard::takeChoice);
    connect(metric_, &QComboBox::activated, this, &ValueCard::takeChoice);
    connect(metric_->lineEdit(), &QLineEdit::editingFinished, this, &ValueCard::takeChoice);
    hide();
}

void ValueCard::present(const PatternSlot& slot, bool isNumber) {
    slot_ = slot;
    lead_->setText(slot.isList ? tr("These are") : isNumber ? tr("This number is") : tr("This is"));
    role_->clear();
    for (const auto& [role, name] : {std::pair{Role::Outer, tr("Outer score")},
                                     {Role::Inner, tr("Inner score")},
                                     {Role::Train, tr("Training score")},
                                     {Role::Size, tr("Fold size")},
                                     {Role::Fold, tr("Fold")},
                                     {Role::Repeat, tr("Repeat")},
                                     {Role::Model, tr("Model")},
                                     {Role::Metric, tr("Metric")},
                                     {Role::DataSet, tr("Data set")},
                                     {Role::Params, tr("Hyperparameters")},
                                     {Role::Ignore, tr("Not read")}}) {
        const bool takesNumber = isScore(role) || role == Role::Size;
        if (slot.isList ? isScore(role) || role == Role::Ignore : isNumber || !takesNumber) {
            role_->addItem(name, static_cast<int>(role));
        }
    }
    role_->setCurrentIndex(role_->findData(static_cast<int>(slot.role)));
    metric_->setEditText(qs(slot.metric));
    of_->setVisible(isScore(slot.role));
    metric_->setVisible(isScore(slot.role));
    count_->hide();
    show();
}

void ValueCard::showCount(std::size_t alike) {
    showText(count_, alike == 0 ? QString() : alike == 1 ? tr("none like it") : tr("%1 like it").arg(alike));
    layout()->activate();
    move(std::max(std::min(x(), parentWidget()->width() - width() - space::close), space::tight), y());
}

void ValueCard::takeChoice() {
    const PatternSlot before = slot_;
    slot_.role = static_cast<Role>(role_->currentData().toInt());
    const QString metric = metric_->currentText().remove(QRegularExpression("[{}*]")).trimmed();
    slot_.metric = isScore(slot_.role) ? metric.toStdString() : "";
    of_->setVisible(isScore(slot_.role));
    metric_->setVisible(isScore(slot_.role));
    if (isVisible() && slot_.text() != before.text()) {
        emit changed();
    }
}

void ValueCard::placeAt(const QRect& target) {
    layout()->activate();
    const QSize room = parentWidget()->size();
    const int below = target.bottom() + space::close;
    const int left = std::min(target.left() - space::columns, room.width() - width() - space::close);
    move(std::max(left, space::tight),
         below + height() < room.height() ? below : target.top() - space::close - height());
}

void ValueCard::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Cancel) || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        takeChoice();
        emit closed();
    }
}

} // namespace ncv::ui
