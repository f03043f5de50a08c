#pragma once

#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QColor>
#include <QFont>
#include <QLabel>
#include <QPaintEvent>
#include <QString>
#include <QStringList>
#include <QWidget>
#include <Qt>

namespace ncv::ui {

enum class Tone { Normal, Muted, Accent, Error };

/// A label that never takes its text for markup, and whose menu copies it.
QLabel* plainLabel(const QString& text = {}, Tone tone = Tone::Normal, Type type = Type::Text);
QLabel* wrappingLabel(const QString& text = {}, Tone tone = Tone::Normal, Type type = Type::Text);

/// Small and quiet. It wraps.
QLabel* captionLabel(const QString& text = {});

/// In a heavier weight. It wraps.
QLabel* titleLabel(const QString& text = {}, Type type = Type::Heading);

/// Sets the text, and hides the label while there is none.
void showText(QLabel* label, const QString& text);

/// A line one pixel thick.
QWidget* ruleLine(Qt::Orientation orientation = Qt::Horizontal);

/// An icon that is no button.
class IconLabel : public QWidget {
public:
    explicit IconLabel(Icon which, QColor Colours::* colour = &Colours::quiet, int side = extent::icon);

    void setIcon(Icon which, QColor Colours::* colour);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Icon which_;
    QColor Colours::* colour_;
};

/// Breaks between words, or anywhere in a word that is wider than a line. Gives at least one line.
QStringList wrapLines(const QString& text, const QFont& font, double width);

} // namespace ncv::ui
