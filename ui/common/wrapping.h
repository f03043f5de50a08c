#pragma once

#include <QFont>
#include <QString>
#include <QStringList>

namespace ncv::ui {

/// Breaks between words, or anywhere in a word that is wider than a line. Gives at least one line.
QStringList wrapLines(const QString& text, const QFont& font, double width);

} // namespace ncv::ui
