#pragma once

#include "core/base/diagnostic.h"
#include "core/study/reading.h"

#include <vector>

namespace ncv {

/// The reader's own notes, and one that says how much it read and what it left out.
std::vector<Diagnostic> readingNotes(const Reading& reading);

} // namespace ncv
