#include "core/report/excerpts.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/charts/chart_look.h"
#include "core/report/charts/comparison_charts.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/data_sets/across_tables.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/data_sets/rank_diagram.h"
#include "core/report/predictions/prediction_charts.h"
#include "core/report/predictions/prediction_rows.h"
#include "core/report/predictions/prediction_tables.h"
#include "core/report/predictions/prediction_view.h"
#include "core/report/review/cases.h"
#include "core/report/review/evaluation.h"
#include "core/report/review/final_model.h"
#include "core/report/review/importance.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/comparison_tables.h"
#include "core/report/tables/overview.h"
#include "core/report/tables/tables.h"
#include "core/report/view.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/data_sets.h"
#include "core/study/predictions/fold_scores.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <utility>
#include <variant>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostChartNamesListed = 20;

/// The model of that name, or without a name the best. Null if the metric has no such model.
const ModelAnalysis* chartedModel(const MetricView& view, const std::optional<std::string>& name) {
    const MetricAnalysis& metric = view.metric;
    if (!name) {
        const std::size_t best = metric.ranking.empty() ? 0 : metric.ranking.front();
        return &metric.models[best];
    }
    for (const std::size_t model : modelsNamed(view.study, *name)) {
        if (const ModelAnalysis* found = metric.find(model)) {
            return found;
        }
    }
    return nullptr;
}

/// The first in which the model has scores, since it may be of any data set. Otherwise the first of all.
const MetricView& viewWithModel(const std::vector<MetricView>& views, const std::optional<std::string>& name) {
    const auto found =
        std::ranges::find_if(views, [&](const MetricView& view) { return chartedModel(view, name) != nullptr; });
    return found == views.end() ? views.front() : *found;
}

Table tableAcross(const AcrossView& view, TableKind kind) {
    if (kind == TableKind::DataSets) {
        return meansTable(view);
    }
    return kind == TableKind::Ranks ? ranksTable(view) : pairsAcrossTable(view, PairChoice::All);
}

bool isOfReview(TableKind kind) {
    return kind >= TableKind::FinalModel && kind <= TableKind::Cases;
}

/// One for each model, validation or set of subgroups that has it.
std::vector<Table> reviewTables(const Study& study, const Analysis& analysis, TableKind kind) {
    constexpr std::size_t mostLines = 200;
    std::vector<Table> tables;
    if (kind == TableKind::Cases && study.run && study.run->cases.size() > 1) {
        tables.push_back(casesTable(*study.run, mostLines));
    }
    for (const SubgroupScope& scope :
         kind == TableKind::Subgroups ? subgroupScopesOf(analysis) : std::vector<SubgroupScope>()) {
        tables.push_back(subgroupTable(leadingView(study, analysis), scope));
    }
    for (const ValidationAnalysis& validation :
         std::span(analysis.pooled.validations)
             .first(kind == TableKind::Validation ? analysis.pooled.validations.size() : 0)) {
        tables.push_back(validationTable(leadingView(study, analysis), validation.all));
    }

    const MetricView view = viewOf(study, analysis, analysis.metrics.front());
    for (const ModelAnalysis& model : view.metric.models) {
        if (kind == TableKind::FinalModel && study.run && hasEquation(view.modelOf(model))) {
            tables.push_back(finalModelTable(study, model.model));
        } else if (kind == TableKind::Importance && bestWithImportance(view) != nullptr &&
                   hasImportance(view.modelOf(model))) {
            tables.push_back(importanceTable(view, model, mostLines));
        }
    }
    return tables;
}

/// The charts that the window's pages show, other than the fold graph.
std::vector<Chart> chartsOnPages(const MetricView& view, const ModelAnalysis& model) {
    std::vector<Chart> charts;
    if (view.metric.ranking.size() > 1 && hasFoldScores(view.study)) {
        charts = {dotChart(view), barChart(view)};
        appendIfAny(charts, foldChartOfModels(view));
        appendIfAny(charts, differencesChart(view, referenceModel(view)));
    }
    if (const AcrossDataSets* across = view.analysis.acrossOf(view.metric.metric);
        across != nullptr && !across->ranking.empty()) {
        charts.push_back(rankDiagram({view.study, view.analysis, *across}));
    }
    if (view.modelOf(model).predictions) {
        append(charts, predictionCharts(predictionViewLedBy(view.study, view.analysis, model.model)));
    }
    for (const Section& section : allSections()) {
        if (!section.hasPageFor(view) || !section.page->blocks) {
            continue;
        }
        for (Block& block : section.page->blocks(view, model)) {
            auto* chart = std::get_if<Chart>(&block);
            if (chart != nullptr && !contains(charts, chart->name, &Chart::name)) {
                charts.push_back(std::move(*chart));
            }
        }
    }
    return charts;
}

} // namespace

