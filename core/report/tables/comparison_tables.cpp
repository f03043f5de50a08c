#include "core/report/tables/comparison_tables.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/study.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace ncv {
namespace {

constexpr int statisticDecimals = 2; // Of t and F.

/// How a table refers to a model: by its name, or by a key such as "M1" that the ranking explains.
enum class Naming { Names, Keys };

/// Long names, twice in each of many rows, would leave no room for the figures.
Naming namingFor(const MetricView& view) {
    constexpr std::size_t longestName = 24;
    const auto hasLongName = [](const ModelAnalysis& model) { return characterCount(model.name) > longestName; };
    const bool needsKeys = view.metric.models.size() > 2 && std::ranges::any_of(view.metric.models, hasLongName);
    return needsKeys ? Naming::Keys : Naming::Names;
}

std::string modelKey(std::size_t model) {
    return cat("M", model + 1);
}

/// The first two cells of a pair's row.
Table::Row pairCells(const MetricView& view, const Comparison& pair, Naming naming) {
    if (naming == Naming::Keys) {
        return {modelKey(pair.a), modelKey(pair.b)};
    }
    return {view.metric.models[pair.a].name, view.metric.models[pair.b].name};
}

/// Every pair or, with many models, the best model against each of the others.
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

void addAbsentCells(Table::Row& row, std::size_t count) {
    row.insert(row.end(), count, std::string(absentMark));
}

/// Three cells: t, p and Holm p.
void addTTestCells(Table::Row& row, const MetricView& view, const std::optional<TTest>& test) {
    if (!test) {
        addAbsentCells(row, 3);
        return;
    }
    row.push_back(fixedText(test->t, statisticDecimals));
    row.push_back(pText(test->p, view.alpha()));
    if (view.hasSeveralPairs()) {
        row.push_back(pText(test->pHolm, view.alpha()));
    } else {
        addAbsentCells(row, 1);
    }
}

/// Three cells: A better, equivalent and B better.
void addProbabilityCells(Table::Row& row, const std::optional<Probabilities>& probabilities) {
    if (!probabilities) {
        addAbsentCells(row, 3);
        return;
    }
    row.push_back(percentText(probabilities->aBetter));
    row.push_back(percentText(probabilities->equivalent));
    row.push_back(percentText(probabilities->bBetter));
}

/// Two cells: F and p.
void addFTestCells(Table::Row& row, const MetricView& view, const std::optional<FTest>& test) {
    if (!test) {
        addAbsentCells(row, 2);
        return;
    }
    row.push_back(fixedText(test->f, statisticDecimals));
    row.push_back(pText(test->p, view.alpha()));
}

std::string differencesFootnote(const MetricView& view, Naming naming) {
    std::vector<std::string> remarks;
    if (view.hasSeveralPairs()) {
        remarks.push_back(cat("Holm p allows for all ", withThousands(view.metric.comparisons.size()),
                              " pairs; the intervals are not adjusted for several pairs."));
    }
    if (view.metric.models.size() > mostModelsWithAllPairs) {
        remarks.emplace_back("Each model is listed against the best only; CSV and JSON have every pair.");
    }
    if (naming == Naming::Keys) {
        remarks.emplace_back("The ranking gives the key to M1, M2 and the others.");
    }
    return join(remarks, " ");
}

/// The table of differences with all its columns, empty ones too.
Table differences(const MetricView& view, Naming naming) {
    Table table{.caption = cat("Differences in ", view.labelInSentence(), ", A − B, with the corrected paired t-test."),
                .columns = {{"A", Align::Left},
                            {"B", Align::Left},
                            {"Pairs"},
                            {"Difference"},
                            {cat(view.level(), " CI")},
                            {"t"},
                            {"p"},
                            {"Holm p"}},
                .footnote = differencesFootnote(view, naming)};
    for (const Comparison& pair : listedPairs(view)) {
        Table::Row row = pairCells(view, pair, naming);
        row.push_back(withThousands(pair.n));
        row.push_back(view.format(pair.difference));
        if (pair.interval) {
            row.push_back(view.format(*pair.interval));
        } else {
            row.emplace_back("no test");
        }
        addTTestCells(row, view, pair.corrected);
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::string ropeRemark(const MetricView& view) {
    if (view.rope() > 0) {
        return cat("Equivalent means within ", exactText(view.rope()), " of each other.");
    }
    return "With a ROPE of 0, no difference counts as equivalent.";
}

/// Whether every model has a score in as many folds as the first one has.
bool haveEqualFoldCounts(const std::vector<ModelAnalysis>& models) {
    return std::ranges::all_of(
        models, [&](const ModelAnalysis& model) { return model.summary.n == models.front().folds.size(); });
}

} // namespace

Table rankingTable(const MetricView& view) {
    const IntervalKind kind = view.analysis.headline;
    const bool showsKeys = namingFor(view) == Naming::Keys;
    const bool showsFolds = !haveEqualFoldCounts(view.metric.models);
    const bool showsCorrected = kind == IntervalKind::Normal;
    const bool showsSd = !(showsKeys && showsCorrected); // Long names need the room.
    Table table{.caption = cat("Models ranked by mean ", view.labelInSentence(), "; ", view.directionPhrase(), "."),
                .columns = {{"Rank", Align::Left},
                            {"Key", Align::Left},
                            {"Model", Align::Left},
                            {"Folds"},
                            {"Mean"},
                            {"SD"},
                            {view.intervalTitle(kind)},
                            {view.intervalTitle(IntervalKind::Corrected)}}};

    std::size_t rank = 0;
    Figure previousMean;
    for (const std::size_t index : view.metric.ranking) {
        const ModelAnalysis& model = view.metric.models[index];
        const Summary& summary = model.summary;
        // Models with equal means share a rank.
        if (summary.mean != previousMean) {
            rank = table.rows.size() + 1;
        }
        previousMean = summary.mean;

        // A column that is not shown is left empty here, and dropped below.
        const std::string key = showsKeys ? modelKey(index) : "";
        const std::string folds = showsFolds ? scoredOfAll(model) : "";
        const std::string sd = showsSd ? view.format(summary.sd) : "";
        const std::string corrected = showsCorrected ? view.format(summary.corrected) : "";
        table.rows.push_back({cat(rank), key, model.name, folds, view.format(summary.mean), sd,
                              view.format(summary.interval(kind)), corrected});
    }
    table.dropEmptyColumns();
    return table;
}

Table differenceTable(const MetricView& view) {
    Table table = differences(view, namingFor(view));
    table.dropEmptyColumns();
    return table;
}

Table standaloneDifferenceTable(const std::vector<MetricView>& views) {
    Table all = differences(views.front(), Naming::Names);
    if (views.size() > 1) {
        all.caption = "Differences, A − B, with the corrected paired t-test.";
        all.columns.insert(all.columns.begin(), {"Metric", Align::Left});
        all.rows.clear();
        for (const MetricView& view : views) {
            for (Table::Row& row : differences(view, Naming::Names).rows) {
                row.insert(row.begin(), view.label());
                all.rows.push_back(std::move(row));
            }
        }
    }
    all.dropEmptyColumns();
    return all;
}

Table furtherTestsTable(const MetricView& view) {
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
                .footnote = cat("The plain test is too eager, and is shown only for reference. ", ropeRemark(view))};

    const Naming naming = namingFor(view);
    for (const Comparison& pair : listedPairs(view)) {
        Table::Row row = pairCells(view, pair, naming);
        addTTestCells(row, view, pair.paired);
        addProbabilityCells(row, pair.bayes);
        addFTestCells(row, view, pair.fiveByTwo);
        table.rows.push_back(std::move(row));
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace ncv
