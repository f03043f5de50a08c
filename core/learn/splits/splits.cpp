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

using Labels = std::vector<std::uint32_t>;

/// NumPy's RandomState.shuffle. std::shuffle draws differently in each standard library.
void shuffle(Labels& items, std::mt19937& random) {
    for (auto i = static_cast<std::uint32_t>(items.size()); i-- > 1;) {
        const std::uint32_t mask = UINT32_MAX >> static_cast<unsigned>(std::countl_zero(i));
        std::uint32_t j = 0;
        do {
            j = static_cast<std::uint32_t>(random()) & mask;
        } while (j > i);
        std::swap(items[i], items[j]);
    }
}

/// The fold of each of `size` items, which are shuffled and cut into runs, the first ones longer by one.
Labels shuffledRuns(std::size_t size, std::size_t folds, std::mt19937& random) {
    Labels order(size);
    std::iota(order.begin(), order.end(), 0);
    shuffle(order, random);
    Labels foldOf(size);
    for (std::size_t fold = 0, position = 0; fold < folds; ++fold) {
        for (std::size_t left = size / folds + (fold < size % folds ? 1 : 0); left > 0; --left) {
            foldOf[order[position++]] = static_cast<std::uint32_t>(fold);
        }
    }
    return foldOf;
}

[[noreturn]] void refuseTooFew(const std::string& what, std::size_t folds, std::string_view level) {
    const char* subject = level == "inner" ? "An outer training set has" : "The data have";
    throw Refusal("too_few_rows", cat(subject, " only ", what, ", too few for ", folds, " ", level, " folds."),
                  {cat("Use fewer ", level, " folds, or more data.")});
}

Labels byGroup(const EncodedData& data, const RowSet& rows, std::size_t folds, std::mt19937& random,
               std::string_view level) {
    Labels groups;
    std::ranges::transform(rows, std::back_inserter(groups), [&](std::uint32_t row) { return data.groups[row]; });
    Labels distinct = groups;
    std::ranges::sort(distinct);
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    if (distinct.size() < folds) {
        refuseTooFew(counted(distinct.size(), "group"), folds, level);
    }
    const Labels foldOfGroup = shuffledRuns(distinct.size(), folds, random);
    std::ranges::for_each(groups, [&](std::uint32_t& group) {
        group = foldOfGroup[std::ranges::lower_bound(distinct, group) - distinct.begin()];
    });
    return groups;
}

Labels byClass(const EncodedData& data, const RowSet& rows, std::size_t folds, std::mt19937& random,
               std::string_view level) {
    Labels foldOf(rows.size());
    std::size_t position = 0; // Among the labels, sorted by first appearance.
    for (const double label : {data.y[rows.front()], 1 - data.y[rows.front()]}) {
        Labels dealt(std::ranges::count(rows, label, [&](std::uint32_t row) { return data.y[row]; }));
        if (dealt.size() < 2) {
            refuseTooFew(cat(counted(dealt.size(), "row"), " of class ",
                             inQuotes(data.classes[static_cast<std::size_t>(label)])),
                         folds, level);
        }
        std::ranges::generate(dealt, [&] { return static_cast<std::uint32_t>(position++ % folds); });
        std::ranges::sort(dealt);
        shuffle(dealt, random);
        for (std::size_t index = 0, next = 0; index < rows.size(); ++index) {
            foldOf[index] = data.y[rows[index]] == label ? dealt[next++] : foldOf[index];
        }
    }
    return foldOf;
}

} // namespace

std::vector<RowSet> makeFolds(const EncodedData& data, const RowSet& rows, std::size_t count, std::mt19937& random,
                              std::string_view level) {
    if (rows.size() < count) {
        refuseTooFew(counted(rows.size(), "row"), count, level);
    }
    Labels foldOf;
    if (!data.groups.empty()) {
        foldOf = byGroup(data, rows, count, random, level);
    } else {
        foldOf =
            data.classes.empty() ? shuffledRuns(rows.size(), count, random) : byClass(data, rows, count, random, level);
    }
    std::vector<RowSet> folds(count);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        folds[foldOf[index]].push_back(rows[index]);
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
