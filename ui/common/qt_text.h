#pragma once

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLocale>
#include <QString>
#include <QStringList>

#include <cstddef>
#include <functional>
#include <ranges>
#include <string>
#include <string_view>

// Between core's UTF-8 and Qt's text. Qt finds markup and mnemonics in strings, so user text passes through here.
namespace ncv::ui {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// What `textOf` gives for each item.
template <std::ranges::range Range, typename TextOf = std::identity>
    requires(!std::convertible_to<Range, std::string_view>)
QStringList qs(const Range& items, TextOf textOf = {}) {
    QStringList texts;
    for (const auto& item : items) {
        texts << qs(std::string_view(std::invoke(textOf, item)));
    }
    return texts;
}

inline std::string trimmed(const QString& text) {
    return std::string(trim(text.toStdString()));
}

/// "1 row" or "1,200 rows", from both forms with %1 for the count. Qt's own plurals need a translation even for
/// English.
inline QString countText(std::size_t count, const QString& one, const QString& several) {
    return (count == 1 ? one : several).arg(qs(withThousands(count)));
}

/// A refusal in translated words.
inline Diagnostic refusalOf(const char* code, const QString& sentence, const QString& advice) {
    return Diagnostic::refusal(code, sentence.toStdString(), {advice.toStdString()});
}

/// A tooltip that shows `text` literally, and wraps.
inline QString plainTip(std::string_view text) {
    return text.empty() ? QString() : "<p style='white-space:pre-wrap'>" + qs(text).toHtmlEscaped() + "</p>";
}

/// For tabs, menus and buttons, where "&" would underline the next letter.
inline QString withoutMnemonic(std::string_view text) {
    return qs(text).replace('&', "&&");
}

inline void copyText(const QString& text) {
    QGuiApplication::clipboard()->setText(text);
}

/// Only ever used to settle a typed "1,234".
inline DecimalMark typingHabit() {
    return QLocale().decimalPoint() == "," ? DecimalMark::Comma : DecimalMark::Point;
}

} // namespace ncv::ui
