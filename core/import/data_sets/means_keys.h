#pragma once

#include "core/base/diagnostic.h"
#include "core/import/roles/columns.h"

#include <optional>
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

} // namespace ncv::inline import
