#pragma once

#include "core/import/choose/choose_reading.h"
#include "core/import/proposals.h"

#include <cstddef>
#include <optional>

namespace ncv::inline import {

/// A line that a reading takes for the folds of one series, though the header above it gives fewer of its cells to
/// folds. The others are settings or summaries.
struct MixedLine {
    std::size_t line = 0;
    std::size_t scores = 0;
    std::size_t foldColumns = 0;
};

/// The first mixed line. A reader of lists sees no header, so the other readers' tables are consulted.
std::optional<MixedLine> findMixedLine(const SourceReading& reading, const ProposedSource& source);

} // namespace ncv::inline import
