#pragma once

#include "core/import/choose/choose_reading.h"
#include "core/import/proposals.h"
#include "core/import/read_options.h"

#include <optional>

namespace ncv::inline import {

/// The source as predictions, audited, if it names their columns or the user has. Otherwise it is for the readers of
/// scores. The reading has no studies yet, since several sources may hold the folds of one.
std::optional<SourceReading> readingOfPredictions(const ProposedSource& source, const ReadOptions& options);

} // namespace ncv::inline import
