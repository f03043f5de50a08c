#include "ui/theme/theme.h"

#include "ui/theme/style.h"
#include "ui/theme/tokens.h"

#include <QApplication>
#include <QColor>
#include <QFont>
#include <QPalette>
#include <QSettings>
#include <QToolTip>

#include <initializer_list>

namespace ncv::ui {
namespace {

constexpr auto choiceKey = "theme";
constexpr auto desktopKey = "desktopWasDark"; // So that a dark desktop's window does not start light.

bool desktopPaletteIsDark = false;

QPalette paletteOf(const Colours& theme) {
    QPalette palette(theme.panel);
    const auto set = [&](const QColor& colour, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles) {
            palette.setColor(role, colour);
        }
    };
    set(theme.page, {QPalette::Base, QPalette::Button, QPalette::ToolTipBase, QPalette::Light});
    set(theme.panel, {QPalette::Window, QPalette::AlternateBase});
    set(theme.text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText});
    set(theme.quiet, {QPalette::PlaceholderText});
    set(theme.error, {QPalette::BrightText});
    set(theme.accent, {QPalette::Highlight, QPalette::Link, QPalette::LinkVisited});
    set(theme.onAccent, {QPalette::HighlightedText});
    set(theme.rule, {QPalette::Mid, QPalette::Midlight});
    set(theme.fieldBorder, {QPalette::Dark, QPalette::Shadow});

    // A field that is locked still holds a value that counts.
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, theme.quiet);
    }
    return palette;
}

void applyTheme() {
    const bool desktopIsDark = QSettings().value(desktopKey, desktopPaletteIsDark).toBool();
    const bool isDark = themeChoice() == ThemeChoice::System ? desktopIsDark : themeChoice() == ThemeChoice::Dark;
    useColours(isDark ? darkColours() : lightColours());
    QApplication::setPalette(paletteOf(colours()));
    QToolTip::setPalette(QApplication::palette());
}

} // namespace

void installTheme() {
    constexpr int middleLightness = 128;
    desktopPaletteIsDark = QApplication::palette().color(QPalette::Base).lightness() < middleLightness;
    scaleToSystemFont(QApplication::font());
    QApplication::setStyle(new Style);
    QApplication::setFont(fontOf(Type::Text));
    QApplication::setFont(fontOf(Type::Caption, QFont::Medium), "QHeaderView");
    applyTheme();
}

void chooseTheme(ThemeChoice choice) {
    QSettings().setValue(choiceKey, static_cast<int>(choice));
    applyTheme();
}

ThemeChoice themeChoice() {
    return static_cast<ThemeChoice>(QSettings().value(choiceKey).toInt());
}

void followDesktop(std::optional<bool> isDark) {
    if (isDark) {
        QSettings().setValue(desktopKey, *isDark);
    } else {
        QSettings().remove(desktopKey);
    }
    applyTheme();
}

} // namespace ncv::ui
