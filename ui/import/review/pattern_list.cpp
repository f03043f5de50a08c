#include "ui/import/review/pattern_list.h"

#include "core/base/keywords.h"
#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/import/review/tints.h"
#include "ui/theme/tokens.h"

#include <QCoreApplication>
#include <QInputMethodEvent>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTextCharFormat>
#include <QToolButton>

namespace ncv::ui {
namespace {

/// A line edit takes formats only as those of an input method, which count from its cursor.
void tintSlots(QLineEdit& field) {
    QList<QInputMethodEvent::Attribute> tints;
    for (const QRegularExpressionMatch& slot : QRegularExpression(R"(\{([a-z]+)[^{}]*\})").globalMatch(field.text())) {
        if (const auto role = fromKeyword<Role>(slot.captured(1).toStdString())) {
            QTextCharFormat format;
            format.setBackground(tintOf(*role));
            tints.append({QInputMethodEvent::TextFormat,
                          static_cast<int>(slot.capturedStart()) - field.cursorPosition(),
                          static_cast<int>(slot.capturedLength()), format});
        }
    }
    QInputMethodEvent event({}, tints);
    QCoreApplication::sendEvent(&field, &event);
}

} // namespace

PatternList::PatternList() {
    remember_->setChecked(true);
    QLabel* hint = captionLabel(tr("Braces mark what is read. Empty braces stand for anything. "
                                   "Drag over the line numbers to read only those lines."));
    setLayout(columnOf({titleLabel(tr("Patterns")), rows_, hint, remember_}));
}

bool PatternList::isRemembered() const {
    return remember_->isChecked();
}

void PatternList::addRow() {
    QLineEdit* field = fields_.emplace_back(new QLineEdit);
    field->setFont(codeFont());
    field->setAccessibleName(tr("Pattern %1").arg(fields_.size()));
    field->setPlaceholderText(tr("Click a score, or type a pattern"));
    QToolButton* remove = iconButton(Icon::Close, tr("Remove pattern %1").arg(fields_.size()));
    rows_->addWidget(widgetOf(rowOf({stretched(field), remove})));

    connect(field, &QLineEdit::editingFinished, this, &PatternList::takeEdits);
    connect(remove, &QToolButton::clicked, this, [this, field] {
        field->clear();
        takeEdits();
    });
}

void PatternList::takeEdits() {
    std::vector<std::string> typed;
    for (const QLineEdit* field : fields_) {
        if (!field->text().trimmed().isEmpty()) {
            typed.push_back(field->text().toStdString());
        }
    }
    if (typed != patterns_) {
        patterns_ = typed;
        emit changed(typed);
    }
}

void PatternList::present(const std::vector<std::string>& patterns) {
    patterns_ = patterns;
    while (fields_.size() <= patterns.size()) {
        addRow();
    }
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        QLineEdit& field = *fields_[index];
        field.setText(index < patterns.size() ? qs(patterns[index]) : QString());
        // A long pattern is scrolled to its last slot that reads a value.
        field.setCursorPosition(0);
        field.setCursorPosition(
            static_cast<int>(field.text().lastIndexOf(QRegularExpression(R"((?<=[^{^$#])\})")) + 1));
        tintSlots(field);
        field.parentWidget()->findChild<QToolButton*>()->setVisible(index < patterns.size());
        field.parentWidget()->setVisible(index <= patterns.size());
    }
    remember_->setVisible(!patterns.empty());
}

} // namespace ncv::ui
