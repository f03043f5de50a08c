#pragma once

#include <optional>

namespace ncv::ui {

enum class ThemeChoice { System, Light, Dark };

/// Gives the application its style, its font and the palette of the theme last chosen.
void installTheme();

/// The choice is remembered between runs.
void chooseTheme(ThemeChoice choice);
ThemeChoice themeChoice();

/// What the system's setting stands for. Without a preference, the desktop's own palette decides.
void followDesktop(std::optional<bool> isDark);

} // namespace ncv::ui
