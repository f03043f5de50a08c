#pragma once

#include "core/base/keywords.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <array>
#include <string>
#include <string_view>

namespace ncv {

enum class TableKind { Folds, Summary, Comparison, Overview, Predictions, Pooled };

template <>
struct Keywords<TableKind> {
    static constexpr std::array<std::string_view, 6> words{"folds",    "summary",     "comparison",
                                                           "overview", "predictions", "pooled"};
};

/// One tidy table at full precision.
std::string toCsv(const Study& study, const Analysis& analysis, TableKind table);
/// The folds, the summary and the comparison, with an empty line between them. It reads back as the same study.
/// Predictions without folds give the pooled figures instead.
std::string toCsv(const Study& study, const Analysis& analysis);

} // namespace ncv
