#pragma once

#include "core/stats/analysis.h"

namespace ncv {

/// The "ncv-report" document. Its keys are a promise to scripts: add to them, never change them.
std::string toJson(const Study& study, const Analysis& analysis, const std::vector<Note>& readingNotes = {});

} // namespace ncv
