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

TEST(ExistingScores, OneWhoseHighValuesMeanHealthIsAskedAboutAndReversed) {
    const std::string table = dataTable(80, 2, true);
    Plan plan{.roles = {.positiveClass = "no"}, .models = {{"logistic", "logistic"}, {"index", "score", {"x0"}}}};
    const auto asked = run(table, plan);
    ASSERT_FALSE(asked);
    EXPECT_EQ(asked.error().code, "score_direction");

    const auto aucAfter = [&](std::size_t answer) {
        const Study study = orRefuse(run(table, withChoice(plan, asked.error().remedy.choices.at(answer))));
        const Analysis analysis = analyse(study);
        EXPECT_NEAR(*analysis.pooled.models[1].figure(Measure::RocAuc).value,
                    *analysis.metrics[0].models[1].summary.mean, 1e-12);
        return *analysis.metrics[0].models[1].summary.mean;
    };
    EXPECT_GT(aucAfter(0), 0.9);
    EXPECT_NEAR(aucAfter(0) + aucAfter(1), 1, 1e-12);
}

TEST(Dates, PredictOnlyIfTheyAreCountedInDays) {
    const std::string table =
        withColumn(dataTable(60, 2, false), "seen", [](int row) { return cat("2020-03-", 10 + row * 7 % 5); });
    EXPECT_THAT(orRefuse(run(table, {})).run->unsuitable, ElementsAre("seen"));
    EXPECT_EQ(orRefuse(run(table, {.meanings = {.types = {{"seen", ColumnType::Date}}}})).run->predictors, 3U);
}

TEST(Categories, AnInitialIsItsWord) {
    const DataFile file = orRefuse(DataFile::open({"", "sex,x\nM,1\nmale,2\nmale,3\nF,4\nFemale,5\nf,6\nF,7"}));
    EXPECT_THAT(file.columns()[0].levels, ElementsAre("F", "male"));
}

Result<Study> validatedOn(const std::string& own, const std::string& other) {
    const auto load = [&](const PlannedTable&) -> Result<Source> { return Source{"other.csv", other}; };
    return run(own, {.validations = {{"/other.csv"}}}, {}, {load});
}

/// The rows of dataTable from the `first` on.
std::string laterRows(int first, int last) {
    const std::string all = dataTable(last, 2, true);
    return all.substr(0, all.find('\n')) + all.substr(dataTable(first, 2, true).size());
}

TEST(ValidationTables, ChangeNoModel) {
    const std::string own = dataTable(60, 2, true);
    const Study alone = orRefuse(run(own, {}));
    for (const int last : {90, 160}) {
        const Study validated = orRefuse(validatedOn(own, laterRows(60, last)));
        EXPECT_EQ(validated.models[0].fitting, alone.models[0].fitting);
        EXPECT_EQ(validated.models[0].series, alone.models[0].series);
    }
}

TEST(ValidationTables, MustHoldOtherCasesAndNoCodeForMissing) {
    const std::string own = dataTable(60, 2, true);
    EXPECT_EQ(validatedOn(own, own).error().code, "shared_rows");
    EXPECT_THAT(validatedOn(own, laterRows(40, 100)).error().message(), HasSubstr("20 of its rows are also in"));
    EXPECT_EQ(validatedOn(own, laterRows(60, 100) + "\nyes,999,0.5").error().code, "missing_value_code");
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

TEST(NewRows, OneWithoutAnyValueGetsNoPrediction) {
    const Study study = orRefuse(run(dataTable(60, 2, true), {}));
    const std::array<std::size_t, 1> first{0};
    const NewPredictions predicted =
        orRefuse(predictRows(study, first, {"new.csv", "note,x0,x1\na,0.5,0.1\nlost,,\nc,,0.3\n"}, 0, {}));
    EXPECT_THAT(predicted.models.at(0).predictions->rows->ids, ElementsAre("1", "3"));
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

TEST(Plans, MergedCategoriesRunAsIfTheyHadBeenWrittenAlike) {
    const auto tableWith = [](const std::string& third) {
        return withColumn(dataTable(60, 2, true), "smoking", [&](int row) {
            return row % 3 == 0 ? "never" : row % 3 == 1 ? "Ex" : third;
        });
    };
    const Plan plan{.grid = "0.1,1", .repeats = 1};
    const Study merged =
        orRefuse(run(tableWith("ex-smoker"), withChoice(plan, planChoice("merge", "smoking=Ex|Ex-Smoker", ""))));
    EXPECT_EQ(merged.models.at(0).series, orRefuse(run(tableWith("Ex"), plan)).models.at(0).series);
    EXPECT_THAT(merged.run->codings.back().levels, testing::ElementsAre("Ex", "never"));
}

} // namespace
} // namespace ncv::test
