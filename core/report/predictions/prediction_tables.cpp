#include "core/report/predictions/prediction_tables.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/number_format.h"
#include "core/report/predictions/prediction_text.h"
#include "core/stats/folds/summary.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t mostClassesInMatrix = 12;
constexpr std::size_t mostClassesListed = 30;

std::string_view methodName(PooledMethod method) {
    constexpr std::array<std::string_view, 6> names{"No interval", "DeLong",         "Wilson",
                                                    "Normal",      "Roots of MSE’s", "Wald"};
    return names.at(static_cast<std::size_t>(method));
}

std::string className(const PredictionView& view, std::size_t index) {
    constexpr std::size_t longestName = 40;
    return shortenedInMiddle(view.rows().classes[index], longestName);
}

/// "1,000 out-of-fold rows", and how repeats were treated.
std::string rowsPhrase(const PooledModel& model) {
    const std::string rows = counted(model.rows, "out-of-fold row");
    return model.repeats > 1 ? cat(rows, ", averaged over ", model.repeats, " repeats") : rows;
}

std::string ofFirstModel(const PredictionView& view) {
    return view.isSingle() ? "" : cat(" of ", view.nameOf(view.first()));
}

std::string performanceFootnote(const PredictionView& view) {
    std::string text = "Each interval is widened for the training rows that folds share.";
    if (view.rows().task == Task::Binary) {
        text += cat(" The positive class is ", inQuotes(className(view, 1)), ".");
    }
    if (view.first().predictions().output == OutputKind::Probabilities && view.rows().task == Task::Binary) {
        text += cat(" A row is positive above ", exactText(view.threshold()), ".");
    }
    return text;
}

Table binaryCounts(const PredictionView& view) {
    Table table{.caption = cat("Confusion matrix of ", rowsPhrase(view.first()), "."),
                .columns = {{"Model", Align::Left},
                            {"True positives"},
                            {"False negatives"},
                            {"False positives"},
                            {"True negatives"}},
                .title = "Confusion matrix"};
    for (const PooledModel* model : view.models) {
        const Confusion& counts = model->confusion;
        table.rows.push_back({view.isSingle() ? "" : view.nameOf(*model), rowCountText(counts.at(1, 1)),
                              rowCountText(counts.at(1, 0)), rowCountText(counts.at(0, 1)),
                              rowCountText(counts.at(0, 0))});
    }
    table.dropEmptyColumns();
    return table;
}

Table commonestMistakes(const PredictionView& view) {
    const Confusion& counts = view.first().confusion;
    std::vector<std::pair<std::size_t, std::size_t>> mistakes;
    for (std::size_t truth = 0; truth < counts.classes(); ++truth) {
        for (std::size_t predicted = 0; predicted < counts.classes(); ++predicted) {
            if (truth != predicted && counts.at(truth, predicted) > 0) {
                mistakes.emplace_back(truth, predicted);
            }
        }
    }
    std::ranges::stable_sort(mistakes, std::greater(),
                             [&](const auto& cell) { return counts.at(cell.first, cell.second); });

    Table table{.caption = cat("The commonest mistakes", ofFirstModel(view), " in ", rowsPhrase(view.first()), "."),
                .columns = {{"Actual", Align::Left}, {"Predicted", Align::Left}, {"Rows"}},
                .footnote = cat("The JSON report has the whole matrix of ", counts.classes(), " classes."),
                .title = "Commonest mistakes"};
    for (const auto& [truth, predicted] : mistakes | std::views::take(mostClassesInMatrix)) {
        table.rows.push_back(
            {className(view, truth), className(view, predicted), rowCountText(counts.at(truth, predicted))});
    }
    return table;
}

} // namespace

Table performanceTable(const PredictionView& view, const PooledModel& model) {
    Table table{
        .caption = cat("Pooled over ", rowsPhrase(model), "."),
        .columns = {{"Measure", Align::Left}, {"Estimate"}, {cat(view.level(), " CI")}, {"Method", Align::Left}},
        .footnote = performanceFootnote(view),
        .title = "Performance"};
    for (const PooledFigure& figure : model.figures) {
        table.rows.push_back(
            {measureLabel(figure.measure), view.valueOf(figure), view.intervalOf(figure),
             figure.value ? std::string(methodName(figure.method)) : capitalised(absenceText(figure.reason))});
    }
    return table;
}

