#include "core/learn/splits/splits.h"

#include "core/base/result.h"
#include "core/base/text.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <string>
#include <utility>

namespace ncv {
namespace {

using Numbers = std::vector<std::uint32_t>;

/// A number from 0 to `most`, drawn as NumPy does: random bits, drawn again while they are too large.
std::uint32_t drawUpTo(std::uint32_t most, std::mt19937& random) {
    const std::uint32_t mask = UINT32_MAX >> static_cast<unsigned>(std::countl_zero(most));
    std::uint32_t drawn = 0;
    do {
        drawn = static_cast<std::uint32_t>(random()) & mask;
    } while (drawn > most);
    return drawn;
}

/// NumPy's RandomState.shuffle. std::shuffle draws differently in each standard library.
void shuffle(Numbers& items, std::mt19937& random) {
    for (auto count = static_cast<std::uint32_t>(items.size()); count > 1; --count) {
        const std::uint32_t last = count - 1;
        std::swap(items[last], items[drawUpTo(last, random)]);
    }
}

/// KFold: the fold of each of `size` items. They are shuffled and cut into runs, the first ones longer by one.
Numbers assignAtRandom(std::size_t size, std::size_t folds, std::mt19937& random) {
    Numbers order(size);
    std::iota(order.begin(), order.end(), 0);
    shuffle(order, random);

    Numbers foldOfItem(size);
    std::size_t position = 0;
    for (std::size_t fold = 0; fold < folds; ++fold) {
        std::size_t end = position + size / folds;
        if (fold < size % folds) {
            ++end;
        }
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

/// GroupKFold: the fold of each row. Whole groups are assigned at random.
Numbers assignByGroup(const EncodedData& data, const RowSet& rows, std::size_t folds, std::mt19937& random,
                      std::string_view level) {
    Numbers groups;
    for (const std::uint32_t row : rows) {
        groups.push_back(data.groups[row]);
    }
    std::ranges::sort(groups);
    groups.erase(std::ranges::unique(groups).begin(), groups.end());
    if (groups.size() < folds) {
        refuseTooFew(counted(groups.size(), "group"), folds, level);
    }

    const Numbers foldOfGroup = assignAtRandom(groups.size(), folds, random);
    Numbers foldOfRow;
    for (const std::uint32_t row : rows) {
        const auto group = std::ranges::lower_bound(groups, data.groups[row]) - groups.begin();
        foldOfRow.push_back(foldOfGroup[group]);
    }
    return foldOfRow;
}

/// StratifiedKFold: the fold of each row. The folds are dealt out in turn, first to the class of the first row and
/// then to the other, and are shuffled within each class.
Numbers assignByClass(const EncodedData& data, const RowSet& rows, std::size_t folds, std::mt19937& random,
                      std::string_view level) {
    const double firstLabel = data.y[rows.front()];
    Numbers foldOfRow(rows.size());
    std::size_t dealt = 0;
    for (const double label : {firstLabel, 1 - firstLabel}) {
        const auto isInClass = [&](std::uint32_t row) { return data.y[row] == label; };
        const auto classSize = static_cast<std::size_t>(std::ranges::count_if(rows, isInClass));
        if (classSize < 2) {
            const std::string& name = data.classes[static_cast<std::size_t>(label)];
            refuseTooFew(cat(counted(classSize, "row"), " of class ", inQuotes(name)), folds, level);
        }

        Numbers foldsOfClass(classSize);
        for (std::uint32_t& fold : foldsOfClass) {
            fold = static_cast<std::uint32_t>(dealt++ % folds);
        }
        std::ranges::sort(foldsOfClass);
        shuffle(foldsOfClass, random);

        std::size_t next = 0;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (isInClass(rows[index])) {
                foldOfRow[index] = foldsOfClass[next++];
            }
        }
    }
    return foldOfRow;
}

} // namespace

std::vector<RowSet> makeFolds(const EncodedData& data, const RowSet& rows, std::size_t count, std::mt19937& random,
                              std::string_view level) {
    if (rows.size() < count) {
        refuseTooFew(counted(rows.size(), "row"), count, level);
    }

    Numbers foldOfRow;
    if (!data.groups.empty()) {
        foldOfRow = assignByGroup(data, rows, count, random, level);
    } else if (!data.classes.empty()) {
        foldOfRow = assignByClass(data, rows, count, random, level);
    } else {
        foldOfRow = assignAtRandom(rows.size(), count, random);
    }

    std::vector<RowSet> folds(count);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        folds[foldOfRow[index]].push_back(rows[index]);
    }
    return folds;
}

bool hasBothClasses(const EncodedData& data, const RowSet& rows) {
    return std::ranges::any_of(rows, [&](std::uint32_t row) { return data.y[row] != data.y[rows.front()]; });
}

RowSet allRows(const EncodedData& data) {
    RowSet rows(data.rows());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

RowSet allBut(const RowSet& rows, const RowSet& leftOut) {
    RowSet rest;
    rest.reserve(rows.size() - leftOut.size());
    std::ranges::set_difference(rows, leftOut, std::back_inserter(rest));
    return rest;
}

} // namespace ncv
