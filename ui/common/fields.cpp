#include "ui/common/fields.h"

#include "ui/common/look.h"

#include <QApplication>
#include <QEvent>
#include <QKeyEvent>
#include <QKeySequence>
#include <QLabel>
#include <QObject>
#include <QPalette>
#include <QSpinBox>
#include <QWidget>

namespace ncv::ui {
namespace {

class UndoKeyFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) {
            return false;
        }
        const auto* key = static_cast<QKeyEvent*>(event);
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    }
};

} // namespace

QLabel* captionFor(QWidget* field, const QString& text) {
    auto* label = new QLabel(text);
    label->setBuddy(field);
    field->setAccessibleName(QString(text).remove('&'));
    return label;
}

void leaveUndoToTheStudy(QWidget* field) {
    field->installEventFilter(new UndoKeyFilter(field));
}

void markInvalid(QWidget* field, bool invalid) {
    QPalette own;
    if (invalid) {
        const QPalette system = QApplication::palette();
        own.setColor(QPalette::Text, errorColour(system));
        own.setColor(QPalette::Base, blend(errorColour(system), system.color(QPalette::Base), 0.1F));
    }
    field->setPalette(own);
}

QSpinBox* countBox(int least, int most, std::size_t value) {
    auto* box = new QSpinBox;
    box->setRange(least, most);
    box->setValue(static_cast<int>(value));
    return box;
}

} // namespace ncv::ui
