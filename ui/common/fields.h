#pragma once

#include <QSize>
#include <QString>
#include <QStringList>

#include <cstddef>

class QComboBox;
class QLabel;
class QSpinBox;
class QWidget;

// What the fields of every form share.
namespace ncv::ui {

/// A label with a mnemonic that also gives the field its accessible name.
QLabel* captionFor(QWidget* field, const QString& text);

/// A field has an undo history of its own, which must not take the keys from the study's.
void leaveUndoToTheStudy(QWidget* field);

/// The field under its caption.
QWidget* captioned(QWidget* field, const QString& caption, const QString& tip = {});

/// A combo box that takes whatever width its place has.
QComboBox* narrowableBox(const QStringList& items = {});

/// The dialog opens at that size, or as large as the screen allows.
void resizeWithinScreen(QWidget& dialog, QSize size);

QSpinBox* countBox(int least, int most, std::size_t value);

} // namespace ncv::ui
