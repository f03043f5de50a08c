#include "core/learn/learners/built_in.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/sample.h"
#include "core/study/predictions/measures.h"

#include <array>
#include <cmath>

namespace ncv::inline learn {
namespace {

/// Predicts the one predictor, with its scaling undone. A risk of a class becomes its log-odds, as any model's output
/// is.
template <bool IsRisk, bool IsReversed>
void takeScore(const TrainingSet& training, std::span<const Candidate> /*candidates*/, const FitVisitor& visit) {
    const double inverseScale = training.inverseScale()[0];
    const auto predict = [&](const PaddedRows& cases) {
        Outputs outputs;
        for (std::size_t row = 0; row < cases.rows(); ++row) {
            const double score = training.sample().mean[0] + (inverseScale > 0 ? cases.row(row)[0] / inverseScale : 0);
            const bool isOfClass = IsRisk && training.data().outcome.isClasses();
            const double output =
                isOfClass ? std::log(clippedProbability(score) / (1 - clippedProbability(score))) : score;
            outputs.values.push_back(IsReversed ? (IsRisk && !isOfClass ? 1 : 0) - output : output);
        }
        return outputs;
    };
    visit(0, Fit{.predict = predict});
}

template <bool IsRisk, bool IsReversed>
Learner scoreLearner() {
    return {.name = std::string(existingScore),
            .describe = [](const Outcome& outcome) -> std::string {
                return std::string(IsRisk && outcome.hasLabels() ? "an existing risk" : "an existing score") +
                       (IsReversed ? ", reversed" : "");
            },
            .fit = takeScore<IsRisk, IsReversed>,
            .givesProbabilities = IsRisk,
            .onlyRanks = !IsRisk};
}

} // namespace

const Learner& existingScoreLearner(bool isRisk, bool isReversed) {
    static const std::array learners{std::array{scoreLearner<false, false>(), scoreLearner<false, true>()},
                                     std::array{scoreLearner<true, false>(), scoreLearner<true, true>()}};
    return learners.at(isRisk ? 1 : 0).at(isReversed ? 1 : 0);
}

} // namespace ncv::inline learn
