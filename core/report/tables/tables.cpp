#include "core/report/tables/tables.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/prose/figures.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

namespace ncv::inline report {
namespace {

/// The metric's format, without decimals that would be zero in every fold.
NumberFormat foldFormat(const MetricView& view, const ModelAnalysis& model) {
    std::vector<double> scores;
    for (const FoldValues& fold : model.folds) {
        for (const auto& score : {fold.train, fold.inner, fold.outer}) {
            appendIfAny(scores, score);
        }
    }
    return withoutPadding(view.format, scores);
}

Table foldTableWithAllColumns(const MetricView& view, const ModelAnalysis& model) {
    Table table{.caption = cat(view.labelOf(model), " by outer fold."),
                .columns = {{"Repeat", Align::Left},
                            {"Fold", Align::Left},
                            {"Size"},
                            {"Training"},
                            {"Inner best"},
                            {"Outer"},
                            {"Optimism gap"},
                            {"Train gap"},
                            {"Hyperparameters", Align::Left}}};

    const NumberFormat format = foldFormat(view, model);
    const NumberFormat whole{.decimals = 0};
    const Direction direction = view.metric.direction;
    table.rows.reserve(model.folds.size());
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        const Fold& fold = view.modelOf(model).folds[row];
        const FoldValues& values = model.folds[row];
        std::string outer = values.outer ? format(values.outer) : "failed";
        const auto optimismGap = gapTo(values.inner, values.outer, direction);
        const auto trainGap = gapTo(values.train, values.outer, direction);
        table.rows.push_back({fold.repeat, fold.label, whole(values.size), format(values.train), format(values.inner),
                              std::move(outer), format(optimismGap), format(trainGap),
                              view.rowsOf(model)[row].params.text()});
    }
    return table;
}

std::vector<FigureLine> everyFigure(const MetricView& view, const ModelAnalysis& model) {
    std::vector<FigureLine> lines{meanFigure(view, model)};
    for (const IntervalKind kind : intervalKinds) {
        lines.emplace_back(intervalFigure(view, model, kind)).label = view.intervalTitle(kind);
    }
    const std::string normal = normalIntervalFigure(view, model).label;
    std::ranges::copy_if(summaryFigures(view, model), std::back_inserter(lines),
                         [&](const FigureLine& line) { return line.label != normal; });
    return lines;
}

/// Gives `table` a row for each model and metric: their names, then `cellsOf` them. No cells mean no row.
Table withRowPerSeries(Table table, const std::vector<MetricView>& views,
                       const std::function<Table::Row(const MetricView&, const ModelAnalysis&)>& cellsOf) {
    table.columns.insert(table.columns.begin(), {{"Metric", Align::Left}, {"Model", Align::Left}});
    for (const MetricView& view : views) {
        for (const ModelAnalysis& model : view.metric.models) {
            Table::Row row = cellsOf(view, model);
            if (row.empty()) {
                continue;
            }
            const bool isNamed = view.study.models.size() > 1 || !view.modelOf(model).name.empty();
            row.insert(row.begin(), {view.label(), isNamed ? model.name : ""});
            table.rows.push_back(std::move(row));
        }
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace

Table foldTable(const MetricView& view, const ModelAnalysis& model) {
    Table table = foldTableWithAllColumns(view, model);
    table.title = "Folds";
    table.dropEmptyColumns();
    return table;
}

Table allFoldsTable(const std::vector<MetricView>& views) {
    Table all;
    for (const MetricView& view : views) {
        for (const ModelAnalysis& model : view.metric.models) {
            Table table = foldTableWithAllColumns(view, model);
            const bool isFirst = all.caption.empty();
            all.caption = isFirst ? table.caption : "Scores by outer fold.";
            all.columns = std::move(table.columns);

            const std::string modelCell = view.study.models.size() > 1 ? model.name : "";
            const std::string metricCell = views.size() > 1 ? view.label() : "";
            for (Table::Row& row : table.rows) {
                row.insert(row.begin(), {modelCell, metricCell});
                all.rows.push_back(std::move(row));
            }
        }
    }
    all.columns.insert(all.columns.begin(), {{"Model", Align::Left}, {"Metric", Align::Left}});
    all.dropEmptyColumns();
    return all;
}

Table intervalTable(const MetricView& view, const ModelAnalysis& model) {
    Table table{
        .caption = "The intervals of the mean, and how each is calculated.",
        .columns = {{cat(view.level(), " interval"), Align::Left}, {"Lower"}, {"Upper"}, {"Calculation", Align::Left}}};
    for (const IntervalKind kind : intervalKinds) {
        const auto& interval = model.summary.interval(kind);
        const FigureLine figure = intervalFigure(view, model, kind);
        std::optional<double> low;
        std::optional<double> high;
        if (interval) {
            low = interval->low;
            high = interval->high;
        }
        table.rows.push_back({figure.label, view.format(low), view.format(high), figure.explanation});
    }
    return table;
}

Table presentFiguresTable(const MetricView& view, const ModelAnalysis& model) {
    FigureList figures{everyFigure(view, model)};
    std::erase_if(figures.lines, [](const FigureLine& line) { return !line.present; });
    return figures.asTable();
}

Table allFiguresTable(const MetricView& view, const ModelAnalysis& model) {

    Table table{.caption = cat("Every figure of ", view.labelOf(model), "."),
                .columns = {{"Figure", Align::Left}, {"Value"}, {"Calculation", Align::Left}}};
    for (FigureLine& line : everyFigure(view, model)) {
        table.rows.push_back({std::move(line.label), std::move(line.value), std::move(line.explanation)});
    }
    return table;
}

Table summaryTable(const std::vector<MetricView>& views) {
    const IntervalKind kind = views.front().analysis.interval;
    Table table{.caption = cat(capitalised(procedureName(views.front().study)), " estimates."),
                .columns = {{"Folds"},
                            {"Estimate"},
                            {"SD"},
                            {views.front().intervalTitle(kind)},
                            {"Optimism gap"},
                            {"Train gap"},
                            {"Non-nested gap"}}};
    return withRowPerSeries(std::move(table), views, [&](const MetricView& view, const ModelAnalysis& model) {
        const Summary& s = model.summary;
        return Table::Row{scoredOfAll(model),         view.format(view.estimateOf(model)),
                          view.format(s.sd),          view.format(s.interval(kind)),
                          view.format(s.optimismGap), view.format(s.trainGap),
                          view.format(s.nonNestedGap)};
    });
}

Table foldFiguresTable(const MetricView& view) {
    Table table{.caption = cat(view.label(), " over the outer folds."),
                .columns = {{"Model", Align::Left},
                            {"Fold mean"},
                            {"Weighted"},
                            {"SD"},
                            {"SE"},
                            {cat("Normal ", view.level(), " CI")},
                            {"Optimism gap"},
                            {"Train gap"},
                            {"Non-nested gap"}},
                .footnote = "The SE and the normal interval take the folds for independent, and are too small."};
    for (const std::size_t index : view.metric.ranking) {
        const ModelAnalysis& model = view.metric.models[index];
        const Summary& s = model.summary;
        const NumberFormat& format = view.format;
        table.rows.push_back({view.study.models.size() > 1 ? model.name : "", format(s.mean), format(s.weightedMean),
                              format(s.sd), format(s.se), s.sd.value > 0 ? format(s.normal) : std::string(absentMark),
                              format(s.optimismGap), format(s.trainGap), format(s.nonNestedGap)});
    }
    if (std::ranges::any_of(view.metric.models, [](const ModelAnalysis& model) { return model.summary.hasGap(); })) {
        table.footnote += " A gap is how much better that score was than the outer one.";
    }
    if (!view.estimatesAreMeans()) {
        table.footnote += " The estimate is pooled over the rows, and is not this mean.";
    }
    table.dropEmptyColumns();
    return table;
}

Table allIntervalsTable(const std::vector<MetricView>& views) {
    Table table{.caption = cat("Each ", views.front().level(), " confidence interval."),
                .footnote = "The normal and Student t intervals take the folds for independent, and the corrected one "
                            "takes any repeats for new data."};
    for (const IntervalKind kind : intervalKinds) {
        table.columns.push_back({capitalised(intervalName(kind))});
    }
    return withRowPerSeries(std::move(table), views, [](const MetricView& view, const ModelAnalysis& model) {
        Table::Row row;
        for (const IntervalKind kind : intervalKinds) {
            row.push_back(view.format(model.summary.interval(kind)));
        }
        return row;
    });
}

Table spreadTable(const std::vector<MetricView>& views) {
    Table table{
        .caption = "The outer scores of each model.",
        .columns = {{"Folds"}, {"Mean"}, {"Weighted mean"}, {"SD"}, {"SE"}, {"Minimum"}, {"Median"}, {"Maximum"}},
        .footnote = "SE is SD / √n, which takes the folds for independent."};
    return withRowPerSeries(std::move(table), views, [](const MetricView& view, const ModelAnalysis& model) {
        Table::Row row{scoredOfAll(model)};
        const Summary& s = model.summary;
        for (const Figure& figure : {s.mean, s.weightedMean, s.sd, s.se, s.min, s.median, s.max}) {
            row.push_back(view.format(figure));
        }
        return row;
    });
}

Table gapTable(const std::vector<MetricView>& views) {
    Table table{.caption = "Estimated optimism of the scores that are not nested.",
                .columns = {{"Best inner: gap"}, {"Training: gap"}, {"Non-nested: gap"}},
                .footnote =
                    "Each is the mean gap to the outer score. A positive gap means that the outer score was worse."};
    table = withRowPerSeries(std::move(table), views, [](const MetricView& view, const ModelAnalysis& model) {
        const Summary& s = model.summary;
        if (!s.hasGap()) {
            return Table::Row();
        }
        const NumberFormat format = view.format;
        return Table::Row{format(s.optimismGap), format(s.trainGap), format(s.nonNestedGap)};
    });
    table.moveConstantColumnToCaption(0);
    return table;
}

} // namespace ncv::inline report
