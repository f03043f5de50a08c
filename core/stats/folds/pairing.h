#pragma once

#include "core/study/fold_labels.h"
#include "core/study/study.h"

#include <cstddef>
#include <utility>
#include <vector>

namespace ncv::inline stats {

/// Pairs the folds of a study's models by their labels, never by the order of rows.
class Pairing {
public:
    struct Pair {
        std::size_t a = 0; ///< A row of the first model.
        std::size_t b = 0;
    };

    Pairing() = default;
    explicit Pairing(const Study& study);

    /// In the order of the labels, so that the folds of a repeat are adjacent.
    std::vector<Pair> pairs(std::size_t modelA, std::size_t modelB) const;
    /// The models that count from 0 where another counts the same folds or repeats from 1.
    const std::vector<std::size_t>& shiftedModels() const { return shifted_; }

    bool operator==(const Pairing&) const = default;

private:
    std::vector<std::vector<std::pair<FoldKey, std::size_t>>> sorted_;
    std::vector<std::size_t> shifted_;
};

} // namespace ncv::inline stats
