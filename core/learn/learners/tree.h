#pragma once

#include "core/learn/algebra/kernels.h"
#include "core/learn/learners/sample.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace ncv::inline learn {

/// A decision tree whose leaves hold a mean, or the share of the positive class, or that of each class.
struct Tree {
    struct Node {
        std::uint32_t predictor = 0;
        std::uint32_t left = 0; ///< The right child follows it. 0 for a leaf.
        double value = 0;       ///< The threshold or, in a leaf, where its values start.
    };

    std::vector<Node> nodes;
    std::vector<double> leaves;

    /// Adds each case's leaf to its `width` sums.
    void addLeavesOf(const PaddedRows& cases, std::size_t width, double* sums) const;
};

struct TreeSettings {
    std::size_t triedPredictors = 1; ///< At each split.
    std::size_t fewestInLeaf = 1;    ///< Different rows, however often each was drawn.
};

/// Grows trees on bootstrap samples of one training set, by squared error, which for classes is Gini's impurity.
///
/// Every value is replaced by its rank once. A split then needs no sorting: a node's rows are added up by rank, and a
/// bit for each rank that occurs gives them back in order.
class TreeGrower {
public:
    explicit TreeGrower(const TrainingSet& training);
    ~TreeGrower();
    TreeGrower(const TreeGrower&) = delete;
    TreeGrower& operator=(const TreeGrower&) = delete;

    Tree grow(TreeSettings settings, std::uint64_t seed);

private:
    class Work;
    std::unique_ptr<Work> work_;
};

} // namespace ncv::inline learn
