#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/study/predictions/predictions.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

// The rows of one model as they were read, before they are put in order.

/// A table of predictions, and the file or sheet that it came from.
struct PredictionTable {
    std::string source;
    std::string path;
    Interpretation table;
};

/// One row of one model. Its texts point into the table.
struct PredictedCase {
    const PredictionTable* from = nullptr;
    std::uint32_t row = 0;  ///< In its frame.
    std::uint32_t fold = 0; ///< Index among the model's fold labels.

    /// The text of the first column with that role. Empty if there is none.
    std::string_view text(Role role) const;
    Place placeOf(std::size_t column) const;
    Place place() const;
};

struct ModelCases {
    std::string name;
    std::string columnsName; ///< What its columns are mapped to.
    std::vector<FoldLabel> folds;
    std::vector<PredictedCase> cases;
};

/// Splits the tables' rows by model. Files are folds of one model if their names say so, and otherwise a model each.
/// Rows that cannot be scored are left out, with a note.
std::vector<ModelCases> casesByModel(const std::vector<PredictionTable>& tables, std::vector<Diagnostic>& notes);

} // namespace ncv::inline import
