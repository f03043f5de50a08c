#include "core/report/tables/comparison_tables.h"

#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/number_format.h"
#include "core/report/prose/verdict.h"
#include "core/stats/folds/comparison.h"
#include "core/study/study.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

namespace ncv::inline report {
namespace {

constexpr int statisticDecimals = 2; // Of t and F.

// With more models than these, a table lists each against the reference only.
constexpr std::size_t mostModelsInPaper = 6;
constexpr std::size_t mostModelsInAppendix = 12;

Table::Row pairCells(const MetricView& view, const Comparison& pair) {
    return {view.metric.models[pair.a].name, view.metric.models[pair.b].name};
}

/// Every pair, the model with the better mean first. Or, with many models, the reference against each other.
std::vector<Comparison> listedPairs(const MetricView& view, std::size_t mostModels) {
    const std::vector<std::size_t>& ranking = view.metric.ranking;
    std::vector<Comparison> pairs;
    if (ranking.size() > mostModels) {
        const std::size_t reference = referenceModel(view);
        for (const std::size_t other : ranking) {
            if (other != reference) {
                pairs.push_back(view.metric.comparison(reference, other));
            }
        }
        return pairs;
    }
    for (std::size_t first = 0; first < ranking.size(); ++first) {
        for (const std::size_t second : std::span(ranking).subspan(first + 1)) {
            pairs.push_back(view.metric.comparison(ranking[first], second));
        }
    }
    return pairs;
}

std::string omittedPairsRemark(const MetricView& view, std::size_t mostModels) {
    if (view.metric.ranking.size() <= mostModels) {
        return "";
    }
    return cat(" Only the pairs with ", nameInSentence(view, referenceModel(view)), " are listed.");
}

std::string holmRemark(const MetricView& view) {
    if (std::ranges::any_of(view.metric.models, &ModelAnalysis::isBaseline)) {
        return "adjusted by Holm’s method, with the baseline’s pairs as a family of their own";
    }
    return cat("adjusted by Holm’s method over all ", counted(view.metric.comparisons().size(), "pair"));
}

std::string pCell(const MetricView& view, const std::optional<TTest>& test, double TTest::* p) {
    return test ? pText((*test).*p, view.alpha()) : std::string(absentMark);
}

std::string adjustedPCell(const MetricView& view, const Comparison& pair) {
    return pair.recommended ? pText(pair.recommended->pHolm, view.alpha()) : "no test";
}

std::string percentCell(const std::optional<Probabilities>& probabilities, double Probabilities::* share) {
    return probabilities ? percentText((*probabilities).*share) : std::string(absentMark);
}

std::string ropeRemark(const MetricView& view) {
    if (view.rope() > 0) {
        return cat("Equivalent means within ", exactText(view.rope()), " of each other.");
    }
    return "No region of practical equivalence (ROPE) is set.";
}

std::vector<TableColumn> differenceColumns(const MetricView& view) {
    return {{"A", Align::Left}, {"B", Align::Left}, {"Folds"}, {"A − B"}, {cat(view.level(), " CI")}, {"t"}, {"p"}};
}

Table::Row differenceCells(const MetricView& view, const Comparison& pair) {
    const NumberFormat format = view.format;
    Table::Row row = pairCells(view, pair);
    row.push_back(pair.method == Method::Folds ? withThousands(pair.n) : "");
    row.push_back(format(pair.difference));
    row.push_back(pair.recommended ? format(*pair.recommendedInterval) : "no test");
    row.push_back(pair.recommended ? fixedText(pair.recommended->t, statisticDecimals) : std::string(absentMark));
    row.push_back(pCell(view, pair.recommended, &TTest::p));
    return row;
}

} // namespace

std::size_t referenceModel(const MetricView& view) {
    const std::vector<std::size_t> named = modelsNamed(view.study, view.study.presentation.reference.value_or(""));
    for (const std::size_t index : view.metric.ranking) {
        if (contains(named, view.metric.models[index].model)) {
            return index;
        }
    }
    return view.metric.ranking.front();
}

Table pairTable(const MetricView& view) {
    Table table{
        .caption = cat("Paired comparisons of ", view.labelInSentence(), "; ", view.directionPhrase(), "."),
        .columns = {{"A", Align::Left}, {"B", Align::Left}, {"A − B"}, {view.hasSeveralPairs() ? "Adjusted p" : "p"}}};
    const NumberFormat format = view.format;
    for (const Comparison& pair : listedPairs(view, mostModelsInPaper)) {
        Table::Row row = pairCells(view, pair);
        row.push_back(format(pair.difference));
        if (showsDifference(view, pair)) {
            table.boldCells.emplace(table.rows.size(), row.size());
            table.boldMeaning = cat("Bold: p below ", roundedText(view.alpha(), 3), ".");
        }
        row.push_back(adjustedPCell(view, pair));
        table.rows.push_back(std::move(row));
    }
    table.footnote = cat("Two-sided ", view.testName(), view.hasSeveralPairs() ? cat(", ", holmRemark(view)) : "", ".",
                         omittedPairsRemark(view, mostModelsInPaper));
    return table;
}

Table pairMatrix(const MetricView& view) {
    const std::vector<std::size_t>& ranking = view.metric.ranking;
    std::vector<std::size_t> across(ranking.begin(), ranking.end() - 1);
    if (ranking.size() > mostModelsInPaper) {
        across = {referenceModel(view)};
    }

    Table table{.caption = cat(view.hasSeveralPairs() ? "Holm-adjusted p" : "p", " for ", view.labelInSentence()),
                .columns = {{"Model", Align::Left}},
                .footnote = cat("Shaded and bold: p below ", roundedText(view.alpha(), 3), "."),
                .title = "Pairs"};
    for (const std::size_t model : across) {
        table.columns.push_back({view.metric.models[model].name});
    }

    for (const std::size_t model : ranking) {
        if (model == across.front()) {
            continue;
        }
        Table::Row row{view.metric.models[model].name};
        for (const std::size_t other : std::ranges::subrange(across.begin(), std::ranges::find(across, model))) {
            const Comparison pair = view.metric.comparison(other, model);
            if (showsDifference(view, pair)) {
                table.boldCells.emplace(table.rows.size(), row.size());
            }
            row.push_back(adjustedPCell(view, pair));
        }
        row.resize(table.columns.size());
        table.rows.push_back(std::move(row));
        table.rowMarks.push_back(markOfModel(view.study, view.metric.models[model].model));
    }
    return table;
}

Table differenceTable(const MetricView& view) {
    Table table{.caption = cat("Differences in ", view.labelInSentence(), ", by the ", view.testName(), "."),
                .columns = differenceColumns(view),
                .title = "Differences"};
    table.columns.push_back({"Adjusted p"});
    for (const Comparison& pair : listedPairs(view, mostModelsInAppendix)) {
        table.rows.push_back(differenceCells(view, pair));
        table.rows.back().push_back(view.hasSeveralPairs() ? pCell(view, pair.recommended, &TTest::pHolm) : "");
    }
    if (view.hasSeveralPairs()) {
        table.footnote = cat("The interval goes with the unadjusted p. The verdict rests on the p that is ",
                             holmRemark(view), ".", omittedPairsRemark(view, mostModelsInAppendix));
    }
    table.dropEmptyColumns();
    return table;
}

Table standaloneDifferenceTable(const std::vector<MetricView>& views) {
    Table table{.caption = cat("Differences between models, by the ", views.front().testName(), "."),
                .columns = differenceColumns(views.front())};
    table.columns.insert(table.columns.begin(), {"Metric", Align::Left});
    table.columns.push_back({"Adjusted p"});
    for (const MetricView& view : views) {
        for (const Comparison& pair : listedPairs(view, mostModelsInAppendix)) {
            Table::Row row = differenceCells(view, pair);
            row.insert(row.begin(), view.label());
            row.push_back(view.hasSeveralPairs() ? pCell(view, pair.recommended, &TTest::pHolm) : "");
            table.rows.push_back(std::move(row));
        }
        if (view.hasSeveralPairs()) {
            table.footnote =
                cat("The interval goes with the unadjusted p beside it. The last column is adjusted by Holm’s "
                    "method over the pairs of each metric, and decides the verdict.",
                    omittedPairsRemark(view, mostModelsInAppendix));
        }
    }
    table.dropEmptyColumns();
    return table;
}

Table leadingPairsTable(std::span<const MetricView* const> views) {
    const MetricView& first = *views.front();
    Table table{.caption = "The two leading models on each further metric.",
                .columns = {{"Metric", Align::Left},
                            {"First", Align::Left},
                            {"Second", Align::Left},
                            {"Difference"},
                            {cat(first.level(), " CI")},
                            {first.hasSeveralPairs() ? "Adjusted p" : "p"}},
                .footnote = cat("Two-sided ", first.testName(), ". p is ",
                                first.hasSeveralPairs() ? "adjusted for the pairs of one metric, but " : "",
                                "not adjusted for the number of metrics.")};
    for (const MetricView* view : views) {
        const Comparison pair = view->metric.comparison(view->metric.ranking[0], view->metric.ranking[1]);
        if (showsDifference(*view, pair)) {
            table.boldCells.emplace(table.rows.size(), table.columns.size() - 1);
            table.boldMeaning = cat("Bold: p below ", roundedText(view->alpha(), 3), ".");
        }
        // An interval is not adjusted, so it never stands beside an adjusted p.
        const bool showsInterval = pair.recommendedInterval && !view->hasSeveralPairs();
        table.rows.push_back({view->label(), view->metric.models[pair.a].name, view->metric.models[pair.b].name,
                              view->format(pair.difference),
                              showsInterval ? view->format(*pair.recommendedInterval) : "",
                              adjustedPCell(*view, pair)});
    }
    table.dropEmptyColumns();
    return table;
}

Table furtherTestsTable(const MetricView& view) {
    Table table{
        .caption = cat("Other tests of the folds’ differences in ", view.labelInSentence(), ", for reference."),
        .columns = {{"A", Align::Left}, {"B", Align::Left}, {"Test", Align::Left}, {"t"}, {"F"}, {"p"}, {"Adjusted p"}},
        .footnote = "The plain test takes the folds for independent, and the corrected one takes any repeats "
                    "for new data, so they can find differences too often.",
        .title = "Other tests"};
    for (const Comparison& pair : listedPairs(view, mostModelsInAppendix)) {
        const auto add = [&](std::string name, const std::optional<TTest>& test) {
            if (test && test != pair.recommended) {
                Table::Row& row = table.rows.emplace_back(pairCells(view, pair));
                append(row, {std::move(name), fixedText(test->t, statisticDecimals), "", pCell(view, test, &TTest::p),
                             view.hasSeveralPairs() ? pCell(view, test, &TTest::pHolm) : ""});
            }
        };
        add("Plain paired t-test", pair.paired);
        add("Corrected t-test", pair.corrected);
        if (pair.fiveByTwo) {
            Table::Row& row = table.rows.emplace_back(pairCells(view, pair));
            append(row, {"5×2cv F-test", "", fixedText(pair.fiveByTwo->f, statisticDecimals),
                         pText(pair.fiveByTwo->p, view.alpha()), ""});
        }
    }
    table.dropEmptyColumns();
    return table;
}

Table bayesianTable(const MetricView& view) {
    const std::string ahead(view.metric.directionAssumed ? "ahead" : "better");
    Table table{.caption = cat("Bayesian correlated t-test of the folds’ differences in ", view.labelInSentence(),
                               " (Corani and Benavoli 2015)."),
                .columns = {{"A", Align::Left}, {"B", Align::Left}, {"A " + ahead}, {"Equivalent"}, {"B " + ahead}},
                .footnote =
                    cat("It takes any repeats for new data, and ignores the number of pairs. ", ropeRemark(view)),
                .title = "Probabilities"};
    for (const Comparison& pair : listedPairs(view, mostModelsInAppendix)) {
        Table::Row& row = table.rows.emplace_back(pairCells(view, pair));
        row.push_back(percentCell(pair.bayes, &Probabilities::aBetter));
        row.push_back(view.rope() > 0 ? percentCell(pair.bayes, &Probabilities::equivalent) : "");
        row.push_back(percentCell(pair.bayes, &Probabilities::bBetter));
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace ncv::inline report
