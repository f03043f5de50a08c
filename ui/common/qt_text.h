#pragma once

#include "core/base/text.h"
#include "core/study/numbers.h"

#include <QLocale>
#include <QString>

// Between core's UTF-8 and Qt's text. Qt finds markup and mnemonics in strings, so user text passes through here.
namespace ncv::ui {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline std::string trimmed(const QString& text) {
    return std::string(trim(text.toStdString()));
}

/// A tooltip that shows `text` literally, and wraps.
inline QString plainTip(std::string_view text) {
    return text.empty() ? QString() : "<p style='white-space:pre-wrap'>" + qs(text).toHtmlEscaped() + "</p>";
}

/// For tabs, menus and buttons, where "&" would underline the next letter.
inline QString withoutMnemonic(std::string_view text) {
    return qs(text).replace('&', "&&");
}

/// Only ever used to settle a typed "1,234".
inline DecimalMark typingHabit() {
    return QLocale().decimalPoint() == "," ? DecimalMark::Comma : DecimalMark::Point;
}

} // namespace ncv::ui
