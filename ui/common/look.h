#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QString>

class QLabel;
class QWidget;

// Colours and labels that follow the system's palette, light or dark.
namespace ncv::ui {

bool isDark(const QPalette& palette);
/// `share` of `top` over `bottom`.
QColor blend(const QColor& top, const QColor& bottom, float share);
QColor errorColour(const QPalette& palette);
QColor mutedColour(const QPalette& palette);
QFont scaled(QFont font, double factor, QFont::Weight weight = QFont::Normal);

enum class Tone { Normal, Muted, Error };

/// A label that never takes its text for markup, and whose menu copies it.
QLabel* plainLabel(const QString& text = {}, Tone tone = Tone::Normal);
QLabel* wrappingLabel(const QString& text = {}, Tone tone = Tone::Normal);

} // namespace ncv::ui
