#include "ui/common/fields.h"

#include "ui/common/layouts.h"
#include "ui/common/number_field.h"
#include "ui/theme/tokens.h"

#include <QComboBox>
#include <QEvent>
#include <QFocusEvent>
#include <QKeyEvent>
#include <QKeySequence>
#include <QLabel>
#include <QObject>
#include <QRegularExpression>
#include <QScreen>
#include <QSpinBox>
#include <QTimer>

namespace ncv::ui {
namespace {

class UndoKeyFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        // What a field has refused is no step of the study, so the field itself must take it back.
        const auto* number = qobject_cast<NumberField*>(watched);
        if (event->type() != QEvent::ShortcutOverride || (number != nullptr && !number->complaint().isEmpty())) {
            return false;
        }
        const auto* key = static_cast<QKeyEvent*>(event);
        // Under X11 a field would also take Ctrl+E, which exports, for the end of its line.
        const bool exports = key->keyCombination() == (Qt::CTRL | Qt::Key_E);
        return exports || key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    }
};

} // namespace

QLabel* captionFor(QWidget* field, const QString& text) {
    auto* label = new QLabel(text);
    label->setBuddy(field);
    label->setFont(fontOf(Type::Caption));
    label->setForegroundRole(QPalette::PlaceholderText);
    field->setAccessibleName(QString(text).remove('&'));
    return label;
}

void leaveUndoToTheStudy(QWidget* field) {
    field->installEventFilter(new UndoKeyFilter(field));
}

QWidget* captioned(QWidget* field, const QString& caption, const QString& tip) {
    field->setToolTip(tip);
    field->setWhatsThis(tip);
    return widgetOf(columnOf({captionFor(field, caption), field}, space::tight));
}

QComboBox* narrowableBox(const QStringList& items) {
    constexpr int mostShownItems = 20;
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMaxVisibleItems(mostShownItems);
    box->addItems(items);
    return box;
}

void resizeWithinScreen(QWidget& dialog, QSize size) {
    constexpr QSize frame(0, 40); // For the title bar.
    dialog.resize(
        QSize(scaled(size.width()), scaled(size.height())).boundedTo(dialog.screen()->availableSize() - frame));
}

QSpinBox* countBox(int least, int most, std::size_t value) {
    // Qt drops a key that does not fit, which turns "0.85" into 85. This takes it, and goes back to the old value.
    struct StrictBox : QSpinBox {
        QValidator::State validate(QString& text, int& position) const override {
            static const QRegularExpression fraction(R"([.,]\d{0,2}$)");
            return text.contains(fraction) ? QValidator::Intermediate : QSpinBox::validate(text, position);
        }
        void fixup(QString& /*text*/) const override {}

    protected:
        /// A click selects the count, so that typing replaces it.
        void focusInEvent(QFocusEvent* event) override {
            QSpinBox::focusInEvent(event);
            if (event->reason() == Qt::MouseFocusReason) {
                QTimer::singleShot(0, this, &QSpinBox::selectAll);
            }
        }
    };
    auto* box = new StrictBox;
    box->setRange(least, most);
    box->setValue(static_cast<int>(value));
    return box;
}

} // namespace ncv::ui
