#include "core/learn/splits/splits.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/splits/shuffle.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

namespace ncv::inline learn {
namespace {

using Numbers = std::vector<std::uint32_t>;

/// KFold: the fold of each of `size` items. They are shuffled and cut into runs, the first ones longer by one.
Numbers assignAtRandom(std::size_t size, std::size_t folds, std::mt19937& random) {
    const Numbers order = randomOrder(size, random);

    Numbers foldOfItem(size);
    std::size_t position = 0;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        const std::size_t end = position + size / folds + (fold < size % folds ? 1 : 0);
        for (; position < end; ++position) {
            foldOfItem[order[position]] = static_cast<std::uint32_t>(fold);
        }
    }
    return foldOfItem;
}

[[noreturn]] void refuseTooFew(const std::string& what, std::size_t folds, std::string_view level) {
    const char* subject = level == "inner" ? "An outer training set has" : "The data have";
    throw Refusal("too_few_rows", cat(subject, " only ", what, ", too few for ", folds, " ", level, " folds."),
                  {cat("Use fewer ", level, " folds, or more data.")});
}

/// The aim of StratifiedGroupKFold: the fold of each group, given its rows of each class. The largest groups go first,
/// each to the fold that has the least of its classes so far.
Numbers assignToBalanceClasses(const std::vector<std::vector<double>>& sizes, std::size_t folds, std::mt19937& random) {
    const std::size_t classes = sizes.front().size();
    std::vector<double> totals(classes);
    for (const std::vector<double>& group : sizes) {
        std::ranges::transform(totals, group, totals.begin(), std::plus());
    }
    const auto overlap = [&](const std::vector<double>& a, const std::vector<double>& b) {
        double sum = 0;
        for (std::size_t index = 0; index < classes; ++index) {
            sum += totals[index] > 0 ? a[index] * b[index] / (totals[index] * totals[index]) : 0;
        }
        return sum;
    };
    Numbers order = randomOrder(sizes.size(), random);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::uint32_t group) { return overlap(sizes[group], sizes[group]); });

    Numbers foldOfGroup(sizes.size());
    std::vector<std::vector<double>> filled(folds, std::vector<double>(classes));
    for (const std::uint32_t group : order) {
        const auto best = std::ranges::min_element(filled, {}, [&](const std::vector<double>& fold) {
            return std::pair(overlap(fold, sizes[group]), overlap(fold, fold));
        });
        std::ranges::transform(*best, sizes[group], best->begin(), std::plus());
        foldOfGroup[group] = static_cast<std::uint32_t>(best - filled.begin());
    }
    return foldOfGroup;
}

/// The fold of each row, whole groups being assigned. At random, that is GroupKFold.
Numbers assignByGroup(const EncodedData& data, const RowSet& rows, std::size_t folds, GroupedFolds grouping,
                      std::mt19937& random, std::string_view level) {
    const Numbers groups = sortedDistinct(transformed(rows, [&](std::uint32_t row) { return data.groups[row]; }));
    if (groups.size() < folds) {
        refuseTooFew(counted(groups.size(), "group"), folds, level);
    }

    const auto placeOf = [&](std::uint32_t row) {
        return std::ranges::lower_bound(groups, data.groups[row]) - groups.begin();
    };
    Numbers foldOfGroup;
    if (grouping == GroupedFolds::Stratified) {
        std::vector<std::vector<double>> sizes(groups.size(), std::vector<double>(data.outcome.labels.size()));
        for (const std::uint32_t row : rows) {
            ++sizes[placeOf(row)][data.classAt(row)];
        }
        foldOfGroup = assignToBalanceClasses(sizes, folds, random);
    } else {
        foldOfGroup = assignAtRandom(groups.size(), folds, random);
    }

    return transformed(rows, [&](std::uint32_t row) { return foldOfGroup[placeOf(row)]; });
}

