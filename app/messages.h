#pragma once

#include "core/base/diagnostic.h"

#include <span>
#include <string_view>

namespace ncv::app {

/// Prints to standard error, with the control characters of a hostile file made harmless.
void tell(std::string_view message);
/// The message, and under it the option for each choice of its remedy.
void tell(const Diagnostic& diagnostic);
/// Tells the notes that have choices. The report has these notes too, but not the flags that would settle them.
void tellNotesWithChoices(std::span<const Diagnostic> notes);

} // namespace ncv::app
