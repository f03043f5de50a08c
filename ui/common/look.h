#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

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
/// A label with a mnemonic that also gives the field its accessible name.
QLabel* captionFor(QWidget* field, const QString& text);

/// A field has an undo history of its own, which must not take the keys from the study's.
void leaveUndoToTheStudy(QWidget* field);

/// Asks, and returns the index of the chosen answer, or nothing for Cancel. The first answer is the default.
std::optional<int> ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers);

} // namespace ncv::ui
