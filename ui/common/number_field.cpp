#include "ui/common/number_field.h"

#include "ui/common/fields.h"
#include "ui/common/qt_text.h"

#include <QSize>

#include <cmath>

namespace ncv::ui {

NumberField::NumberField(Rule rule, QWidget* parent) : QLineEdit(parent), rule_(std::move(rule)) {
    connect(this, &QLineEdit::textEdited, this, &NumberField::read);
}

QSize NumberField::sizeHint() const {
    return {9 * fontMetrics().horizontalAdvance('0'), QLineEdit::sizeHint().height()};
}

void NumberField::showValue(std::optional<double> value) {
    if (value != value_) {
        value_ = value;
        setText(value ? qs(exactText(*value)) : QString());
        setComplaint({});
    }
}

void NumberField::dropInvalidText() {
    if (!complaint_.isEmpty()) {
        clear();
        setComplaint({});
    }
}

void NumberField::read() {
    const std::string typed = trimmed(text());
    const bool groupsThousands = rule_.whole && contains(typed, ',');
    const auto number =
        (groupsThousands ? typedSizeCell(typed, typingHabit()) : typedScoreCell(typed, typingHabit())).number();
    const bool valid =
        number && *number >= rule_.least && *number <= rule_.most && (!rule_.whole || *number == std::floor(*number));
    setComplaint(valid || typed.empty()
                     ? QString()
                     : accessibleName() + ": " + qs(inQuotes(typed)) + " is not used. Enter " + rule_.wanted + ".");
    // An invalid entry counts as none, or "1" typed on the way to "1x" would stay in force unseen.
    value_ = valid ? number : std::nullopt;
    emit entered(value_);
}

void NumberField::setComplaint(const QString& complaint) {
    if (complaint != complaint_) {
        complaint_ = complaint;
        markInvalid(this, !complaint.isEmpty());
        setAccessibleDescription(complaint);
        emit complaintChanged();
    }
}

} // namespace ncv::ui
