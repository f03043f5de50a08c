#pragma once

#include "core/report/report.h"
#include "core/report/view.h"

#include <cstddef>
#include <span>
#include <vector>

namespace ncv::inline report {

/// The index, among the metric's models, of the one that differences are taken from. The metric must have a ranking.
std::size_t referenceModel(const MetricView& view);

/// Each pair's difference and the p on which the verdict rests: the table for a paper. Many models are listed against
/// the reference only.
Table pairTable(const MetricView& view);

/// The p-values of pairTable() as a triangle of models. With many models it is one column, against the reference.
Table pairMatrix(const MetricView& view);

/// Each pair's difference, interval and recommended test, not adjusted for several pairs.
Table differenceTable(const MetricView& view);
/// Each pair's corrected and plain tests, probabilities and 5x2cv test.
Table furtherTestsTable(const MetricView& view);
Table bayesianTable(const MetricView& view);

/// For each metric, the model that leads against the runner-up.
Table leadingPairsTable(std::span<const MetricView* const> views);
/// The differences on every metric, with the adjusted p too.
Table standaloneDifferenceTable(const std::vector<MetricView>& views);

} // namespace ncv::inline report
