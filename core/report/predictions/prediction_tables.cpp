#include "core/report/predictions/prediction_tables.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/predictions/prediction_text.h"
#include "core/report/review/evaluation.h"
#include "core/report/tables/comparison_tables.h"
#include "core/stats/predictions/influence.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/measures.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <string>
#include <utility>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostClassesInMatrix = 12;
constexpr std::size_t mostClassesListed = 30;

std::string className(const PredictionView& view, std::size_t index) {
    constexpr std::size_t longestName = 40;
    return shortenedInMiddle(view.rows().classes[index], longestName);
}

/// "1,000 out-of-fold rows", and how repeats were treated.
std::string rowsPhrase(const PooledModel& model) {
    const std::string rows = counted(model.rows, cat(heldOutWord(*model.predictions().rows), " row"));
    return model.repeats > 1 ? cat(rows, ", averaged over ", model.repeats, " repeats") : rows;
}

std::string ofFirstModel(const PredictionView& view) {
    return view.isSingle() ? "" : cat(" of ", view.nameOf(view.first()));
}

std::string performanceFootnote(const PredictionView& view) {
    std::string text(intervalRemark(view.rows()));
    if (view.rows().hasFolds() && view.first().predictions().hasScores() && view.rows().task != Task::Regression) {
        text += " Ranking figures are means over the folds.";
    }
    if (view.rows().task == Task::Binary) {
        text += cat(" The positive class is ", inQuotes(className(view, 1)), ".");
    }
    text += horizonRemark(view.rows());
    if (hasTunedThreshold(view.study)) {
        text += " The threshold was chosen inside each fold.";
    } else if (view.first().predictions().output == OutputKind::Probabilities && view.rows().task == Task::Binary) {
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
        if (!model->predictions().callsClasses()) {
            continue;
        }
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

bool leadsWithPerformance(const Study& study, const Analysis& analysis) {
    return std::ranges::all_of(study.models, followsFromRows) && hasFoldScores(study) &&
           predictionViewsOf(study, analysis).size() == 1;
}

Table groupTable(const PredictionView& view) {
    if (!view.first().hasFewGroups()) {
        return {};
    }
    const Measure measure = mainMeasureOf(view);
    Table table{.caption = cat(measureLabel(measure), " within each group."),
                .columns = {{"Group", Align::Left}, {"Rows"}},
                .title = "Groups"};
    if (measure == Measure::R2) {
        table.footnote = "A group’s R² is against its own mean, so it can lie far below that of all rows.";
    }
    std::map<std::uint32_t, std::map<std::size_t, RowList>> byGroupAndRepeat;
    const std::vector<RowList> repeats = view.rows().byRepeat();
    for (std::size_t repeat = 0; repeat < repeats.size(); ++repeat) {
        for (const RowIndex row : repeats[repeat]) {
            byGroupAndRepeat[view.rows().group[row]][repeat].push_back(row);
        }
    }
    std::vector<const PooledModel*> models = view.models;
    std::erase_if(models,
                  [&](const PooledModel* model) { return !pairRowByRow(*model->predictions().rows, view.rows()); });
    for (const PooledModel* model : models) {
        table.columns.push_back({view.isSingle() ? measureLabel(measure) : view.nameOf(*model)});
    }

    for (const auto& [group, ofRepeats] : byGroupAndRepeat) {
        const std::vector<std::string>& names = view.rows().groupNames;
        Table::Row& cells = table.addRow(
            {names.empty() ? cat(group + 1) : names[group], withThousands(ofRepeats.begin()->second.size())});
        for (const PooledModel* model : models) {
            std::optional<double> mean = 0;
            for (const auto& [repeat, rows] : ofRepeats) {
                const auto value = valueOf({model->predictions(), rows, view.threshold()}, measure);
                mean = mean && value ? std::optional(*mean + *value / static_cast<double>(ofRepeats.size()))
                                     : std::nullopt;
            }
            cells.push_back(view.valueOf({measure, mean}));
        }
    }
    return table;
}

Table performanceTable(const PredictionView& view, const PooledModel& model) {
    Table table{
        .caption = cat("Performance on ", rowsPhrase(model), "."),
        .columns = {{"Measure", Align::Left}, {"Estimate"}, {cat(view.level(), " CI")}, {"Why not", Align::Left}},
        .footnote = performanceFootnote(view),
        .title = "Performance"};
    for (const PooledFigure& figure : model.figures) {
        table.rows.push_back({measureLabel(figure.measure), view.valueOf(figure), view.intervalOf(figure),
                              figure.value ? "" : capitalised(absenceText(figure.reason))});
    }
    table.dropEmptyColumns();
    return table;
}

std::vector<Table> performanceTables(const PredictionView& view) {
    // Four fit a page in smaller type, which is better than a table for one.
    const std::size_t modelsInTable = view.models.size() == 4 ? 4 : 3;
    if (view.isSingle()) {
        return {performanceTable(view, view.first())};
    }
    std::vector<Table> tables;
    for (std::size_t index = 0; index < view.models.size(); ++index) {
        const PooledModel& model = *view.models[index];
        if (index % modelsInTable == 0) {
            tables.push_back(
                {.caption = cat("Performance on the ", heldOutWord(view.rows()), " rows, with ", view.level(), " CIs."),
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
        Table::Row& row = table.addRow({className(view, truth)});
        for (std::size_t predicted = 0; predicted < counts.classes(); ++predicted) {
            row.push_back(rowCountText(counts.at(truth, predicted)));
        }
    }
    return table;
}

std::vector<Block> tablesWithRows(std::vector<Table> tables) {
    std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
    return {tables.begin(), tables.end()};
}

Table classTable(const PredictionView& view) {
    if (view.rows().task != Task::Multiclass) {
        return {};
    }
    const PooledModel& model = view.first();
    const Confusion& counts = model.confusion;
    Table table{.caption = cat("Each class", ofFirstModel(view), " against the rest, with ", view.level(), " CIs."),
                .columns = {{"Class", Align::Left}, {"Rows"}, {"Sensitivity"}, {"Specificity"}, {"PPV"}, {"F1"}},
                .title = "Each class"};
    const RowRule rule(model.inputs);
    for (std::size_t index = 0; index < std::min(counts.classes(), mostClassesListed); ++index) {
        const auto figure = [&](Measure measure) { return figureBy(rule, model.predictions(), measure, index); };
        table.rows.push_back({className(view, index), rowCountText(counts.actual(index)),
                              view.withInterval(figure(Measure::Sensitivity)),
                              view.withInterval(figure(Measure::Specificity)), view.withInterval(figure(Measure::Ppv)),
                              view.valueOf(figure(Measure::F1))});
    }
    if (counts.classes() > mostClassesListed) {
        table.footnote = cat("The first ", mostClassesListed, " of ", counts.classes(), " classes.");
    }
    return table;
}

Table pooledDifferenceTable(const PredictionView& view) {
    const MetricAnalysis& metric = view.analysis.of(view.study, {view.first().model, 0});
    const bool isShownElsewhere = hasFoldScores(view.study);
    return isShownElsewhere || metric.ranking.size() < 2 ? Table()
                                                         : differenceTable(viewOf(view.study, view.analysis, metric));
}

} // namespace ncv::inline report
