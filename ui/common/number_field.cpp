#include "ui/common/number_field.h"

#include "core/base/text.h"
#include "core/study/cell.h"
#include "core/study/edits/fold_editing.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"

#include <string>
#include <utility>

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
        setText(value ? qs(exactText(*value)) + rule_.unit : QString());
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
    const QString entry = text().trimmed();
    const std::string typed = trimmed(entry.endsWith(rule_.unit) ? entry.chopped(rule_.unit.size()) : entry);
    const bool groupsThousands = rule_.whole && contains(typed, ',');
    const Cell cell = groupsThousands ? typedSizeCell(typed, typingHabit()) : typedScoreCell(typed, typingHabit());
    const std::optional<double> number = cell.number();
    const bool valid = number && rule_.allows(*number);

    QString complaint;
    if (!valid && !typed.empty()) {
        complaint = tr("%1: %2 is not valid. Enter %3.").arg(accessibleName(), qs(inQuotes(typed)), rule_.wanted);
    }
    setComplaint(complaint);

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
