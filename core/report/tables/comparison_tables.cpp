#include "core/report/tables/comparison_tables.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace ncv {
namespace {

/// Long names, twice in each of many rows, would leave no room for the figures.
bool usesKeys(const MetricView& view) {
    return view.metric.models.size() > 2 && std::ranges::any_of(view.metric.models, [](const ModelAnalysis& model) {
               return characterCount(model.name) > 24;
           });
}

std::string nameOrKey(const MetricView& view, std::size_t model, bool keyed) {
    return keyed ? cat("M", model + 1) : view.metric.models[model].name;
}

std::vector<Comparison> listedPairs(const MetricView& view) {
    const MetricAnalysis& metric = view.metric;
    if (metric.models.size() <= mostModelsWithAllPairs || metric.ranking.empty()) {
        return metric.comparisons;
    }
    std::vector<Comparison> pairs;
    for (const std::size_t model : std::span(metric.ranking).subspan(1)) {
        pairs.push_back(metric.comparison(metric.ranking.front(), model));
    }
    return pairs;
}

void addTest(Table::Row& row, const MetricView& view, const std::optional<TTest>& test) {
    const std::string absent(absentMark);
    row.push_back(test ? fixedText(test->t, 2) : absent);
    row.push_back(test ? pText(test->p, view.alpha()) : absent);
    row.push_back(test && view.metric.comparisons.size() > 1 ? pText(test->pHolm, view.alpha()) : absent);
}

Table differences(const MetricView& view, bool keyed) {
    Table table{.caption = cat("Differences in ", view.labelInSentence(), ", A − B, with the corrected paired t-test."),
                .columns = {{"A", Align::Left},
                            {"B", Align::Left},
                            {"Pairs"},
                            {"Difference"},
                            {cat(view.level(), " CI")},
                            {"t"},
                            {"p"},
                            {"Holm p"}}};
    for (const Comparison& pair : listedPairs(view)) {
        table.rows.push_back({nameOrKey(view, pair.a, keyed), nameOrKey(view, pair.b, keyed), withThousands(pair.n),
                              view.format(pair.difference), pair.interval ? view.format(*pair.interval) : "no test"});
        addTest(table.rows.back(), view, pair.corrected);
    }
    std::vector<std::string> remarks;
    if (view.metric.comparisons.size() > 1) {
        remarks.push_back(cat("Holm p allows for all ", withThousands(view.metric.comparisons.size()),
                              " pairs; the intervals are not adjusted for several pairs."));
    }
    if (view.metric.models.size() > mostModelsWithAllPairs) {
        remarks.emplace_back("Each model is listed against the best only; CSV and JSON have every pair.");
    }
    if (keyed) {
        remarks.emplace_back("The ranking gives the key to M1, M2 and the others.");
    }
    table.footnote = join(remarks, " ");
    return table;
}

} // namespace

Table rankingTable(const MetricView& view) {
    const IntervalKind kind = view.analysis.headline;
    const bool keyed = usesKeys(view);
    const bool alsoCorrected = kind == IntervalKind::Normal;
    const bool withSd = !(keyed && alsoCorrected); // Long names need the room.
    const bool anyFailed = std::ranges::any_of(view.metric.models, [&](const ModelAnalysis& model) {
        return model.summary.n != view.metric.models.front().folds.size();
    });
    Table table{.caption = cat("Models ranked by mean ", view.labelInSentence(), "; ",
                               view.metric.direction == Direction::Higher ? "higher" : "lower", " is better."),
                .columns = {{"Rank", Align::Left},
                            {"Key", Align::Left},
                            {"Model", Align::Left},
                            {"Folds"},
                            {"Mean"},
                            {"SD"},
                            {cat(view.level(), " CI (", intervalName(kind), ")")},
                            {cat(view.level(), " CI (corrected t)")}}};
    const auto bounds = [&](const Maybe<Interval>& interval) {
        return interval ? view.format(*interval) : std::string(absentMark);
    };
    std::size_t rank = 0;
    Figure previous;
    for (const std::size_t index : view.metric.ranking) {
        const ModelAnalysis& model = view.metric.models[index];
        const Summary& s = model.summary;
        rank = std::exchange(previous, s.mean) == s.mean ? rank : table.rows.size() + 1;
        table.rows.push_back({cat(rank), keyed ? nameOrKey(view, index, true) : "", model.name,
                              anyFailed ? scoredOfAll(model) : "", view.format(s.mean), withSd ? view.format(s.sd) : "",
                              bounds(s.interval(kind)), alsoCorrected ? bounds(s.corrected) : ""});
    }
    table.dropEmptyColumns();
    return table;
}

Table differenceTable(const MetricView& view) {
    Table table = differences(view, usesKeys(view));
    table.dropEmptyColumns();
    return table;
}

Table standaloneDifferenceTable(const std::vector<MetricView>& views) {
    Table all = differences(views.front(), false);
    if (views.size() > 1) {
        all.caption = "Differences, A − B, with the corrected paired t-test.";
        all.columns.insert(all.columns.begin(), {"Metric", Align::Left});
        all.rows.clear();
        for (const MetricView& view : views) {
            for (Table::Row& row : differences(view, false).rows) {
                row.insert(row.begin(), view.label());
                all.rows.push_back(std::move(row));
            }
        }
    }
    all.dropEmptyColumns();
    return all;
}

Table furtherTestsTable(const MetricView& view) {
    const double rope = view.study.metrics[view.metric.metric].rope;
    Table table{.caption = "The plain paired t-test, and the probabilities from the Bayesian correlated t-test.",
                .columns = {{"A", Align::Left},
                            {"B", Align::Left},
                            {"Plain t"},
                            {"Plain p"},
                            {"Holm p"},
                            {"A better"},
                            {"Equivalent"},
                            {"B better"},
                            {"5×2cv F"},
                            {"5×2cv p"}},
                .footnote = cat("The plain test is too eager, and is shown only for reference. ",
                                rope > 0 ? cat("Equivalent means within ", exactText(rope), " of each other.")
                                         : "With a ROPE of 0, no difference counts as equivalent.")};
    const bool keyed = usesKeys(view);
    for (const Comparison& pair : listedPairs(view)) {
        Table::Row& row =
            table.rows.emplace_back(Table::Row{nameOrKey(view, pair.a, keyed), nameOrKey(view, pair.b, keyed)});
        addTest(row, view, pair.paired);
        for (const auto part : {&Probabilities::aBetter, &Probabilities::equivalent, &Probabilities::bBetter}) {
            row.push_back(pair.bayes ? percentText((*pair.bayes).*part) : std::string(absentMark));
        }
        row.push_back(pair.fiveByTwo ? fixedText(pair.fiveByTwo->f, 2) : std::string(absentMark));
        row.push_back(pair.fiveByTwo ? pText(pair.fiveByTwo->p, view.alpha()) : std::string(absentMark));
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace ncv
