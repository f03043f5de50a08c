#pragma once

#include "core/stats/folds/summary.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Repeats that are only other seeds on the same folds test the same rows again, and say nothing new of the data.

namespace ncv::inline stats {

/// A model's outer scores by repeat and by fold.
class SeedGrid {
public:
    SeedGrid(std::span<const Fold> labels, std::span<const FoldValues> folds);

    bool hasRepeats() const { return repeats_.size() > 1 && splits_.size() > 1; }
    /// Which of the distinct fold labels each of the model's rows has.
    const std::vector<std::size_t>& splitOfRow() const { return splitOfRow_; }

    /// Each fold's mean over the seeds that scored it.
    std::vector<FoldValues> meansOfFolds() const;
    /// The SD of the seeds' means over the folds that all have scored. Absent if there are none.
    std::optional<double> sdAmongSeeds() const;

    /// Absent unless both grids have the same labels.
    std::optional<SeedGrid> minus(const SeedGrid& other) const;
    /// The p of the fold's effect in a two-way analysis of variance, on the folds that all repeats have scored.
    double pOfFolds() const;

private:
    std::vector<std::size_t> completeSplits() const;
    const std::optional<double>& at(std::size_t repeat, std::size_t split) const {
        return scores_[repeat * splits_.size() + split];
    }

    std::vector<std::string> repeats_;
    std::vector<std::string> splits_;
    std::vector<std::size_t> splitOfRow_;
    std::vector<std::optional<double>> scores_;
};

/// Whether the fold's label explains any model's scores, or any difference of two, across the repeats.
bool showSameSplits(std::span<const SeedGrid> grids);

} // namespace ncv::inline stats
