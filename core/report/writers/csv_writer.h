#pragma once

#include "core/stats/analysis.h"
#include "core/study/predictions/predictions.h"
#include "core/study/study.h"

#include <array>
#include <span>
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

// Tidy tables of all models, at full precision.
std::string finalModelCsv(const Study& study, const Analysis& analysis);
std::string importanceCsv(const Study& study, const Analysis& analysis);
std::string subgroupsCsv(const Study& study, const Analysis& analysis);
std::string validationCsv(const Study& study, const Analysis& analysis);
std::string casesCsv(const Study& study, const Analysis& analysis);

/// A row for each new case, with a column for each model: its risk, its value or its class. The probabilities of three
/// or more classes, and the calls at a tuned threshold, have columns of their own. The models' rows need only their
/// names.
std::string newRowsCsv(const Study& study, std::span<const Model> models);

} // namespace ncv::inline report
