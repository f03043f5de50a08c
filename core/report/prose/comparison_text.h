#pragma once

#include "core/base/diagnostic.h"
#include "core/report/prose/note_rules.h"
#include "core/report/view.h"

#include <vector>

namespace ncv::inline report {

/// The notes on a metric's pairs of models.
std::vector<Diagnostic> comparisonNotes(const MetricView& view, NoteChoice choice = NoteChoice::All);

} // namespace ncv::inline report
