#pragma once

#include "app/commands.h"
#include "core/study/study.h"

#include <optional>
#include <string>
#include <vector>

namespace ncv::app {

/// Refuses an output that would replace an input, or that plainly cannot be written.
void checkDestination(const Output& output, const std::vector<std::string>& inputs);

/// Saves the study in the folder for temporary files, where only the user can read it. Returns the path, if it could.
std::optional<std::string> rescue(Study study, const Output& output);

/// To the output's file, or to standard output. Refuses if it cannot.
void writeOut(const QByteArray& bytes, const Output& output);

/// Writes the study's report where `output` says. Refuses if it cannot.
void deliver(Study study, const Output& output);

} // namespace ncv::app
