#include "core/learn/learners/built_in.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/sample.h"
#include "core/study/predictions/measures.h"

#include <cmath>

namespace ncv {
namespace {

/// It undoes the scaling. A risk of a class becomes its log-odds, as any model's output is.
template <bool IsRisk>
void takeScore(const TrainingSet& training, std::span<const Candidate> /*candidates*/, const FitVisitor& visit) {
    const double inverseScale = training.inverseScale()[0];
    const auto predict = [&](const PaddedRows& cases) {
        Outputs outputs;
        for (std::size_t row = 0; row < cases.rows(); ++row) {
            const double score = training.sample().mean[0] + (inverseScale > 0 ? cases.row(row)[0] / inverseScale : 0);
            const bool isOfClass = IsRisk && training.data().outcome.isClasses();
            outputs.values.push_back(isOfClass ? std::log(clippedProbability(score) / (1 - clippedProbability(score)))
                                               : score);
        }
        return outputs;
    };
    visit(0, Fit{.predict = predict});
}

template <bool IsRisk>
Learner scoreLearner() {
    return {.name = std::string(existingScore),
            .describe = [](const Outcome& outcome) -> std::string {
                return IsRisk && outcome.hasLabels() ? "an existing risk" : "an existing score";
            },
            .fit = takeScore<IsRisk>,
            .givesProbabilities = IsRisk,
            .onlyRanks = !IsRisk};
}

} // namespace

const Learner& existingScoreLearner(bool isRisk) {
    static const Learner risk = scoreLearner<true>();
    static const Learner score = scoreLearner<false>();
    return isRisk ? risk : score;
}

} // namespace ncv
