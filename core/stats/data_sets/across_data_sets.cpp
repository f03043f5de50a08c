#include "core/stats/data_sets/across_data_sets.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/stats/analysis.h"
#include "core/stats/data_sets/signed_rank.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/stats/pairs.h"
#include "core/study/data_sets.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ncv::inline stats {
namespace {

/// Means that differ only by the order in which their folds were added are equal.
double toTwelveDigits(double mean) {
    constexpr int digits = 12;
    return parseNumber(roundedText(mean, digits), DecimalMark::Point).value_or(mean);
}

/// The models and their means, without ranks.
AcrossDataSets tableOfMeans(const Study& study, const Analysis& analysis, std::size_t metric) {
    AcrossDataSets table{.metric = metric};
    std::map<std::string_view, std::size_t> columnOfName;
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        const std::string& name = study.models[model].name;
        if (hasScores(study.models[model].series[metric]) &&
            columnOfName.try_emplace(name, table.models.size()).second) {
            table.models.push_back({ownModelName(study, model), model});
        }
    }

    for (const MetricAnalysis& onDataSet : analysis.metrics) {
        if (onDataSet.metric != metric || onDataSet.ranking.empty()) {
            continue;
        }
        DataSetRow& row = table.rows.emplace_back(DataSetRow{onDataSet.dataSet, onDataSet.direction});
        row.means.resize(table.models.size());
        for (const std::size_t index : onDataSet.ranking) {
            const ModelAnalysis& model = onDataSet.models[index];
            row.means[columnOfName.at(study.models[model.model].name)] = toTwelveDigits(*model.summary.estimate);
        }
    }
    return table;
}

/// The means, turned so that the highest is the best. Empty if one is missing.
std::vector<double> advantagesIn(const DataSetRow& row) {
    std::vector<double> advantages;
    for (const std::optional<double> mean : row.means) {
        if (!mean) {
            return {};
        }
        advantages.push_back(signOf(row.direction) * *mean);
    }
    return advantages;
}

void rankByMeanRank(AcrossDataSets& table, const std::vector<std::vector<double>>& ranks) {
    for (std::size_t model = 0; model < table.models.size(); ++model) {
        const double sum = sumOf(ranks, [&](const std::vector<double>& row) { return row[model]; });
        table.models[model].meanRank = sum / static_cast<double>(ranks.size());
        table.ranking.push_back(model);
    }
    std::ranges::stable_sort(table.ranking, {}, [&](std::size_t model) { return *table.models[model].meanRank; });
}

std::vector<PairAcross> testedPairs(const std::vector<std::vector<double>>& advantages) {
    const std::size_t models = advantages.front().size();
    SignedRankTest test;
    std::vector<PairAcross> pairs;
    std::vector<double> p;
    std::vector<ScorePair> scores;
    for (std::size_t a = 0; a < models; ++a) {
        for (std::size_t b = a + 1; b < models; ++b) {
            PairAcross& pair = pairs.emplace_back(PairAcross{a, b});
            scores.clear();
            for (const std::vector<double>& row : advantages) {
                scores.push_back({row[a], row[b]});
                pair.wins += row[a] > row[b] ? 1 : 0;
                pair.losses += row[a] < row[b] ? 1 : 0;
            }
            pair.ties = advantages.size() - pair.wins - pair.losses;

            const SignedRankResult result = test(scores);
            pair.p = result.p;
            p.push_back(result.p);
            pair.favoursA = result.sumForA > result.sumForB;
        }
    }

    p = adjustedByHolm(std::move(p));
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        pairs[index].pHolm = p[index];
    }
    return pairs;
}

} // namespace

std::optional<double> AcrossDataSets::rankOf(std::string_view model, std::size_t dataSet) const {
    const auto row = std::ranges::find(rows, dataSet, &DataSetRow::dataSet);
    const auto column = std::ranges::find(models, model, &RankedModel::name);
    if (row == rows.end() || row->ranks.empty() || column == models.end()) {
        return std::nullopt;
    }
    return row->ranks[static_cast<std::size_t>(column - models.begin())];
}

PairAcross AcrossDataSets::pair(std::size_t a, std::size_t b) const {
    PairAcross found = pairs[indexOfPair(a, b, models.size())];
    if (a > b) {
        std::swap(found.a, found.b);
        std::swap(found.wins, found.losses);
        found.favoursA = !found.favoursA;
    }
    return found;
}

std::vector<std::pair<std::size_t, std::size_t>> AcrossDataSets::unseparatedRuns(double alpha) const {
    std::vector<std::pair<std::size_t, std::size_t>> runs;
    std::size_t first = 0;
    for (std::size_t last = 1; last < ranking.size(); ++last) {
        // The run that ends here starts after the nearest model which is separated from this one.
        std::size_t start = last;
        while (start > first && pair(ranking[start - 1], ranking[last]).pHolm >= alpha) {
            --start;
        }
        first = start;
        if (!runs.empty() && runs.back().first == first) {
            runs.back().second = last;
        } else if (first < last) {
            runs.emplace_back(first, last);
        }
    }
    return runs;
}

std::size_t AcrossDataSets::dataSetsNeeded(double alpha) const {
    // Winning on all D data sets gives p = 2 / 2^D, which Holm multiplies by the number of pairs.
    int dataSets = 2;
    while (std::ldexp(2 * static_cast<double>(pairs.size()), -dataSets) >= alpha) {
        ++dataSets;
    }
    return static_cast<std::size_t>(dataSets);
}

std::optional<AcrossDataSets> compareAcrossDataSets(const Study& study, const Analysis& analysis, std::size_t metric) {
    if (study.dataSets.size() < 2) {
        return std::nullopt;
    }
    AcrossDataSets table = tableOfMeans(study, analysis, metric);
    if (table.models.size() < 2 || table.rows.size() < 2) {
        return std::nullopt;
    }

    std::vector<std::vector<double>> advantages;
    std::vector<std::vector<double>> ranks;
    for (DataSetRow& row : table.rows) {
        if (std::vector<double> ofRow = advantagesIn(row); !ofRow.empty()) {
            row.ranks = ranks.emplace_back(ranksOf(ofRow));
            advantages.push_back(std::move(ofRow));
        }
    }
    table.rankedRows = ranks.size();
    if (table.rankedRows >= 2) {
        rankByMeanRank(table, ranks);
        table.friedman = friedmanTest(ranks);
        table.pairs = testedPairs(advantages);
    }
    return table;
}

} // namespace ncv::inline stats