/// StratifiedKFold: the fold of each row. The folds are dealt out in turn, to the classes in the order in which they
/// first come, and are shuffled within each class.
Numbers assignByClass(const EncodedData& data, const RowSet& rows, std::size_t folds, std::mt19937& random,
                      std::string_view level) {
    std::vector<Numbers> places(data.outcome.labels.size());
    for (std::uint32_t index = 0; index < rows.size(); ++index) {
        places[data.classAt(rows[index])].push_back(index);
    }
    for (std::size_t label = 0; label < places.size(); ++label) {
        if (places[label].size() < 2) {
            refuseTooFew(cat(counted(places[label].size(), "row"), " of class ", inQuotes(data.outcome.labels[label])),
                         folds, level);
        }
    }
    std::ranges::sort(places);

    Numbers foldOfRow(rows.size());
    std::size_t dealt = 0;
    for (const Numbers& ofClass : places) {
        Numbers foldsOfClass(ofClass.size());
        for (std::uint32_t& fold : foldsOfClass) {
            fold = static_cast<std::uint32_t>(dealt++ % folds);
        }
        std::ranges::sort(foldsOfClass);
        shuffleAsNumPy(foldsOfClass, random);
        for (std::size_t index = 0; index < ofClass.size(); ++index) {
            foldOfRow[ofClass[index]] = foldsOfClass[index];
        }
    }
    return foldOfRow;
}

/// TimeSeriesSplit on the distinct times, so that the rows of one time stay together: the block of each row. The blocks
/// have equally many times, and the first also takes those that are left over.
Numbers assignByTime(const EncodedData& data, const RowSet& rows, std::size_t folds, std::string_view level) {
    Numbers timeOfRow{0};
    for (std::size_t index = 1; index < rows.size(); ++index) {
        timeOfRow.push_back(timeOfRow.back() + (data.times[rows[index]] > data.times[rows[index - 1]] ? 1 : 0));
    }
    const std::size_t times = timeOfRow.back() + 1;
    const std::size_t blocks = folds + 1;
    if (times < blocks) {
        refuseTooFew(counted(times, "distinct time"), folds, level);
    }

    const std::size_t leftOver = times % blocks;
    Numbers blockOfRow;
    for (const std::size_t time : timeOfRow) {
        blockOfRow.push_back(static_cast<std::uint32_t>((std::max(time, leftOver) - leftOver) / (times / blocks)));
    }
    return blockOfRow;
}

} // namespace

RowSet Partition::training(std::size_t split) const {
    std::uint32_t end = 0;
    for (const RowSet& block : blocks) {
        end = std::max(end, block.empty() ? 0 : block.back() + 1);
    }
    std::vector<std::uint8_t> trains(end);
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        for (const std::uint32_t row : blocks[block]) {
            trains[row] = trainsOn(split, block) ? 1 : 0;
        }
    }
    RowSet rows;
    for (std::uint32_t row = 0; row < end; ++row) {
        if (trains[row] != 0) {
            rows.push_back(row);
        }
    }
    return rows;
}

Partition partitionOf(const EncodedData& data, const RowSet& rows, std::size_t count, GroupedFolds grouping,
                      std::mt19937& random, std::string_view level) {
    const std::size_t blocks = count + (data.isInOrderOfTime() ? 1 : 0);
    if (rows.size() < blocks) {
        refuseTooFew(counted(rows.size(), "row"), count, level);
    }

    Numbers blockOfRow;
    if (data.isInOrderOfTime()) {
        blockOfRow = assignByTime(data, rows, count, level);
    } else if (!data.groups.empty()) {
        blockOfRow = assignByGroup(data, rows, count, grouping, random, level);
    } else if (data.outcome.hasLabels()) {
        blockOfRow = assignByClass(data, rows, count, random, level);
    } else {
        blockOfRow = assignAtRandom(rows.size(), count, random);
    }

    Partition partition{std::vector<RowSet>(blocks), data.isInOrderOfTime()};
    for (std::size_t index = 0; index < rows.size(); ++index) {
        partition.blocks[blockOfRow[index]].push_back(rows[index]);
    }
    return partition;
}

} // namespace ncv::inline learn
