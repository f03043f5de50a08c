#include "core/learn/learners/learner.h"

#include "core/learn/learners/built_in.h"

#include <utility>

namespace ncv::inline learn {
namespace {

std::vector<Learner>& registry() {
    static std::vector<Learner> learners{
        ridgeLearner(),          lassoLearner(), elasticNetLearner(), leastSquaresLearner(), logisticLearner(),
        sparseLogisticLearner(), coxLearner(),   sparseCoxLearner(),  randomForestLearner(), baselineLearner()};
    return learners;
}

} // namespace

std::span<const Learner> allLearners() {
    return registry();
}

const Learner* learnerNamed(std::string_view name) {
    const auto found = std::ranges::find(registry(), name, &Learner::name);
    return found == registry().end() ? nullptr : &*found;
}

void registerLearner(Learner learner) {
    if (learnerNamed(learner.name) == nullptr) {
        registry().insert(registry().end() - 1, std::move(learner));
    }
}

} // namespace ncv::inline learn
