#include "core/learn/importance.h"

#include "core/base/cancellation.h"
#include "core/base/ranges.h"
#include "core/learn/splits/shuffle.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace ncv::inline learn {
namespace {

constexpr std::size_t shuffles = 5;

/// The predictors that one column became.
struct PredictorRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// A fit's outputs for some cases, with one column shuffled in each of several ways.
class ShuffledOutputs {
public:
    ShuffledOutputs(const Fit& fit, const PaddedRows& cases, std::uint32_t seed)
        : fit_(fit), cases_(cases), plain_(fit.outputsFor(cases)), all_(shuffles, plain_) {
        std::mt19937 random(seed);
        for (std::size_t count = 0; count < shuffles; ++count) {
            append(donors_, randomOrder(cases.rows(), random));
        }
        if (!fit.isLinear()) {
            copies_ = PaddedRows(donors_.size(), cases.width());
            for (std::size_t row = 0; row < donors_.size(); ++row) {
                std::copy_n(cases.row(row % cases.rows()), cases.width(), copies_.row(row));
            }
        }
    }

    const Outputs& plain() const { return plain_; }

    const std::vector<Outputs>& withShuffled(PredictorRange range) {
        if (fit_.isLinear()) {
            moveContributions(range);
        } else {
            predictCopies(range);
        }
        return all_;
    }

private:
    /// A linear model's output changes by just what that column adds to it.
    void moveContributions(PredictorRange range) {
        const std::size_t width = plain_.width;
        const auto count = static_cast<Eigen::Index>(range.end - range.first);
        Matrix added(width, cases_.rows());
        for (Eigen::Index row = 0; row < added.cols(); ++row) {
            for (Eigen::Index output = 0; output < added.rows(); ++output) {
                const double* values = cases_.row(static_cast<std::size_t>(row)) + range.first;
                added(output, row) = std::inner_product(
                    values, values + count, &fit_.weights(static_cast<Eigen::Index>(range.first), output), 0.0);
            }
        }
        const double* own = added.data();
        for (std::size_t shuffle = 0; shuffle < shuffles; ++shuffle) {
            const std::uint32_t* donors = &donors_[shuffle * cases_.rows()];
            double* values = all_[shuffle].values.data();
            for (std::size_t output = 0; output < width; ++output) {
                for (std::size_t row = 0; row < cases_.rows(); ++row) {
                    const std::size_t at = row * width + output;
                    values[at] = plain_.values[at] + (own[donors[row] * width + output] - own[at]);
                }
            }
        }
    }

    void predictCopies(PredictorRange range) {
        const auto copyColumn = [&](auto donorOf) {
            for (std::size_t row = 0; row < donors_.size(); ++row) {
                std::copy_n(cases_.row(donorOf(row)) + range.first, range.end - range.first,
                            copies_.row(row) + range.first);
            }
        };
        copyColumn([&](std::size_t row) { return donors_[row]; });
        const Outputs together = fit_.outputsFor(copies_);
        copyColumn([&](std::size_t row) { return row % cases_.rows(); });
        for (std::size_t shuffle = 0; shuffle < shuffles; ++shuffle) {
            std::copy_n(&together.values[shuffle * plain_.values.size()], plain_.values.size(),
                        all_[shuffle].values.begin());
        }
    }

    const Fit& fit_;
    const PaddedRows& cases_;
    Outputs plain_;
    std::vector<Outputs> all_;
    std::vector<std::uint32_t> donors_; ///< For each shuffle in turn, the row whose value each row takes.
    PaddedRows copies_;
};

std::vector<bool> usedPredictorsOf(const Fit& fit, const TrainingSet& training) {
    if (fit.usedPredictors) {
        return fit.usedPredictors();
    }
    std::vector<bool> isUsed;
    for (Eigen::Index predictor = 0; predictor < training.predictors(); ++predictor) {
        isUsed.push_back(training.inverseScale()[predictor] > 0 &&
                         (!fit.isLinear() || !fit.weights.row(predictor).isZero(0)));
    }
    return isUsed;
}

/// The sign of a number's slope, or of the second of two categories against the first.
int signOf(const Fit& fit, const TrainingSet& training, PredictorRange range) {
    if (!fit.isLinear() || fit.weights.cols() > 1 || range.end - range.first > 2) {
        return 0;
    }
    const auto slopeOf = [&](std::size_t predictor) {
        return fit.weights(static_cast<Eigen::Index>(predictor), 0) *
               training.inverseScale()[static_cast<Eigen::Index>(predictor)];
    };
    const double slope = slopeOf(range.end - 1) - (range.end - range.first == 2 ? slopeOf(range.first) : 0);
    return slope > 0 ? 1 : -1;
}

} // namespace

std::vector<Reliance> relianceOf(const Fit& fit, FitScorer& heldOut, const Recipe& recipe, double cut) {
    const std::vector<std::uint32_t>& columnOf = heldOut.training().data().columnOf;
    const std::vector<bool> isUsed = usedPredictorsOf(fit, heldOut.training());
    ShuffledOutputs outputs(fit, heldOut.cases(), recipe.seed);
    const double plainScore = heldOut.truth().scoreOf(recipe.metric(), outputs.plain(), cut);

    std::vector<Reliance> all;
    for (PredictorRange range; range.first < columnOf.size(); range.first = range.end) {
        bool isColumnUsed = false;
        for (; range.end < columnOf.size() && columnOf[range.end] == columnOf[range.first]; ++range.end) {
            isColumnUsed = isColumnUsed || isUsed[range.end];
        }
        if (!isColumnUsed) {
            continue;
        }

        refuseIfCancelled();
        double loss = 0;
        for (const Outputs& shuffled : outputs.withShuffled(range)) {
            loss += (plainScore - heldOut.truth().scoreOf(recipe.metric(), shuffled, cut)) / shuffles;
        }
        all.push_back({columnOf[range.first], recipe.direction == Direction::Higher ? loss : -loss,
                       signOf(fit, heldOut.training(), range)});
    }
    return all;
}

} // namespace ncv::inline learn
