#pragma once

#include "core/stats/analysis.h"
#include "core/study/predictions/predictions.h"
#include "core/study/study.h"

#include <array>
#include <string>
#include <string_view>

namespace ncv::inline report {

enum class TableKind {
    Folds,
    Summary,
    Comparison,
    Overview,
    Predictions,
    Pooled,
    FinalModel,
    Importance,
    Subgroups,
    Validation,
    Cases,
    DataSets,
    Ranks,
    DataSetPairs
};

constexpr bool isAcrossDataSets(TableKind kind) {
    return kind >= TableKind::DataSets;
}

constexpr auto keywordsOf(TableKind /*any*/) {
    return std::to_array<std::string_view>({"folds", "summary", "comparison", "overview", "predictions", "pooled",
                                            "final-model", "importance", "subgroups", "validation", "cases",
                                            "data-sets", "ranks", "data-set-pairs"});
}

/// One tidy table at full precision.
std::string toCsv(const Study& study, const Analysis& analysis, TableKind table);
/// The folds, the summary and the comparison, with an empty line between them. It reads back as the same study.
/// The tables across data sets follow. Predictions without folds give the pooled figures instead.
std::string toCsv(const Study& study, const Analysis& analysis);

/// The table from which all else follows.
TableKind tableOfInputs(const Study& study);

} // namespace ncv::inline report
