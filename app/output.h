#pragma once

#include "app/commands.h"

namespace ncv::app {

/// Prints to standard error, with the control characters of a hostile file made harmless.
void tell(std::string_view message);
/// Writes the study's report where `output` says. Refuses if it cannot, or if that would replace an input.
void deliver(const Study& study, const Output& output, const std::vector<std::string>& inputs);

} // namespace ncv::app
