#include "core/report/review/evaluation.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/predictions/prediction_charts.h"
#include "core/report/view.h"

#include <algorithm>
#include <ranges>

namespace ncv::inline report {
namespace {

bool isBaselineIn(const PredictionView& view, const PooledModel& model) {
    const std::optional<Fitting>& fitting = view.study.models[model.model].fitting;
    return fitting && fitting->isBaseline();
}

std::string cellOfFigure(const PredictionView& view, const PooledModel* model, Measure measure) {
    const PooledFigure* figure = model != nullptr ? model->find(measure) : nullptr;
    return figure != nullptr && figure->value ? view.withInterval(*figure) : std::string(absentMark);
}

/// Beside the main one.
std::vector<Measure> furtherMeasuresOf(const PredictionView& view) {
    using enum Measure;
    std::vector<Measure> measures = measuresOf(view.rows().task);
    if (view.rows().task == Task::Binary) {
        measures = {RocAuc, Brier, CalibrationSlope, CalibrationIntercept};
        if (view.study.settings.threshold || !view.first().predictions().labels.empty()) {
            append(measures, {Sensitivity, Specificity, Ppv, Npv});
        }
    }
    std::erase(measures, mainMeasureOf(view));
    std::erase(measures, Mse);
    return measures;
}

std::string placeOf(SubgroupScope scope) {
    return scope.validation != nullptr ? cat(" in ", scope.validation->name) : "";
}

std::string ofLeader(const PredictionView& view) {
    return view.isSingle() ? "" : cat(" of ", view.nameOf(view.first()));
}

const PooledFigure* figureOfLeader(const PredictionView& view, const EvaluationSet& set) {
    const PooledModel* model = set.find(view.first().model);
    const PooledFigure* figure = model != nullptr ? model->find(mainMeasureOf(view)) : nullptr;
    return figure != nullptr && figure->value ? figure : nullptr;
}

/// A few models' cells fit side by side.
std::vector<const PooledModel*> tabledModels(const PredictionView& view) {
    constexpr std::size_t mostModels = 4;
    std::vector<const PooledModel*> models = view.models;
    std::erase_if(models,
                  [&](const PooledModel* model) { return model != &view.first() && isBaselineIn(view, *model); });
    models.resize(std::min(models.size(), mostModels));
    std::ranges::sort(models, {}, &PooledModel::model);
    return models;
}

std::string restOfModels(const PredictionView& view) {
    const auto rivals =
        std::ranges::count_if(view.models, [&](const PooledModel* model) { return !isBaselineIn(view, *model); });
    return rivals > std::ssize(tabledModels(view)) ? " The CSV table has all models." : "";
}

} // namespace

PredictionView leadingView(const Study& study, const Analysis& analysis) {
    const MetricAnalysis& metric = analysis.of(study, {analysis.pooled.models.front().model, 0});
    for (const std::size_t index : metric.ranking) {
        if (const ModelAnalysis& model = metric.models[index];
            !model.isBaseline && study.models[model.model].predictions) {
            return predictionViewLedBy(study, analysis, model.model);
        }
    }
    return predictionViewsOf(study, analysis).front();
}

Measure mainMeasureOf(const PredictionView& view) {
    return measureNamed(view.study.metrics.front().name, view.rows().task).value_or(view.first().leading().measure);
}

std::string sizeText(const EvaluationSet& set) {
    return cat(counted(set.rows, "row"), set.events ? cat(", ", counted(*set.events, "event")) : "");
}

Verdict validationVerdict(const PredictionView& view, const EvaluationSet& validation) {
    const Measure measure = mainMeasureOf(view);
    const std::string label = inSentence(measureLabel(measure));
    const PooledFigure* figure = figureOfLeader(view, validation);
    return {figure != nullptr
                ? cat("On ", validation.name, ", the ", label, ofLeader(view), " was ", view.withInterval(*figure), ".")
                : cat("The rows of ", validation.name, " give no ", label, "."),
            cat(sizeText(validation), ". ", capitalised(procedureName(view.study)), " estimated ",
                cellOfFigure(view, &view.first(), measure), ".")};
}

Table validationTable(const PredictionView& view, const EvaluationSet& validation) {
    const Measure main = mainMeasureOf(view);
    Table table{.caption = cat("The final models on ", validation.name, " (", sizeText(validation), "), with ",
                               view.level(), " CIs."),
                .columns = {{"Measure", Align::Left}},
                .rows = {{measureLabel(main)}, {cat(measureLabel(main), ", cross-validated")}},
                .footnote = cat("The intervals on this table reflect only its own sampling error.",
                                view.study.settings.threshold
                                    ? cat(" The threshold is ", exactText(*view.study.settings.threshold), ".")
                                    : "",
                                horizonRemark(view.rows()), restOfModels(view)),
                .title = "Performance"};
    const std::vector<Measure> further = furtherMeasuresOf(view);
    for (const Measure measure : further) {
        table.rows.push_back({measureLabel(measure)});
    }
    for (const PooledModel* model : tabledModels(view)) {
        const PooledModel* there = validation.find(model->model);
        table.columns.push_back({view.nameOf(*model)});
        table.rows[0].push_back(cellOfFigure(view, there, main));
        table.rows[1].push_back(cellOfFigure(view, model, main));
        for (std::size_t index = 0; index < further.size(); ++index) {
            table.rows[index + 2].push_back(cellOfFigure(view, there, further[index]));
        }
    }
    return table;
}

std::vector<Chart> validationCharts(const PredictionView& view, const EvaluationSet& validation) {
    const PooledModel* there = validation.find(view.first().model);
    if (there == nullptr) {
        return {};
    }
    std::vector<Chart> charts = predictionCharts({view.study, view.analysis, {there}});
    charts.resize(std::min<std::size_t>(charts.size(), 2));
    for (Chart& chart : charts) {
        for (Trace& trace : chart.traces) {
            trace.name = replaceAll(trace.name, "All rows", validation.name);
        }
        chart.name = "validation-" + chart.name;
        chart.subject = {
            .chart = chart.name, .dataSet = validation.name, .model = view.study.models[there->model].name};
        chart.caption = cat(view.nameOf(*there), " on ", validation.name, ". ", chart.caption);
    }

    const PooledFigure* own = view.first().find(Measure::RocAuc);
    if (!charts.empty() && charts.front().name == "validation-roc" && own->pooledValue) {
        std::vector<Trace>& traces = charts.front().traces;
        traces.insert(traces.begin(), {.name = cat("Cross-validated (AUC ", view.valueOf(*own), ")"),
                                       .ink = Ink::Grey,
                                       .marker = Marker::None,
                                       .runs = {rocCurveOf(*view.first().ranking)},
                                       .stroke = Stroke::Thin});
    }
    return charts;
}

std::vector<SubgroupScope> subgroupScopesOf(const Analysis& analysis) {
    std::vector<SubgroupScope> scopes;
    if (!analysis.pooled.subgroups.empty()) {
        scopes.push_back({analysis.pooled.subgroups});
    }
    for (const ValidationAnalysis& validation : analysis.pooled.validations) {
        if (!validation.subgroups.empty()) {
            scopes.push_back({validation.subgroups, &validation.all});
        }
    }
    return scopes;
}

Table subgroupTable(const PredictionView& view, SubgroupScope scope) {
    const Measure measure = mainMeasureOf(view);
    Table table{.caption =
                    cat(measureLabel(measure), " in each subgroup", placeOf(scope), ", with ", view.level(), " CIs."),
                .columns = {{"Subgroup", Align::Left}, {"Rows"}, {"Events"}},
                .title = "Subgroups"};
    const std::vector<const PooledModel*> models = tabledModels(view);
    for (const PooledModel* model : models) {
        table.columns.push_back({view.isSingle() ? measureLabel(measure) : view.nameOf(*model)});
    }

    bool hasSmall = false;
    for (const Subgroups& column : scope.columns) {
        for (const EvaluationSet& level : column.levels) {
            Table::Row& row = table.addRow({cat(column.name, ": ", level.name), withThousands(level.rows),
                                            level.events ? withThousands(*level.events) : ""});
            for (const PooledModel* model : models) {
                row.push_back(cellOfFigure(view, level.find(model->model), measure));
            }
            hasSmall = hasSmall || level.models.empty();
        }
    }
    table.footnote =
        cat("The intervals are not adjusted for the number of subgroups.",
            measure == Measure::R2 ? " A subgroup’s R² is against its own mean." : "",
            measure == Measure::CIndex ? " Within a subgroup, rows are ranked by their risk at the horizon." : "",
            hasSmall ? cat(" A subgroup with under 10 rows",
                           view.rows().task == Task::Binary     ? ", or under 5 of either class,"
                           : view.rows().task == Task::Survival ? ", or under 5 events,"
                                                                : "",
                           " has counts only.")
                     : "",
            restOfModels(view));
    table.dropEmptyColumns();
    return table;
}

Table furtherSubgroupTable(const PredictionView& view, SubgroupScope scope) {
    std::vector<Measure> measures = furtherMeasuresOf(view);
    std::erase_if(measures, [](Measure measure) {
        return measure == Measure::Ppv || measure == Measure::Npv || measure == Measure::Brier;
    });
    Table table{.caption = cat("Further figures", ofLeader(view), " in each subgroup", placeOf(scope), ", with ",
                               view.level(), " CIs."),
                .columns = {{"Subgroup", Align::Left}},
                .title = "Further figures by subgroup"};
    for (const Measure measure : measures) {
        table.columns.push_back({measureLabel(measure)});
    }
    for (const Subgroups& column : scope.columns) {
        for (const EvaluationSet& level : column.levels) {
            Table::Row& row = table.addRow({cat(column.name, ": ", level.name)});
            for (const Measure measure : measures) {
                row.push_back(cellOfFigure(view, level.find(view.first().model), measure));
            }
        }
    }
    return table;
}

std::string calibrationSentence(const PredictionView& view, const EvaluationSet& validation) {
    const PooledModel* there = validation.find(view.first().model);
    const PooledFigure* slope = there != nullptr ? there->find(Measure::CalibrationSlope) : nullptr;
    if (view.rows().task != Task::Binary || slope == nullptr || !slope->value) {
        return "";
    }
    return cat("There, the calibration slope was ", view.withInterval(*slope), " and the intercept ",
               cellOfFigure(view, there, Measure::CalibrationIntercept), ".");
}

Chart subgroupChart(const PredictionView& view, SubgroupScope scope) {
    constexpr std::size_t longestName = 32;
    constexpr std::size_t mostRows = 30;
    const Measure measure = mainMeasureOf(view);
    const ModelMark mark = markOfModel(view.study, view.first().model);
    const std::string name = scope.validation != nullptr ? "validation-subgroups" : "subgroups";
    Chart chart{.name = name,
                .title = cat("By subgroup", placeOf(scope)),
                .gist = cat("With ", view.level(), " CIs"),
                .subject = {.chart = name, .model = view.study.models[view.first().model].name}};
    Extent extent;
    std::size_t levels = 0;
    for (const Subgroups& column : scope.columns) {
        levels += column.levels.size();
        for (const EvaluationSet& level : column.levels | std::views::take(mostRows - chart.rows.size())) {
            ChartRow& row = chart.rows.emplace_back(
                ChartRow{.name = shortenedInMiddle(cat(column.name, ": ", level.name), longestName),
                         .valueText = "too few",
                         .ink = mark.ink,
                         .marker = mark.marker});
            if (const PooledFigure* figure = figureOfLeader(view, level)) {
                row.valueText = view.withInterval(*figure);
                row.value = figure->value;
                if (figure->interval) {
                    row.whisker = {figure->interval->low, figure->interval->high};
                }
                extent.include(row);
            }
        }
    }

    const PooledFigure* all =
        scope.validation != nullptr ? figureOfLeader(view, *scope.validation) : view.first().find(measure);
    if (all != nullptr && all->value) {
        chart.reference = Reference{.value = *all->value, .name = cat("All rows, ", view.valueOf(*all))};
        extent.include(all->value);
    }
    chart.x = extent.axis(measureLabel(measure));
    chart.caption = cat(measureLabel(measure), ofLeader(view), " in ",
                        levels > mostRows ? cat("the first ", mostRows, " subgroups") : "each subgroup", placeOf(scope),
                        ", with ", view.level(), " CIs.");
    return chart;
}

std::string subgroupSentence(const PredictionView& view, SubgroupScope scope) {
    std::vector<std::string> ranges;
    for (const Subgroups& column : scope.columns) {
        std::vector<const EvaluationSet*> levels;
        for (const EvaluationSet& level : column.levels) {
            if (figureOfLeader(view, level) != nullptr) {
                levels.push_back(&level);
            }
        }
        if (levels.size() > 1) {
            std::ranges::sort(levels, {},
                              [&](const EvaluationSet* level) { return *figureOfLeader(view, *level)->value; });
            const auto text = [&](const EvaluationSet* level) {
                return cat(view.valueOf(*figureOfLeader(view, *level)), " (", column.name, ": ", level->name, ")");
            };
            ranges.push_back(cat("from ", text(levels.front()), " to ", text(levels.back())));
        }
    }
    return ranges.empty()
               ? ""
               : cat("Across subgroups", placeOf(scope), ", the ", inSentence(measureLabel(mainMeasureOf(view))),
                     ofLeader(view), " ranged ", listInWords(ranges, ranges.size()), ".");
}

} // namespace ncv::inline report
