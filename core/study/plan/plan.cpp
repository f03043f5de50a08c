#include "core/study/plan/plan.h"

#include "core/base/text.h"

#include <filesystem>
#include <utility>

namespace ncv::inline study {
namespace {

using NameAndTitle = std::pair<std::string_view, std::string_view>;

constexpr auto learnerTitles = std::to_array<NameAndTitle>({{"ridge", "Ridge"},
                                                            {"lasso", "Lasso"},
                                                            {"elastic_net", "Elastic net"},
                                                            {"ols", "Least squares"},
                                                            {"logistic", "Logistic regression"},
                                                            {"logistic_l1", "L1 logistic regression"},
                                                            {"cox", "Cox regression"},
                                                            {"cox_l1", "L1 Cox regression"},
                                                            {"random_forest", "Random forest"},
                                                            {"svm", "SVM"},
                                                            {"xgboost", "Boosted trees"},
                                                            {"baseline", "Baseline"}});

} // namespace

std::string PlannedTable::name() const {
    return std::filesystem::path(path).filename().string();
}

std::string ThresholdRule::text() const {
    if (aim == Aim::Youden) {
        return "youden";
    }
    return cat(aim == Aim::Sensitivity ? "sensitivity=" : "specificity=", exactText(least));
}

std::optional<ThresholdRule> ThresholdRule::from(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '=');
    const std::string aim = lowerCase(trim(parts.front()));
    if (aim == "youden" && parts.size() == 1) {
        return ThresholdRule();
    }

    const std::optional<double> least = parseNumber(parts.back(), decimalMarkOf(parts.back(), DecimalMark::Comma));
    if (parts.size() != 2 || !isOneOf(aim, "sensitivity|specificity") || !(least > 0 && least < 1)) {
        return std::nullopt;
    }
    return ThresholdRule{aim == "sensitivity" ? Aim::Sensitivity : Aim::Specificity, *least};
}

const PlannedModel* Plan::modelNamed(std::string_view name) const {
    return itemWith(models, name, &PlannedModel::name);
}

std::string_view learnerTitle(std::string_view learner) {
    const auto* found = std::ranges::find(learnerTitles, learner, &NameAndTitle::first);
    return found == learnerTitles.end() ? "" : found->second;
}

std::string titleOf(const PlannedModel& model) {
    return model.name == model.learner && !model.isScore() ? std::string(learnerTitle(model.learner)) : model.name;
}

std::string usualLearner(ProblemType problem) {
    if (problem == ProblemType::Survival) {
        return "cox";
    }
    return problem == ProblemType::Regression ? "ridge" : "logistic";
}

bool isUsualLearner(std::string_view learner) {
    return isOneOf(learner, "ridge|logistic|cox");
}

std::vector<std::string> learnerNames() {
    std::vector<std::string> names;
    for (const auto& [name, title] : learnerTitles) {
        names.emplace_back(name);
    }
    return names;
}

} // namespace ncv::inline study
