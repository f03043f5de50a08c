#pragma once

#include "core/learn/data/encoded_data.h"
#include "core/learn/splits/row_set.h"
#include "core/learn/splits/splits.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ncv::inline learn {

struct SplitOptions {
    std::size_t outerFolds = 5;
    std::size_t innerFolds = 3;
    std::size_t repeats = 1;
    std::uint32_t seed = 0;
    std::uint32_t innerSeed = 0;
    GroupedFolds grouping = GroupedFolds::AtRandom;
    bool hasInnerFolds = true;
    std::vector<RunMetric> metrics; ///< The metrics that every fold must be able to give.
};

/// Every split of a run, each known to allow a fit and a score.
class SplitPlan {
public:
    /// Where groups at random would leave a fold without a class, they are stratified. Throws a Refusal.
    static SplitPlan make(const EncodedData& data, SplitOptions options);

    const SplitOptions& options() const { return options_; }

    /// Over all repeats.
    std::size_t outerSplits() const { return options_.repeats * options_.outerFolds; }
    const RowSet& heldOut(std::size_t split) const {
        return outer_[split / options_.outerFolds].heldOut(split % options_.outerFolds);
    }
    RowSet training(std::size_t split) const {
        return outer_[split / options_.outerFolds].training(split % options_.outerFolds);
    }

    /// Each training set starts afresh from the inner seed. Without inner folds, it is one block.
    Partition innerPartitionOf(const EncodedData& data, RowSet training) const;

private:
    SplitPlan(const EncodedData& data, const SplitOptions& options);

    SplitOptions options_;
    std::vector<Partition> outer_;
};

} // namespace ncv::inline learn
