#pragma once

#include "core/learn/algebra/kernels.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/sample.h"
#include "core/learn/learners/sparse_cases.h"
#include "core/learn/scoring.h"

#include <optional>
#include <span>
#include <vector>

namespace ncv::inline learn {

/// Scores the fits of one training set on some rows. The rows are scaled once, and only if a fit needs them.
class FitScorer {
public:
    /// `training` and `sample` must outlive the scorer.
    FitScorer(const TrainingSet& training, const Sample& sample) : training_(training), sample_(sample) {}

    std::vector<double> scores(const Fit& fit, std::span<const RunMetric> metrics, double cut = 0);
    Outputs outputs(const Fit& fit);

    const TrainingSet& training() const { return training_; }
    const PaddedRows& cases();
    const Truth& truth();

private:
    std::optional<double> scoreFromProducts(const Fit& fit, RunMetric metric) const;

    const TrainingSet& training_;
    const Sample& sample_;
    PaddedRows cases_;
    std::optional<SparseCases> sparseCases_;
    std::optional<Truth> truth_;
};

} // namespace ncv::inline learn
