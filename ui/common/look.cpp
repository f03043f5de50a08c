#include "ui/common/look.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QEvent>
#include <QLabel>
#include <QObject>
#include <Qt>

namespace ncv::ui {
namespace {

class TonedLabel : public QLabel {
public:
    explicit TonedLabel(Tone tone) : tone_(tone) { applyTone(); }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange) {
            applyTone();
        }
        QLabel::changeEvent(event);
    }

private:
    void applyTone() {
        const QPalette system = QApplication::palette();
        const QColor colour = tone_ == Tone::Error ? errorColour(system) : mutedColour(system);
        if (tone_ != Tone::Normal && palette().color(QPalette::WindowText) != colour) {
            QPalette own;
            own.setColor(QPalette::WindowText, colour);
            own.setColor(QPalette::Text, colour);
            setPalette(own);
        }
    }

    Tone tone_;
};

} // namespace

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Base).lightness() < 128;
}

QColor blend(const QColor& top, const QColor& bottom, float share) {
    const auto mix = [&](float a, float b) { return a * share + b * (1 - share); };
    return QColor::fromRgbF(mix(top.redF(), bottom.redF()), mix(top.greenF(), bottom.greenF()),
                            mix(top.blueF(), bottom.blueF()));
}

QColor errorColour(const QPalette& palette) {
    return isDark(palette) ? QColor(0xFF, 0x8A, 0x80) : QColor(0xB3, 0x26, 0x1E);
}

QColor mutedColour(const QPalette& palette) {
    return blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.66F);
}

QFont scaled(QFont font, double factor, QFont::Weight weight) {
    if (font.pixelSize() > 0) {
        font.setPixelSize(qRound(font.pixelSize() * factor));
    } else {
        font.setPointSizeF(font.pointSizeF() * factor);
    }
    font.setWeight(weight);
    return font;
}

QLabel* plainLabel(const QString& text, Tone tone) {
    auto* label = new TonedLabel(tone);
    label->setTextFormat(Qt::PlainText);
    // Selectable text is several times slower to lay out, which every edit would feel.
    label->setContextMenuPolicy(Qt::ActionsContextMenu);
    label->addAction(QObject::tr("&Copy"), label, [label] { QApplication::clipboard()->setText(label->text()); });
    label->setText(text);
    return label;
}

QLabel* wrappingLabel(const QString& text, Tone tone) {
    QLabel* label = plainLabel(text, tone);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // Or one long word would widen the whole window.
    return label;
}

} // namespace ncv::ui
