#pragma once

#include "core/base/diagnostic.h"
#include "core/import/layout/frame.h"
#include "core/import/roles/columns.h"

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// The columns that name the rows of a table with one mean for each data set and model. Where no column names the data
/// sets, or none the models, those have a column of scores each.
struct MeansKeys {
    Columns dataSets;
    Columns models;
    Columns metrics;
    std::optional<Diagnostic> question;

    Columns all() const;
};

/// Absent if the table names folds, has several rows for a model and a data set, or gives no sign of data sets.
std::optional<MeansKeys> meansKeysOf(const ColumnFacts& facts);

// A paper's table of means has more than means: gains, times and sizes stand beside the models and under the data sets.

/// "Improv.", "Δ vs. Ours", "Params (M)". A model or a data set may have such a name too, so it only raises a question.
bool soundsDerived(std::string_view name);

/// The labels, in `labelColumn`, of those last rows that sound derived, or whose scores are of another kind than all
/// those above: beyond 1, or negative.
std::set<std::string> doubtfulLastRows(const Frame& frame, std::size_t labelColumn,
                                       const std::vector<std::size_t>& scoreColumns);

} // namespace ncv::inline import
