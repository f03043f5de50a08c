#pragma once

#include "core/import/layout/frame.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

namespace ncv::inline import {

// Sets a row of a table beside the rows that it may sum up. Rows and columns are those of the frame's grid.

/// A cell that is not the statistic which its row's label names.
struct Disagreement {
    std::size_t column = 0;
    double ofRows = 0;
};

struct RowCheck {
    std::size_t agreeing = 0;
    std::vector<Disagreement> disagreeing;

    /// Most cells suffice, since a column of times may be summed where the scores are averaged.
    bool holds() const { return agreeing > disagreeing.size(); }
};

/// Checks the row's fractions, or its whole numbers if it has no others.
RowCheck checkRow(const Frame& frame, std::size_t row, std::span<const std::size_t> others,
                  std::span<const Statistic> statistics);

/// The first column whose name has one of the topics, which are tried in order.
std::optional<std::size_t> columnAbout(const Frame& frame, std::initializer_list<Topic> topics);

} // namespace ncv::inline import
