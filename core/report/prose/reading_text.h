#pragma once

#include "core/base/diagnostic.h"
#include "core/base/omission.h"
#include "core/study/reading.h"

#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// "a duration", "a summary".
std::string_view reasonText(OmissionReason reason);

/// "30 scores", "1,000 predictions", or both.
std::string amountRead(const Reading& reading);

/// The reader's own notes, and one that says how much it read and what it left out.
std::vector<Diagnostic> readingNotes(const Reading& reading);

} // namespace ncv::inline report
