#pragma once

#include "app/commands.h"

// Applies the command line's options to a study. Each function refuses options that do not fit it.
namespace ncv::app {

/// Names the metric if it has no name, and otherwise keeps only that one.
void pickMetric(Study& study, const std::string& name);
/// The title, the interval, the direction and the ROPE.
void applyPresentation(Study& study, const Overrides& overrides);
void applyDesign(Study& study, const ReportCommand& command);

} // namespace ncv::app
