#pragma once

#include "app/commands.h"
#include "core/study/study.h"

#include <string>
#include <vector>

namespace ncv::app {

/// Writes the study's report where `output` says. Refuses if it cannot, or if that would replace an input.
void deliver(Study study, const Output& output, const std::vector<std::string>& inputs);

} // namespace ncv::app
