#pragma once

#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_line.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

/// One print of scikit-learn's classification_report, with what the lines above it say of it.
struct PrintedReport {
    std::size_t first = 0;             ///< The index of its header line.
    std::size_t end = 0;               ///< The index after its last line.
    std::vector<LabelledValue> scores; ///< The accuracy and the averages. Single classes are left out.
    std::string support;               ///< The number of rows that were scored.

    std::string fold;
    std::string model; ///< If labelled as such.
    std::optional<Part> part;
    std::vector<std::string> headings; ///< Other words above it, which may name a model.
    bool isSummary = false;            ///< Headed "Overall", "Final hold-out" or the like.

    // The scores and hyperparameters between this report and its neighbours.
    std::vector<LabelledValue> valuesAbove;
    std::vector<LabelledValue> valuesBelow;
};

/// Refuses a report that is cut short. `parsed` is what parseLog() makes of the lines.
std::vector<PrintedReport> findPrintedReports(std::span<const std::string_view> lines, std::span<const LogLine> parsed);

} // namespace ncv
