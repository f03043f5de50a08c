#include "core/report/tables.h"

#include "core/report/figures.h"

#include <algorithm>

namespace ncv {
namespace {

NumberFormat foldFormat(const MetricView& view, const ModelAnalysis& model) {
    std::vector<double> scores;
    for (const FoldValues& fold : model.folds) {
        for (const auto& score : {fold.train, fold.inner, fold.outer}) {
            if (score) {
                scores.push_back(*score);
            }
        }
    }
    return withoutPadding(view.format, scores);
}

bool anyModel(const std::vector<MetricView>& views, const Figure Summary::* figure) {
    return std::ranges::any_of(views, [&](const MetricView& view) {
        return std::ranges::any_of(
            view.metric.models, [&](const ModelAnalysis& model) { return static_cast<bool>(model.summary.*figure); });
    });
}

Table foldTableWithAllColumns(const MetricView& view, const ModelAnalysis& model) {
    Table table{.caption =
                    cat(view.label(), view.metric.models.size() > 1 ? cat(" of ", model.name) : "", " by outer fold."),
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
        table.rows.push_back({fold.repeat, fold.label, whole(values.size), format(values.train), format(values.inner),
                              values.outer ? format(values.outer) : "failed",
                              format(gapTo(values.inner, values.outer, direction)),
                              format(gapTo(values.train, values.outer, direction)), view.rowsOf(model)[row].params});
    }
    return table;
}

} // namespace

Table foldTable(const MetricView& view, const ModelAnalysis& model) {
    Table table = foldTableWithAllColumns(view, model);
    table.dropEmptyColumns();
    return table;
}

Table allFoldsTable(const std::vector<MetricView>& views) {
    Table all;
    for (const MetricView& view : views) {
        for (const ModelAnalysis& model : view.metric.models) {
            Table table = foldTableWithAllColumns(view, model);
            all.caption = all.caption.empty() ? table.caption : "Scores by outer fold.";
            all.columns = std::move(table.columns);
            for (Table::Row& row : table.rows) {
                row.insert(row.begin(),
                           {view.study.models.size() > 1 ? model.name : "", views.size() > 1 ? view.label() : ""});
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
        .columns = {{cat(view.level(), " interval"), Align::Left}, {"Lower"}, {"Upper"}, {"Calculation", Align::Left}}};
    for (const IntervalKind kind : intervalKinds) {
        const auto& interval = model.summary.interval(kind);
        const FigureLine figure = intervalFigure(view, model, kind);
        table.rows.push_back({figure.label, interval ? view.format(interval->low) : std::string(absentMark),
                              interval ? view.format(interval->high) : std::string(absentMark), figure.explanation});
    }
    return table;
}

Table summaryTable(const std::vector<MetricView>& views) {
    const MetricView& first = views.front();
    const IntervalKind kind = first.analysis.headline;
    Table table{.caption = "Nested cross-validation estimates.",
                .columns = {{"Metric", Align::Left},
                            {"Model", Align::Left},
                            {"Folds"},
                            {"Mean"},
                            {"SD"},
                            {cat(first.level(), " CI (", intervalName(kind), ")")},
                            {"Optimism gap"},
                            {"Train gap"},
                            {"Non-nested gap"}}};
    for (const MetricView& view : views) {
        for (const ModelAnalysis& model : view.metric.models) {
            const Summary& s = model.summary;
            const bool named = view.study.models.size() > 1 || !view.modelOf(model).name.empty();
            const std::string folds = foldCount(model);
            table.rows.push_back({view.label(), named ? model.name : "", folds.substr(0, folds.rfind(' ')),
                                  view.format(s.mean), view.format(s.sd),
                                  s.interval(kind) ? view.format(*s.interval(kind)) : std::string(absentMark),
                                  view.format(s.optimismGap), view.format(s.trainGap), view.format(s.nonNestedGap)});
        }
    }
    table.dropEmptyColumns();
    return table;
}

Table formulaTable(const std::vector<MetricView>& views) {
    Table table{.columns = {{"Figure", Align::Left}, {"Definition", Align::Left}},
                .footnote = "s are the outer scores, n their number and K the number of outer folds. sign is +1 where "
                            "higher is better, and −1 otherwise."};
    const auto add = [&](const Figure Summary::* figure, std::string name, std::string definition) {
        if (anyModel(views, figure)) {
            table.rows.push_back({std::move(name), std::move(definition)});
        }
    };
    add(&Summary::mean, "Mean", "Σ s / n");
    add(&Summary::weightedMean, "Weighted mean", "Σ (size × s) / Σ size");
    add(&Summary::sd, "Variance, SD, SE", "Σ (s − mean)² / (n − 1); SD = √variance; SE = SD / √n");
    add(&Summary::sd, "Normal interval", "mean ± z × SE");
    add(&Summary::sd, "Student t interval", "mean ± t × SE, with n − 1 degrees of freedom");
    add(&Summary::sd, "Corrected t interval",
        "mean ± t × SD × √(1/n + r), where r is the test/train ratio, 1 / (K − 1) for K-fold. Approximate (Nadeau and "
        "Bengio 2003; Bouckaert and Frank 2004)");
    add(&Summary::optimismGap, "Tuning-optimism gap", "sign × mean(inner best − outer)");
    add(&Summary::trainGap, "Train-validation gap", "sign × mean(training − outer)");
    add(&Summary::nonNestedGap, "Non-nested gap", "sign × (non-nested score − mean)");
    if (std::ranges::any_of(views, [](const MetricView& view) { return !view.metric.comparisons.empty(); })) {
        table.rows.push_back({"Paired t-tests",
                              "With d = A − B in each fold: plain t = mean(d) / (SD(d) / √n); corrected t = mean(d) / "
                              "(SD(d) × √(1/n + r)). Both two-sided, with n − 1 degrees of freedom"});
        table.rows.push_back({"Probabilities", "The mass above, within and below the ROPE of a Student t centred on "
                                               "sign × mean(d), with the corrected scale (Corani and Benavoli 2015)"});
    }
    if (!views.front().metric.comparisons.empty() && views.front().metric.comparisons.front().fiveByTwo) {
        table.rows.push_back(
            {"5×2cv F", "Σ d² / (2 × Σ (d − its repeat’s mean)²), with 10 and 5 degrees of freedom (Alpaydin 1999)"});
    }
    const MetricView& first = views.front();
    if (first.metric.models.front().summary.fits) {
        table.rows.push_back({"Model fits", "outer folds × repeats × (inner folds × candidates + 1)"});
    }
    return table;
}

} // namespace ncv
