#pragma once

#include "core/base/numbers.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// "1" for "1.0" too, so that a class has one spelling.
std::string classLabelOf(std::string_view text, DecimalMark mark);

/// By value if all are numbers, and otherwise as text.
void sortClassLabels(std::vector<std::string>& labels);

/// The values of a column, as far as they could be classes.
struct ColumnLabels {
    std::set<std::string> labels; ///< It stops growing just past the limit on classes.
    bool areNumbers = true;
    bool areWhole = true;

    void add(const Frame& frame, std::size_t column, DecimalMark mark);
};

/// The mark that the first numbers of the table show.
DecimalMark markOfTable(const Frame& frame, const ReadOptions& options);

// How a table's columns go with each other, judged by its first rows.

/// Above 0 if the column tells more of the truth than its mean or its commonest class does, and 1 if it is the truth.
/// The column may hold labels, values, or scores for one of two classes.
double skillOf(const Frame& frame, std::size_t column, std::size_t truth, DecimalMark mark);

/// Of the `candidates`, the one that a column of predictions is named after, as "week" is by "predicted_week", or else
/// the one that it predicts best.
std::optional<std::size_t> likeliestTruth(const Frame& frame, const std::vector<std::size_t>& candidates,
                                          DecimalMark mark);

/// Whether the numbers of these columns add up to 1 in nearly every row.
bool sumToOne(const Frame& frame, const std::vector<std::size_t>& columns, DecimalMark mark);

} // namespace ncv::inline import
