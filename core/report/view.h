#pragma once

#include "core/report/number_format.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// One metric of an analysed study, with the rounding that all its figures share. It owns nothing.
struct MetricView {
    const Study& study;
    const Analysis& analysis;
    const MetricAnalysis& metric;
    NumberFormat format;
    bool isRoundedByUser = false;

    const std::string& label() const { return metric.label; }
    const Metric& definition() const { return study.metrics[metric.metric]; }
    /// The label as it stands inside a sentence: "accuracy", "ROC AUC".
    std::string labelInSentence() const;

    /// "best" or, where it is not known which way is better, "highest" or "lowest".
    std::string_view bestWord() const;
    /// labelInSentence() without the data set.
    std::string metricInSentence() const { return withoutDataSet(labelInSentence()); }
    std::string withoutDataSet(std::string label) const;
    /// As the JSON and the CSV have it.
    std::string nameWithoutDataSet() const;
    std::string level() const { return levelText(analysis.confidence.level); }
    double alpha() const { return 1 - analysis.confidence.level; }
    double rope() const { return definition().rope; }
    /// With several pairs of models, p-values are Holm-adjusted.
    bool hasSeveralPairs() const { return metric.comparisons().size() > 1; }
    /// "higher is better" or "lower is better".
    std::string_view directionPhrase() const;
    /// "RMSE of Ridge", or "RMSE" if the metric has only that model.
    std::string labelOf(const ModelAnalysis& model) const;
    /// The name by which scripts know one of the metric's models.
    std::string keyOf(std::size_t index) const { return modelName(study, metric.models[index].model); }
    const Model& modelOf(const ModelAnalysis& model) const { return study.models[model.model]; }
    const std::vector<Scores>& rowsOf(const ModelAnalysis& model) const {
        return modelOf(model).series[metric.metric].rows;
    }
    /// The figure that the study's interval is of, which is the estimate unless the user chose an interval of the mean.
    const Figure& estimateOf(const ModelAnalysis& model) const { return model.summary.centreOf(analysis.interval); }
    /// False if any model's estimate is pooled over rows.
    bool estimatesAreMeans() const;
    /// "mean ROC AUC", or "accuracy" where that is pooled.
    std::string estimateInSentence() const;
    /// "corrected resampled t-test", or the test from the rows.
    std::string_view testName() const;
    /// The interval for a paper, without any part that the metric cannot reach. That leaves its coverage as it is.
    Maybe<Interval> paperInterval(const ModelAnalysis& model) const;
    bool cutsPaperInterval(const ModelAnalysis& model) const;

    /// "95% CI (normal)". The recommended one needs no name, since the methods describe it.
    std::string intervalTitle(IntervalKind kind) const;
    /// "95% CI 0.8415 to 0.8597 (normal)". The interval must be present.
    std::string intervalPhrase(const Summary& summary, IntervalKind kind) const;
};

enum class Rounding {
    AsPresented, ///< To the study's decimals, if it has chosen any.
    FromData     ///< For what scripts read, which a choice of looks must not change.
};

MetricView viewOf(const Study& study, const Analysis& analysis, const MetricAnalysis& metric,
                  Rounding rounding = Rounding::AsPresented);
/// Each metric on each data set, where it has scores, in the order in which they are presented.
std::vector<MetricView> viewsOf(const Study& study, const Analysis& analysis,
                                Rounding rounding = Rounding::AsPresented);

/// The views of one data set.
std::vector<MetricView> viewsOn(const Study& study, const Analysis& analysis, std::size_t dataSet);

/// The values that the model's scores can take: the metric's, or 0 to 100 if they are percentages. It must have a mean.
Bounds boundsOf(const MetricKind& kind, const Summary& summary);

/// "normal", "Student t", "corrected t", "default".
std::string_view intervalName(IntervalKind kind);
/// "Ridge", "RMSE" or "Ridge, RMSE": as much as tells this series from the others.
std::string subjectOf(const MetricView& view, const ModelAnalysis& model, bool severalMetrics);
/// "5", or "4 of 5" when a fold failed.
std::string scoredOfAll(const ModelAnalysis& model);
/// "5 folds", or "4 of 5 folds" when one failed.
std::string foldCount(const ModelAnalysis& model);

/// A known metric's label as it stands within a sentence: "log loss", but "Brier score".
std::string inSentence(const std::string& label);

/// "nested cross-validation" only if the study records an inner search, and otherwise "cross-validation".
std::string procedureName(const Study& study);

} // namespace ncv::inline report
