#include "core/report/writers/csv_writer.h"

#include "core/base/text.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/predictions/prediction_rows.h"
#include "core/report/tables/overview.h"
#include "core/report/view.h"
#include "core/report/writers/csv_rows.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/stats/predictions/pooled.h"
#include "core/study/data_sets.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/predictions/fold_scores.h"

#include <cstddef>
#include <optional>
#include <variant>
#include <vector>

namespace ncv::inline report {
namespace {

std::string foldsCsv(const Study& study, const Analysis& analysis) {
    CsvRows csv("model,metric,repeat,fold,size,train,inner,outer,hyperparameters,optimism_gap,train_gap");
    for (const MetricView& view : viewsOf(study, analysis)) {
        const MetricAnalysis& metric = view.metric;
        for (const ModelAnalysis& result : metric.models) {
            const Model& model = study.models[result.model];
            for (std::size_t row = 0; row < result.folds.size(); ++row) {
                const FoldValues& fold = result.folds[row];
                csv.add(
                    modelName(study, result.model), metric.name, model.folds[row].repeat, model.folds[row].label,
                    fold.size, fold.train, fold.inner, fold.outer, model.series[metric.metric].rows[row].params.text(),
                    gapTo(fold.inner, fold.outer, metric.direction), gapTo(fold.train, fold.outer, metric.direction));
            }
        }
    }
    return csv.take();
}

std::string summaryCsv(const Study& study, const Analysis& analysis) {
    CsvRows csv("model,metric,direction,n,repeats,mean,weighted_mean,variance,sd,sd_population,se,min,median,max,"
                "level,interval,z_low,z_high,t_low,t_high,corrected_low,corrected_high,train_mean,inner_mean,"
                "optimism_gap,train_gap,non_nested,non_nested_gap,search_fits,total_fits,"
                "inner_folds,candidates,test_train_ratio,z,rope,title,recommended_low,recommended_high,paper_interval,"
                "estimate,method,same_splits");
    const Settings& settings = study.settings;
    for (const MetricView& view : viewsOf(study, analysis)) {
        const MetricAnalysis& metric = view.metric;
        for (const ModelAnalysis& model : metric.models) {
            const Summary& s = model.summary;
            csv.add(modelName(study, model.model), metric.name, keyword(metric.direction), s.n, model.shape.repeats,
                    s.mean, s.weightedMean, s.variance, s.sd, s.sdPopulation, s.se, s.min, s.median, s.max,
                    analysis.confidence.level, keyword(analysis.interval), s.normal, s.studentT, s.corrected,
                    s.trainMean, s.innerMean, s.optimismGap, s.trainGap, s.nonNested, s.nonNestedGap, s.fits,
                    settings.innerFolds, study.models[model.model].candidates, settings.testTrainRatio, settings.z,
                    study.metrics[metric.metric].rope, settings.title, s.recommended, keyword(analysis.interval),
                    s.estimate, keyword(s.method), settings.sameSplits ? (*settings.sameSplits ? "yes" : "no") : "");
        }
    }
    return csv.take();
}

std::string comparisonCsv(const Study& study, const Analysis& analysis) {
    CsvRows csv("metric,a,b,n,difference,ci_low,ci_high,paired_t,paired_p,paired_p_holm,corrected_t,corrected_p,"
                "corrected_p_holm,a_better,equivalent,b_better,f_5x2,f_5x2_p,"
                "recommended_low,recommended_high,recommended_t,recommended_p,recommended_p_holm");
    for (const MetricView& view : viewsOf(study, analysis)) {
        const MetricAnalysis& metric = view.metric;
        for (const Comparison& pair : metric.comparisons()) {
            csv.add(metric.name, view.keyOf(pair.a), view.keyOf(pair.b), pair.n, pair.difference,
                    pair.method == Method::Rows ? pair.recommendedInterval : pair.correctedInterval, pair.paired,
                    pair.corrected, pair.bayes, pair.fiveByTwo, pair.recommendedInterval, pair.recommended);
        }
    }
    return csv.take();
}

std::string predictionsCsv(const Study& study, const Analysis& analysis) {
    const PredictionColumns layout(study);
    CsvRows csv;
    for (const PredictionColumns::Column& column : layout.columns()) {
        csv.extendRow(column.name);
    }
    csv.endRow();
    for (const PooledModel& model : analysis.pooled.models) {
        for (RowIndex row = 0; row < model.predictions().rows->size(); ++row) {
            for (const PredictionColumns::Column& column : layout.columns()) {
                std::visit([&](const auto& value) { csv.extendRow(value); },
                           PredictionColumns::valueOf(study, model.model, row, column));
            }
            csv.endRow();
        }
    }
    return csv.take();
}

std::string pooledCsv(const Study& study, const Analysis& analysis) {
    CsvRows csv("model,measure,rows,repeats,value,low,high,level");
    for (const PooledModel& model : analysis.pooled.models) {
        for (const PooledFigure& figure : model.figures) {
            csv.add(modelName(study, model.model), keyword(figure.measure), model.rows, model.repeats, figure.value,
                    figure.interval, analysis.confidence.level);
        }
    }
    return csv.take();
}

/// A row for each model, and for each metric its mean and the bounds of the paper's interval.
std::string overviewCsv(const Study& study, const Analysis& analysis) {
    const std::vector<MetricView> views = viewsOf(study, analysis);
    const Overview overview = overviewOf(views);

    CsvRows csv;
    csv.extendRow("model");
    for (const std::size_t metric : overview.metrics) {
        const std::string name = plainMetricName(study.metrics[metric].name);
        csv.extendRow(name, cat(name, "_low"), cat(name, "_high"));
    }
    csv.add("interval", "level");

    for (const Overview::Row& row : overview.rows) {
        csv.extendRow(modelName(study, row.model));
        for (const Overview::Entry& entry : row.entries) {
            const Summary summary = entry.model != nullptr ? entry.model->summary : Summary();
            csv.extendRow(summary.centreOf(analysis.interval), summary.interval(analysis.interval));
        }
        csv.add(keyword(analysis.interval), analysis.confidence.level);
    }
    return csv.take();
}

std::string dataSetsCsv(const Study& study, const Analysis& analysis) {
    CsvRows csv("data_set,model,metric,score,rank");
    for (const MetricView& view : viewsOf(study, analysis)) {
        const AcrossDataSets* across = analysis.acrossOf(view.metric.metric);
        for (const ModelAnalysis& model : view.metric.models) {
            const std::string name = ownModelName(study, model.model);
            csv.add(dataSetName(study, view.metric.dataSet), name, view.nameWithoutDataSet(), model.summary.estimate,
                    across != nullptr ? across->rankOf(name, view.metric.dataSet) : std::nullopt);
        }
    }
    return csv.take();
}

std::string ranksCsv(const Study& study, const Analysis& analysis) {
    CsvRows csv("metric,model,mean_rank,data_sets,friedman_chi2,friedman_p,iman_davenport_f,iman_davenport_p");
    for (const AcrossView& view : acrossViewsOf(study, analysis)) {
        for (const std::size_t model : view.across.ranking) {
            csv.add(view.name(), view.across.models[model].name, view.across.models[model].meanRank,
                    view.across.rankedRows, view.across.friedman);
        }
    }
    return csv.take();
}

std::string dataSetPairsCsv(const Study& study, const Analysis& analysis) {
    CsvRows csv("metric,a,b,wins,ties,losses,p,p_holm");
    for (const AcrossView& view : acrossViewsOf(study, analysis)) {
        for (const PairAcross& pair : view.across.pairs) {
            csv.add(view.name(), view.across.models[pair.a].name, view.across.models[pair.b].name, pair.wins, pair.ties,
                    pair.losses, pair.p, pair.pHolm);
        }
    }
    return csv.take();
}

} // namespace

TableKind tableOfInputs(const Study& study) {
    return hasOnlyMeans(study) ? TableKind::DataSets : TableKind::Folds;
}

std::string toCsv(const Study& study, const Analysis& analysis, TableKind table) {
    // In the order of TableKind.
    constexpr std::array writers{foldsCsv,  summaryCsv,    comparisonCsv, overviewCsv,    predictionsCsv,
                                 pooledCsv, finalModelCsv, importanceCsv, subgroupsCsv,   validationCsv,
                                 casesCsv,  dataSetsCsv,   ranksCsv,      dataSetPairsCsv};
    return writers.at(static_cast<std::size_t>(table))(study, analysis);
}

std::string toCsv(const Study& study, const Analysis& analysis) {
    if (!hasFoldScores(study) && !hasOnlyMeans(study)) {
        return pooledCsv(study, analysis);
    }
    std::vector<std::string> tables{toCsv(study, analysis, tableOfInputs(study))};
    if (hasFoldScores(study)) {
        tables.push_back(summaryCsv(study, analysis));
    }
    if (hasFoldScores(study) && study.models.size() > 1) {
        tables.push_back(comparisonCsv(study, analysis));
    }
    if (!analysis.across.empty()) {
        tables.push_back(ranksCsv(study, analysis));
        tables.push_back(dataSetPairsCsv(study, analysis));
    }
    return join(tables, "\n");
}

} // namespace ncv::inline report
