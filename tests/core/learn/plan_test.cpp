#include "core/learn/predict.h"
#include "core/study/file/study_file.h"
#include "core/study/plan/plan_options.h"
#include "tests/core/learn/run_support.h"
#include "tests/core/support.h"

#include <array>
#include <cmath>
#include <random>
#include <string>
#include <vector>

namespace ncv::test {
namespace {

struct Doubtful {
    std::string code;
    std::string table;
};

std::vector<Doubtful> doubtfulTables() {
    const std::string numbers = dataTable(120, 3, false);
    std::string given = "y,x,code";
    for (int row = 0; row < 120; ++row) {
        given += cat("\n", row % 2 == 0 ? "no," : "yes,", row * 7 % 101, ",", row % 2);
    }
    return {{"missing_value_code", numbers + "\n0.5,0.1,-999,0.2"},
            {"target_given_away", given},
            {"possible_groups", withColumn(numbers, "patient_id", [](int row) { return cat(row * 7 % 40); })},
            {"detection_limit",
             withColumn(numbers, "crp", [](int row) { return row % 9 == 0 ? "<5" : cat(5 + row * 7 % 50, ".5"); })}};
}

TEST(Doubts, StopTheRunAndEveryAnswerSettlesThem) {
    for (const auto& [code, table] : doubtfulTables()) {
        const Plan plan{.roles = {.target = "y"}, .grid = "1"};
        const auto asked = run(table, plan);
        ASSERT_FALSE(asked) << code;
        EXPECT_EQ(asked.error().code, code);
        EXPECT_GE(asked.error().remedy.choices.size(), 2U) << code;
        for (const Choice& choice : asked.error().remedy.choices) {
            EXPECT_NE(obstacleCode(table, withChoice(plan, choice)), code) << choice.label;
        }
    }
}

TEST(Plans, AModelOfSomeColumnsIsThatOfATableWithOnlyThose) {
    const std::string table = dataTable(60, 4, true);
    const Study both = orRefuse(run(table, {.models = {{"all", "logistic"}, {"two", "logistic", {"x0", "x2"}}}}));
    const Study alone = orRefuse(run(table, {.roles = {.ignored = {"x1", "x3"}}}));
    EXPECT_EQ(both.models[1].series, alone.models[0].series);
    EXPECT_NE(both.models[0].series, alone.models[0].series);
}

TEST(Plans, ARunAfterAnotherGivesWhatARunAfreshGives) {
    const std::string table = dataTable(60, 4, true);
    Plan plan{.models = modelsOf({"logistic", "svm"}), .measuresImportance = true};
    const Study first = orRefuse(fromStudyFile(toStudyFile(orRefuse(run(table, plan)))));
    plan.models.push_back({"few", "logistic_l1", {"x0", "x1"}});
    for (const std::uint32_t seed : {0, 1}) {
        plan.seed = seed;
        const Study again = orRefuse(run(table, plan, {.earlier = &first}));
        const Study afresh = orRefuse(run(table, plan));
        EXPECT_EQ(again.models, afresh.models);
        EXPECT_EQ(again.run->modelChoice, afresh.run->modelChoice);
    }
}

TEST(Importance, IsLargeOnlyForTheColumnThatTheOutcomeFollows) {
    const Study study = orRefuse(
        run(dataTable(300, 4, false), {.models = modelsOf({"ridge", "random_forest"}), .measuresImportance = true}));
    for (const Model& model : study.models) {
        ASSERT_EQ(model.fitting->importance.size(), 4U);
        for (const Importance& own : model.fitting->importance) {
            // The true model has an R² of 0.8, and of -0.8 with its predictor shuffled.
            EXPECT_NEAR(own.meanDrop(), own.column == "x0" ? 1.6 : 0, own.column == "x0" ? 0.3 : 0.03) << model.name;
        }
    }
}

TEST(NewRows, GetWhatTheFinalCoefficientsGiveInAnyOrderOfColumns) {
    const Study study = orRefuse(run(dataTable(60, 2, true), {}));
    const LinearTerms& terms = study.models[0].fitting->finalModel.terms.at(0);
    const std::array<std::size_t, 1> first{0};
    const NewPredictions predicted =
        orRefuse(predictRows(study, first, {"new.csv", "note;X1;x0\na;0,5;-0,25\nb;1,5;0,75\n"}, 0, {}));
    const auto riskOf = [&](double x0, double x1) {
        return 1 /
               (1 + std::exp(-terms.intercept - terms.coefficients[0].value * x0 - terms.coefficients[1].value * x1));
    };
    EXPECT_THAT(predicted.models.at(0).predictions->values, ElementsAre(testing::DoubleNear(riskOf(-0.25, 0.5), 1e-9),
                                                                        testing::DoubleNear(riskOf(0.75, 1.5), 1e-9)));
    EXPECT_THAT(predictRows(study, first, {"new.csv", "x0,z\n1,2\n3,4\n"}, 0, {}).error().message(),
                HasSubstr("\"x1\""));
}

} // namespace
} // namespace ncv::test
