#pragma once

#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// One metric over all data sets of an analysed study. It owns nothing.
struct AcrossView {
    const Study& study;
    const Analysis& analysis;
    const AcrossDataSets& across;

    /// As the JSON and the CSV have it: "auc".
    std::string name() const;
    /// "ROC AUC".
    std::string label() const;
    std::string labelInSentence() const;
    std::string_view directionPhrase() const { return viewOfRow(across.rows.front()).directionPhrase(); }
    double alpha() const { return 1 - analysis.confidence.level; }
    bool isRanked() const { return !across.ranking.empty(); }
    bool hasSeveralPairs() const { return across.pairs.size() > 1; }
    bool separates(const PairAcross& pair) const { return pair.pHolm < alpha(); }

    /// Short enough for a sentence.
    std::string nameOf(std::size_t model) const;
    std::string meanRankText(std::size_t model) const;

    /// The model that the pairs of many are shown against: the user's choice, or the best.
    std::size_t reference() const;

    /// The metric within that row's data set.
    MetricView viewOfRow(const DataSetRow& row) const;
};

std::vector<AcrossView> acrossViewsOf(const Study& study, const Analysis& analysis);

/// Whether the results within each data set are too many for the body of a document. That is from six data sets on,
/// which is also the fewest with which a test across them can reach 5%.
bool isBenchmark(const Study& study, const Analysis& analysis);

} // namespace ncv::inline report
