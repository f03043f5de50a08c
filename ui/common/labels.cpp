#include "ui/common/labels.h"

#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"

#include <QObject>
#include <QPainter>
#include <QRegularExpression>
#include <QTextLayout>
#include <QTextLine>
#include <QTextOption>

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
    label->addAction(QObject::tr("&Copy"), label, [label] { copyText(label->text()); });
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
    QWidget* line = filled(new QWidget, QPalette::Mid);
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

QStringList wrapLines(const QString& text, const QFont& font, double width) {
    // Laid out with no-break spaces, so that "p < 0.001" stays on one line.
    static const QRegularExpression relation("p ([<=>]) ");
    QTextLayout layout(QString(text).replace(relation, "p\u00A0\\1\u00A0"), font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(font.hintingPreference() == QFont::PreferNoHinting);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines << text.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines.isEmpty() ? QStringList{QString()} : lines;
}

} // namespace ncv::ui
