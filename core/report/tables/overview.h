#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <cstddef>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// The section whose first table is the overview.
constexpr std::string_view overviewSectionKey = "summary";

/// Every model's result on every metric.
struct Overview {
    struct Entry {
        const MetricView* view = nullptr; ///< `view` and `model` are null if the model has no scores on the metric.
        const ModelAnalysis* model = nullptr;
    };

    struct Row {
        std::size_t model = 0; ///< Index in the study.
        std::vector<Entry> entries;
    };

    std::vector<std::size_t> metrics; ///< Indices in the study.
    std::vector<Row> rows;            ///< By data set, and within one as its first metric ranks them.
};

/// The result points into `views`.
Overview overviewOf(const std::vector<MetricView>& views);

/// Whether there is more than one estimate.
bool hasOverview(const std::vector<MetricView>& views);

/// A row for each model and a column for each metric, with cells such as "0.84 (0.82 to 0.86)".
Table overviewTable(const std::vector<MetricView>& views);

/// Beside the inputs, a footnote need not repeat the design.
enum class OverviewFootnote { Whole, OnlyRemarks };

constexpr std::size_t metricsOnPage = 4;

/// overviewTable(), cut into tables for a page, whose width holds only a few metrics.
std::vector<Table> overviewTables(const std::vector<MetricView>& views,
                                  OverviewFootnote footnote = OverviewFootnote::Whole,
                                  std::size_t mostMetrics = metricsOnPage);
std::size_t overviewTableCount(const Overview& overview, std::size_t mostMetrics = metricsOnPage);

} // namespace ncv::inline report
