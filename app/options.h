#pragma once

#include "app/commands.h"

namespace CLI {
class App;
}

namespace ncv::app {

/// Each option stores its value in `command`, which must outlive the parser. Scripts depend on their names.
void declareOptions(CLI::App& parser, ReportCommand& command);
void declareOptions(CLI::App& parser, RunCommand& command);
void declareOptions(CLI::App& parser, PredictCommand& command);

} // namespace ncv::app
