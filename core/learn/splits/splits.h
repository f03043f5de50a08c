#pragma once

#include "core/learn/data/encoded_data.h"
#include "core/learn/splits/row_set.h"

#include <cstddef>
#include <random>
#include <string_view>
#include <vector>

namespace ncv::inline learn {

/// Rows cut into blocks, each of which is held out in turn.
struct Partition {
    std::vector<RowSet> blocks;
    bool isForward = false; ///< A split trains only on the blocks before its own, so the first is never held out.

    std::size_t splits() const { return blocks.size() - (isForward ? 1 : 0); }
    std::size_t heldOutBlock(std::size_t split) const { return split + (isForward ? 1 : 0); }
    bool trainsOn(std::size_t split, std::size_t block) const { return isForward ? block <= split : block != split; }

    const RowSet& heldOut(std::size_t split) const { return blocks[heldOutBlock(split)]; }
    RowSet training(std::size_t split) const;
};

enum class GroupedFolds { AtRandom, Stratified };

/// Cuts `rows` as scikit-learn's shuffled KFold, StratifiedKFold or GroupKFold does with the same seed, or as its
/// TimeSeriesSplit. Refuses if there are too few rows, rows of a class, or groups; `level` is "outer" or "inner".
Partition partitionOf(const EncodedData& data, const RowSet& rows, std::size_t count, GroupedFolds grouping,
                      std::mt19937& random, std::string_view level);

} // namespace ncv::inline learn
