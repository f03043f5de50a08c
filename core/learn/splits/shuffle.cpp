#include "core/learn/splits/shuffle.h"

#include "core/learn/splits/row_set.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace ncv::inline learn {
namespace {

/// A number from 0 to `most`, drawn as NumPy does: random bits, drawn again while they are too large.
std::uint32_t drawUpTo(std::uint32_t most, std::mt19937& random) {
    const std::uint32_t mask = UINT32_MAX >> static_cast<unsigned>(std::countl_zero(most));
    std::uint32_t drawn = 0;
    do {
        drawn = static_cast<std::uint32_t>(random()) & mask;
    } while (drawn > most);
    return drawn;
}

} // namespace

void shuffleAsNumPy(std::vector<std::uint32_t>& items, std::mt19937& random) {
    for (auto count = static_cast<std::uint32_t>(items.size()); count > 1; --count) {
        const std::uint32_t last = count - 1;
        std::swap(items[last], items[drawUpTo(last, random)]);
    }
}

std::vector<std::uint32_t> randomOrder(std::size_t count, std::mt19937& random) {
    std::vector<std::uint32_t> order = indexList<std::uint32_t>(count);
    shuffleAsNumPy(order, random);
    return order;
}

std::vector<std::uint32_t> shuffledRows(const EncodedData& data, std::mt19937& random) {
    std::vector<RowSet> groups(std::max<std::size_t>(data.groupNames.size(), 1));
    for (std::uint32_t row = 0; row < data.rows(); ++row) {
        groups[data.groups.empty() ? 0 : data.groups[row]].push_back(row);
    }
    // Within groups that are nearly all of one class, a shuffle would move next to nothing.
    const bool variesWithin =
        2 * std::ranges::count_if(groups, [&](const RowSet& rows) { return hasSeveralClasses(data, rows); }) >=
        std::ssize(groups);

    std::vector<std::uint32_t> shuffled(data.rows());
    const std::vector<std::uint32_t> donors = randomOrder(groups.size(), random);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const RowSet& rows = groups[group];
        const RowSet& donor = variesWithin ? rows : groups[donors[group]];
        const std::vector<std::uint32_t> order = randomOrder(rows.size(), random);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            shuffled[rows[index]] = donor[order[index] % donor.size()];
        }
    }
    return shuffled;
}

} // namespace ncv::inline learn
