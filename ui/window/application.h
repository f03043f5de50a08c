#pragma once

namespace ncv::ui {

/// Names the application for titles, settings and the desktop.
void describeApplication();

} // namespace ncv::ui
