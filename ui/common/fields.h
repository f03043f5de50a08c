#pragma once

#include <QString>

#include <cstddef>

class QLabel;
class QSpinBox;
class QWidget;

// What the fields of every form share.
namespace ncv::ui {

/// A label with a mnemonic that also gives the field its accessible name.
QLabel* captionFor(QWidget* field, const QString& text);

/// A field has an undo history of its own, which must not take the keys from the study's.
void leaveUndoToTheStudy(QWidget* field);

/// Colours a field's text to show that it is not valid.
void markInvalid(QWidget* field, bool invalid);

QSpinBox* countBox(int least, int most, std::size_t value);

} // namespace ncv::ui
