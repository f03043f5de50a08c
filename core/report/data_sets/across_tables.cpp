#include "core/report/data_sets/across_tables.h"

#include "core/base/text.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/number_format.h"
#include "core/report/view.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/stats/folds/summary.h"
#include "core/study/data_sets.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

namespace ncv::inline report {
namespace {

/// Null if the model has no scores on that data set.
const ModelAnalysis* modelWithin(const MetricView& within, const RankedModel& model) {
    const std::optional<std::size_t> own =
        modelOn(within.study, within.metric.dataSet, within.study.models[model.firstModel].name);
    return own ? within.metric.find(*own) : nullptr;
}

std::vector<std::size_t> modelsInOrder(const AcrossDataSets& across) {
    const std::vector<std::size_t> order = transformed(indices(across.models.size()));
    return across.ranking.empty() ? order : across.ranking;
}

std::optional<double> bestIn(const DataSetRow& row) {
    std::optional<double> best;
    for (const std::optional<double> mean : row.means) {
        if (mean && (!best || signOf(row.direction) * (*mean - *best) > 0)) {
            best = mean;
        }
    }
    return best;
}

/// The format of each row. Means that were given keep their digits, and those of folds get four.
std::vector<NumberFormat> formatsOfRows(const AcrossView& view) {
    constexpr int digits = 4;
    const bool wereGiven = hasOnlyMeans(view.study);
    std::vector<double> all;
    for (const DataSetRow& row : view.across.rows) {
        for (const std::optional<double> mean : row.means) {
            all.push_back(mean.value_or(0));
        }
    }

    std::vector<NumberFormat> formats;
    std::map<int, NumberFormat> unpadded; // By the decimals that they had.
    for (const DataSetRow& row : view.across.rows) {
        const MetricView within = view.viewOfRow(row);
        NumberFormat& format = formats.emplace_back(within.format);
        const double best = std::abs(*bestIn(row));
        if (within.isRoundedByUser || format.scientific) {
            continue;
        }
        if (best > 0) {
            format.decimals =
                std::clamp(digits - 1 - static_cast<int>(std::floor(std::log10(best))), 0, format.decimals);
        }
        if (best <= 1) {
            format.decimals = std::max(format.decimals, digits);
        }
        if (wereGiven) {
            const auto [entry, isNew] = unpadded.try_emplace(format.decimals);
            if (isNew) {
                entry->second = withoutPadding(format, all);
            }
            format = entry->second;
        }
    }
    return formats;
}

/// The columns from `first` up to, but without, `end`, after that of the data sets.
Table someColumnsOf(const Table& whole, std::size_t first, std::size_t end) {
    const auto cut = [&](const auto& cells) {
        std::remove_cvref_t<decltype(cells)> kept{cells.front()};
        kept.insert(kept.end(), cells.begin() + static_cast<std::ptrdiff_t>(first),
                    cells.begin() + static_cast<std::ptrdiff_t>(end));
        return kept;
    };
    Table part{.caption = whole.caption,
               .columns = cut(whole.columns),
               .footnote = whole.footnote,
               .boldMeaning = whole.boldMeaning,
               .endsInSummary = whole.endsInSummary};
    std::ranges::transform(whole.rows, std::back_inserter(part.rows), cut);
    for (const auto& [row, column] : whole.boldCells) {
        if (column >= first && column < end) {
            part.boldCells.emplace(row, column - first + 1);
        }
    }
    return part;
}

} // namespace

Table meansTable(const AcrossView& view) {
    const AcrossDataSets& across = view.across;
    const std::vector<std::size_t> order = modelsInOrder(across);
    Table table{.caption = cat("Mean ", view.labelInSentence(), " on each data set; ", view.directionPhrase(), "."),
                .columns = {{"Data set", Align::Left}},
                .boldMeaning = "Bold: the best on that data set, before rounding.",
                .title = "Data sets"};
    for (const std::size_t model : order) {
        table.columns.push_back({across.models[model].name});
    }

    const std::vector<NumberFormat> formats = formatsOfRows(view);
    const bool showsSd = view.study.presentation.cells == CellSpread::Sd && !hasOnlyMeans(view.study);
    bool anyLacksFolds = false;
    for (const DataSetRow& row : across.rows) {
        const NumberFormat format = formats[table.rows.size()];
        const MetricView within = view.viewOfRow(row);
        const std::optional<double> best = bestIn(row);
        Table::Row cells{cat(dataSetName(view.study, row.dataSet), row.ranks.empty() ? " †" : "")};
        for (const std::size_t model : order) {
            if (row.means[model] == best) {
                table.boldCells.emplace(table.rows.size(), cells.size());
            }
            const ModelAnalysis* own = row.means[model] ? modelWithin(within, across.models[model]) : nullptr;
            const bool lacksFolds = own != nullptr && own->summary.n < own->folds.size();
            const bool hasSd = showsSd && own != nullptr && own->summary.sd;
            anyLacksFolds = anyLacksFolds || lacksFolds;
            // The mark comes first, so that the numbers stay in line.
            cells.push_back(cat(lacksFolds ? "‡ " : "", format(row.means[model]),
                                hasSd ? cat(" ± ", format(*own->summary.sd)) : ""));
        }
        table.rows.push_back(std::move(cells));
    }
    table.footnote = trim(cat(showsSd ? "± is the sample SD of the folds. " : "",
                              across.rankedRows < across.rows.size()
                                  ? "† A model is missing, so this data set is in no rank and no test. "
                                  : "",
                              anyLacksFolds ? "‡ Some folds have no score, and are left out." : ""));

    if (view.isRanked()) {
        Table::Row& ranks = table.addRow({"Mean rank"});
        for (const std::size_t model : order) {
            ranks.push_back(view.meanRankText(model));
        }
        table.endsInSummary = true;
    }
    return table;
}

std::vector<Table> meansTablesForPage(const AcrossView& view) {
    const std::size_t mostModels = view.study.presentation.cells == CellSpread::Sd ? 6 : 8;
    const Table whole = meansTable(view);
    const std::size_t models = view.across.models.size();
    const std::size_t count = (models + mostModels - 1) / mostModels;

    std::vector<Table> tables;
    for (std::size_t index = 0; index < count; ++index) {
        Table& part =
            tables.emplace_back(someColumnsOf(whole, 1 + index * models / count, 1 + (index + 1) * models / count));
        if (count > 1) {
            part.caption += cat(" Part ", index + 1, " of ", count, ".");
        }
    }
    return tables;
}

Table ranksTable(const AcrossView& view) {
    Table table{.caption = cat("Mean rank by ", view.labelInSentence(), " over ",
                               counted(view.across.rankedRows, "data set"), "; 1 is best."),
                .columns = {{"Model", Align::Left}, {"Mean rank"}},
                .footnote = friedmanFigures(view),
                .title = "Ranks"};
    for (const std::size_t model : view.across.ranking) {
        table.rows.push_back({view.across.models[model].name, view.meanRankText(model)});
    }
    return table;
}

Table pairsAcrossTable(const AcrossView& view, PairChoice choice) {
    const AcrossDataSets& across = view.across;
    const bool hasAll = choice == PairChoice::All ||
                        (across.models.size() <= mostModelsWithAllPairs && !view.study.presentation.reference);
    Table table{
        .caption = cat(hasAll ? "Each pair of models" : cat(view.nameOf(view.reference()), " against each other model"),
                       ", by ", view.labelInSentence(), " over ", counted(across.rankedRows, "data set"), "."),
        .columns = {{"Model", Align::Left}, {"Against", Align::Left}, {"Wins"}, {"Ties"}, {"Losses"}, {"p"}},
        .footnote = "Wins are the data sets on which the first model is better. p is from Wilcoxon’s signed-rank test",
        .title = "Pairs"};
    if (view.hasSeveralPairs()) {
        table.columns.back().title = "Adjusted p";
        table.footnote += cat(", adjusted by Holm’s method over all ", counted(across.pairs.size(), "pair"));
    }
    table.footnote += ".";

    const auto add = [&](const PairAcross& pair) {
        table.rows.push_back({across.models[pair.a].name, across.models[pair.b].name, cat(pair.wins), cat(pair.ties),
                              cat(pair.losses), pText(pair.pHolm, view.alpha())});
        if (view.separates(pair)) {
            table.boldCells.emplace(table.rows.size() - 1, table.columns.size() - 1);
            table.boldMeaning = "Bold: the test separates the two.";
        }
    };
    for (std::size_t first = 0; first < across.ranking.size(); ++first) {
        const std::size_t model = across.ranking[first];
        if (!hasAll && model != view.reference()) {
            add(across.pair(view.reference(), model));
        }
        for (std::size_t second = first + 1; hasAll && second < across.ranking.size(); ++second) {
            add(across.pair(model, across.ranking[second]));
        }
    }
    return table;
}

} // namespace ncv::inline report
