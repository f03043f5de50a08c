#include "ui/common/labels.h"

#include <QApplication>
#include <QClipboard>
#include <QFont>
#include <QObject>
#include <QPainter>
#include <QPalette>

#include <array>

namespace ncv::ui {
namespace {

/// By way of the palette, so that a label follows a change of theme.
QPalette::ColorRole roleOf(Tone tone) {
    constexpr std::array roles{QPalette::Text, QPalette::PlaceholderText, QPalette::Link, QPalette::BrightText};
    return roles.at(static_cast<std::size_t>(tone));
}

} // namespace

QLabel* plainLabel(const QString& text, Tone tone, Type type) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setForegroundRole(roleOf(tone));
    label->setFont(fontOf(type));

    // Selectable text is several times slower to lay out, which every edit would feel.
    label->setContextMenuPolicy(Qt::ActionsContextMenu);
    label->addAction(QObject::tr("&Copy"), label, [label] { QApplication::clipboard()->setText(label->text()); });
    label->setText(text);
    return label;
}

QLabel* wrappingLabel(const QString& text, Tone tone, Type type) {
    QLabel* label = plainLabel(text, tone, type);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // Or one long word would widen the whole window.
    return label;
}

QLabel* captionLabel(const QString& text) {
    return wrappingLabel(text, Tone::Muted, Type::Caption);
}

QLabel* titleLabel(const QString& text, Type type) {
    QLabel* label = wrappingLabel(text);
    label->setFont(fontOf(type, QFont::Medium));
    return label;
}

void showText(QLabel* label, const QString& text) {
    label->setText(text);
    if (text.isEmpty() || label->parentWidget() != nullptr) {
        label->setVisible(!text.isEmpty());
    }
}

QWidget* ruleLine(Qt::Orientation orientation) {
    auto* line = new QWidget;
    line->setBackgroundRole(QPalette::Mid);
    line->setAutoFillBackground(true);
    if (orientation == Qt::Horizontal) {
        line->setFixedHeight(1);
    } else {
        line->setFixedWidth(1);
    }
    return line;
}

IconLabel::IconLabel(Icon which, QColor Colours::* colour, int side) : which_(which), colour_(colour) {
    setFixedSize(scaled(side), scaled(side));
}

void IconLabel::setIcon(Icon which, QColor Colours::* colour) {
    if (which != which_ || colour != colour_) {
        which_ = which;
        colour_ = colour;
        update();
    }
}

void IconLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintIcon(painter, which_, rect(), colours().*colour_);
}

} // namespace ncv::ui