std::optional<Diagnostic> obstacleToReviewTable(TableKind kind, const Study& study, const Analysis& analysis) {
    if (!isOfReview(kind) || !reviewTables(study, analysis, kind).empty()) {
        return std::nullopt;
    }
    constexpr auto remedies = std::to_array<std::string_view>(
        {"Run a linear model on a data table.", "Run on a data table, and ask for importance.",
         "Name a column for the subgroups.", "Run on a data table, with a second one to validate on.",
         "Run on a data table."});
    return Diagnostic::refusal(
        "no_such_table", cat("The study has no table ", inQuotes(keyword(kind)), "."),
        {std::string(remedies.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(TableKind::FinalModel)))});
}

Table tableOf(const Study& study, const Analysis& analysis, TableKind kind) {
    if (isOfReview(kind)) {
        const std::vector<Table> tables = reviewTables(study, analysis, kind);
        return tables.empty() ? Table() : tables.front();
    }
    if (isAcrossDataSets(kind)) {
        const std::vector<AcrossView> across = acrossViewsOf(study, analysis);
        return across.empty() ? Table() : tableAcross(across.front(), kind);
    }
    const std::vector<MetricView> views = viewsOf(study, analysis);
    if (kind == TableKind::Predictions) {
        return predictionRowsTable(study);
    }
    if (kind == TableKind::Pooled) {
        return performanceTables(predictionViewsOf(study, analysis).front()).front();
    }
    if (kind == TableKind::Folds) {
        return allFoldsTable(views);
    }
    if (kind == TableKind::Summary) {
        return summaryTable(views);
    }
    if (kind == TableKind::Overview) {
        return overviewTable(views);
    }
    return standaloneDifferenceTable(views);
}

std::vector<Table> tablesForPage(const Study& study, const Analysis& analysis, TableKind kind) {
    if (isAcrossDataSets(kind)) {
        std::vector<Table> tables;
        for (const AcrossView& view : acrossViewsOf(study, analysis)) {
            if (kind == TableKind::DataSets) {
                append(tables, meansTablesForPage(view));
            } else {
                tables.push_back(tableAcross(view, kind));
            }
        }
        return tables;
    }
    if (isOfReview(kind)) {
        return reviewTables(study, analysis, kind);
    }
    if (kind == TableKind::Overview) {
        return overviewTables(viewsOf(study, analysis));
    }
    if (kind != TableKind::Pooled) {
        return {tableOf(study, analysis, kind)};
    }
    std::vector<Table> tables;
    for (const PredictionView& view : predictionViewsOf(study, analysis)) {
        append(tables, performanceTables(view));
    }
    return tables;
}

std::string_view nameOfMainChart(const Study& study, const Analysis& analysis) {
    const bool isRankedBenchmark = isBenchmark(study, analysis) && !analysis.across.front().ranking.empty();
    return hasOnlyMeans(study) || isRankedBenchmark ? rankDiagramName : "folds";
}

std::vector<std::string> chartNamesOf(const Study& study, const Analysis& analysis) {
    const std::vector<MetricView> views = viewsOf(study, analysis);
    const MetricView& view = viewWithModel(views, study.presentation.reference);
    std::set<std::string> names;
    if (hasFoldScores(study)) {
        names = {"folds", view.metric.ranking.size() > 1 ? "ranking" : "folds"};
    }
    if (const ModelAnalysis* charted = chartedModel(view, std::nullopt)) {
        for (const Chart& chart : chartsOnPages(view, *charted)) {
            names.insert(chart.name);
        }
    }
    return {names.begin(), names.end()};
}

Result<Chart> chartOf(const Study& study, const Analysis& analysis, std::string_view name,
                      const std::optional<std::string>& model) {
    const std::vector<MetricView> views = viewsOf(study, analysis);
    const MetricView& view = viewWithModel(views, model ? model : study.presentation.reference);
    const ModelAnalysis* charted = chartedModel(view, model);
    if (charted == nullptr) {
        return Diagnostic::refusal(codes::unknownName, cat("There is no model ", inQuotes(*model), " with scores."),
                                   {"Give its name as the report spells it."});
    }

    Chart folds = foldChart(view, *charted);
    const bool hasFolds = hasFoldScores(study);
    if (name == folds.name && hasFolds) {
        return withLook(std::move(folds), study.presentation);
    }

    if (name == "ranking" && hasFolds && view.metric.ranking.size() > 1) {
        return withLook(rankingChart(view), study.presentation);
    }

    std::vector<std::string> names;
    if (hasFolds) {
        names.push_back(folds.name);
    }
    for (Chart& chart : chartsOnPages(view, *charted)) {
        if (chart.name == name) {
            return withLook(std::move(chart), study.presentation);
        }
        names.push_back(chart.name);
    }
    return Diagnostic::refusal(codes::unknownName, cat("This study has no chart ", inQuotes(name), "."),
                               {names.empty() ? "Its results are all tables."
                                              : cat("Choose among ", listInWords(names, mostChartNamesListed), ".")});
}

} // namespace ncv::inline report
