#pragma once

#include "app/option_list.h"

namespace ncv::app {

/// Each option stores its value in `command`. Scripts depend on their names.
OptionList optionsOf(ReportCommand& command);
OptionList optionsOf(RunCommand& command);

/// Works out what follows from several options together, and throws Misuse where they conflict.
void settle(ReportCommand& command);
void settle(RunCommand& command);

} // namespace ncv::app
