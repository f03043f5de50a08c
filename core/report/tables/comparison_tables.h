#pragma once

#include "core/report/report.h"
#include "core/report/view.h"

#include <cstddef>
#include <vector>

namespace ncv {

/// Above this many models, tables list each against the best only.
constexpr std::size_t mostModelsWithAllPairs = 12;

Table rankingTable(const MetricView& view);
/// Each pair's difference, interval and corrected test: the table for a paper.
Table differenceTable(const MetricView& view);
/// Each pair's plain test, probabilities and 5x2cv test.
Table furtherTestsTable(const MetricView& view);
/// differenceTable with the names always in full, for use apart from the ranking.
Table standaloneDifferenceTable(const std::vector<MetricView>& views);

} // namespace ncv
