#include "core/report/data_sets/across_view.h"

#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"

namespace ncv::inline report {
std::string AcrossView::name() const {
    return viewOfRow(across.rows.front()).nameWithoutDataSet();
}

std::string AcrossView::label() const {
    const MetricView view = viewOfRow(across.rows.front());
    return view.withoutDataSet(view.label());
}

std::string AcrossView::labelInSentence() const {
    return viewOfRow(across.rows.front()).metricInSentence();
}

std::string AcrossView::nameOf(std::size_t model) const {
    constexpr std::size_t longestName = 80;
    return shortenedInMiddle(across.models[model].name, longestName);
}

std::string AcrossView::meanRankText(std::size_t model) const {
    // Mean ranks often end in a 5, which must round up whichever way its binary form falls.
    constexpr double nudge = 1e-9;
    return fixedText(*across.models[model].meanRank + nudge, 2);
}

std::size_t AcrossView::reference() const {
    return indexOf(across.models, study.presentation.reference, &RankedModel::name).value_or(across.ranking.front());
}

MetricView AcrossView::viewOfRow(const DataSetRow& row) const {
    return viewOf(study, analysis, analysis.metrics[row.dataSet * study.metrics.size() + across.metric]);
}

std::vector<AcrossView> acrossViewsOf(const Study& study, const Analysis& analysis) {
    return transformed(analysis.across,
                       [&](const AcrossDataSets& across) { return AcrossView{study, analysis, across}; });
}

bool isBenchmark(const Study& study, const Analysis& analysis) {
    constexpr std::size_t leastDataSets = 6;
    return !analysis.across.empty() && study.dataSets.size() >= leastDataSets;
}

} // namespace ncv::inline report
