#pragma once

namespace ncv::ui {

/// Names the application for titles, settings and the desktop, and gives it the theme.
void describeApplication();

/// From now on, the system's theme follows the desktop's light or dark setting.
void watchDesktopScheme();

} // namespace ncv::ui