std::vector<Table> performanceTables(const PredictionView& view) {
    constexpr std::size_t modelsInTable = 3;
    if (view.isSingle()) {
        return {performanceTable(view, view.first())};
    }
    std::vector<Table> tables;
    for (std::size_t index = 0; index < view.models.size(); ++index) {
        const PooledModel& model = *view.models[index];
        if (index % modelsInTable == 0) {
            tables.push_back({.caption = cat("Pooled over the out-of-fold rows, with ", view.level(), " CIs."),
                              .columns = {{"Measure", Align::Left}},
                              .footnote = performanceFootnote(view),
                              .title = "All models"});
            for (const PooledFigure& figure : model.figures) {
                tables.back().rows.push_back({measureLabel(figure.measure)});
            }
        }
        Table& table = tables.back();
        table.columns.push_back({view.nameOf(model)});
        for (std::size_t row = 0; row < model.figures.size(); ++row) {
            const PooledFigure& figure = model.figures[row];
            table.rows[row].push_back(figure.value ? view.withInterval(figure)
                                                   : std::string(absenceText(figure.reason)));
        }
    }
    return tables;
}

Table confusionTable(const PredictionView& view) {
    const Confusion& counts = view.first().confusion;
    if (view.rows().task == Task::Binary) {
        return binaryCounts(view);
    }
    if (counts.classes() > mostClassesInMatrix) {
        return commonestMistakes(view);
    }

    Table table{.caption = cat("Confusion matrix", ofFirstModel(view), " on ", rowsPhrase(view.first()),
                               ". Columns are the predicted classes."),
                .columns = {{"Actual", Align::Left}},
                .title = "Confusion matrix"};
    for (std::size_t truth = 0; truth < counts.classes(); ++truth) {
        table.columns.push_back({className(view, truth)});
        table.boldCells.emplace(truth, truth + 1);
        Table::Row& row = table.rows.emplace_back(Table::Row{className(view, truth)});
        for (std::size_t predicted = 0; predicted < counts.classes(); ++predicted) {
            row.push_back(rowCountText(counts.at(truth, predicted)));
        }
    }
    return table;
}

Table classTable(const PredictionView& view) {
    const PooledModel& model = view.first();
    const Confusion& counts = model.confusion;
    Table table{.caption = cat("Each class", ofFirstModel(view), " against the rest, with ", view.level(), " CIs."),
                .columns = {{"Class", Align::Left}, {"Rows"}, {"Sensitivity"}, {"Specificity"}, {"PPV"}, {"F1"}},
                .title = "Each class"};
    const auto text = [&](double part, double whole) {
        return view.withInterval(model.figureOf(Measure::Ppv, {part, whole}));
    };
    for (std::size_t index = 0; index < std::min(counts.classes(), mostClassesListed); ++index) {
        const double found = counts.at(index, index);
        const double actual = counts.actual(index);
        const double called = counts.called(index);
        const double others = counts.total() - actual;
        table.rows.push_back({className(view, index), rowCountText(actual), text(found, actual),
                              text(others - (called - found), others), text(found, called),
                              view.valueOf({Measure::F1Macro, Share{2 * found, actual + called}.value()})});
    }
    if (counts.classes() > mostClassesListed) {
        table.footnote = cat("The first ", mostClassesListed, " of ", counts.classes(), " classes.");
    }
    return table;
}

Table pooledDifferenceTable(const PredictionView& view) {
    Table table{.caption = cat("Each model minus ", view.nameOf(view.first()), ", paired row by row."),
                .columns = {{"Model", Align::Left},
                            {"Measure", Align::Left},
                            {"Difference"},
                            {cat(view.level(), " CI")},
                            {"p"}},
                .title = "Paired differences"};
    const PooledAnalysis& pooled = view.analysis.pooled;
    for (const PooledDifference& pair : pooled.differences) {
        const bool isReversed = &pooled.models[pair.a] == &view.first();
        if (!pair.difference || (!isReversed && &pooled.models[pair.b] != &view.first())) {
            continue;
        }
        const double sign = isReversed ? -1 : 1;
        const NumberFormat format = view.formatOf(pair.measure, view.first().figure(pair.measure).value.value_or(0));
        Table::Row row{view.nameOf(pooled.models[isReversed ? pair.b : pair.a]), measureLabel(pair.measure),
                       format(sign * *pair.difference), std::string(absentMark), std::string(absentMark)};
        if (pair.interval && pair.p) {
            const auto [low, high] = std::minmax({sign * pair.interval->low, sign * pair.interval->high});
            row[3] = format(Interval{low, high});
            row[4] = pText(*pair.p, 1 - view.analysis.confidence.level);
        }
        table.rows.push_back(std::move(row));
    }

    if (view.models.size() > 2) {
        table.footnote = "Neither the intervals nor p are adjusted for the number of pairs. ";
    }
    if (view.rows().hasFolds()) {
        table.footnote += "The verdict rests on the test of the fold scores.";
    }
    table.footnote = std::string(trim(table.footnote));
    return table;
}

} // namespace ncv
