#pragma once

#include "core/report/data_sets/across_view.h"
#include "core/report/report.h"

#include <cstddef>
#include <vector>

namespace ncv::inline report {

/// With more models, or once the user has chosen a reference, the brief table has only the reference's pairs.
constexpr std::size_t mostModelsWithAllPairs = 6;

/// A row for each data set and a column for each model, the best ranked first, over a row of mean ranks.
Table meansTable(const AcrossView& view);

/// meansTable(), cut into as many tables as the width of a page takes.
std::vector<Table> meansTablesForPage(const AcrossView& view);

// For ranksTable() and pairsAcrossTable(), the models must be ranked.

/// A row for each model, with Friedman's test beneath.
Table ranksTable(const AcrossView& view);

enum class PairChoice { Brief, All };

/// Wins, ties, losses and p of each pair. In brief, many models are set only against the reference.
Table pairsAcrossTable(const AcrossView& view, PairChoice choice);

} // namespace ncv::inline report
