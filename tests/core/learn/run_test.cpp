#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/nested_cv.h"
#include "core/learn/scoring.h"
#include "core/learn/splits/row_set.h"
#include "core/learn/splits/splits.h"
#include "core/study/file/study_file.h"
#include "core/study/plan/plan.h"
#include "core/study/study.h"
#include "tests/core/learn/run_support.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <random>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

// Agreement with scikit-learn is tested through the command line, in tests/app/cases_test.cpp.
namespace ncv::test {
namespace {

TEST(Engine, ThreadsChangeNothing) {
    const auto with = [](std::size_t threads) {
        return orRefuse(
            run(dataTable(80, 6, false),
                {.models = modelsOf({"ridge", "lasso", "random_forest"}), .repeats = 2, .measuresImportance = true}, {},
                {.threads = threads}));
    };
    EXPECT_EQ(with(1), with(7));
}

// From sklearn.model_selection.KFold(3, shuffle=True, random_state=0).split(range(10)).
TEST(Engine, FoldsAreScikitLearns) {
    const EncodedData data{.y = std::vector<double>(10)};
    std::mt19937 random(0);
    EXPECT_THAT(partitionOf(data, allRows(data), 3, GroupedFolds::AtRandom, random, "outer").blocks,
                ElementsAre(RowSet{2, 4, 8, 9}, RowSet{1, 6, 7}, RowSet{0, 3, 5}));
}

TEST(Engine, AGroupIsNeverSplit) {
    EncodedData data{.y = std::vector<double>(60)};
    for (std::uint32_t row = 0; row < 60; ++row) {
        data.groups.push_back(row * 7 % 13);
    }
    data.groupNames.resize(13);
    std::mt19937 random(1);
    const RowSet training = partitionOf(data, allRows(data), 4, GroupedFolds::AtRandom, random, "outer").training(0);
    for (const RowSet& fold : partitionOf(data, training, 3, GroupedFolds::AtRandom, random, "inner").blocks) {
        for (const std::uint32_t row : allRows(data)) {
            const bool groupIsInFold =
                std::ranges::count(fold, data.groups[row], [&](std::uint32_t any) { return data.groups[any]; }) > 0;
            EXPECT_EQ(groupIsInFold, std::ranges::count(fold, row) > 0);
        }
    }
}

// From sklearn.model_selection.TimeSeriesSplit(3).split(range(10)).
TEST(Engine, SplitsInOrderOfTimeTrainOnThePastAlone) {
    const EncodedData data{.y = std::vector<double>(10), .times = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}};
    std::mt19937 random(0);
    const Partition partition = partitionOf(data, allRows(data), 3, GroupedFolds::AtRandom, random, "outer");
    EXPECT_EQ(partition.training(0), (RowSet{0, 1, 2, 3}));
    EXPECT_EQ(partition.heldOut(0), (RowSet{4, 5}));
    EXPECT_EQ(partition.training(2), (RowSet{0, 1, 2, 3, 4, 5, 6, 7}));
    EXPECT_EQ(partition.heldOut(2), (RowSet{8, 9}));
}

TEST(Engine, BadDataIsRefusedWithTheRemedy) {
    const std::string good = dataTable(30, 2, false);

    EXPECT_THAT(refusal(good + "\n1,2,oops"), HasSubstr("column 3 (x1): \"oops\" is not a finite number"));
    EXPECT_THAT(refusal("y,x\n1,2\n1,3\n1,4"), HasSubstr("constant"));
    EXPECT_THAT(refusal(good, {.repeats = 10'000'000}), testing::AllOf(HasSubstr("fits"), HasSubstr("limit")));
    EXPECT_THAT(refusal("y,x\n1,2\n2,3\n3,4"), HasSubstr("too few for 5 outer folds"));
    EXPECT_THAT(refusal("y,x,g\n1,2,a\n2,3,a\n3,4,b\n4,5,b\n5,7,b", {.roles = {.group = "g"}}),
                HasSubstr("only 2 groups"));
    EXPECT_THAT(refusal(good, {.grid = "log:0:1:10001"}), HasSubstr("limit"));
}

TEST(Engine, DroppedRowsAreCountedAndDialectsAgree) {
    const std::string good = dataTable(30, 2, false);
    const Study dropped = orRefuse(run(good + "\n1,,2\nNA,1,1", {.roles = {.dropIncompleteRows = true}}));
    EXPECT_EQ(dropped.run->droppedRows, 2U);
    EXPECT_EQ(dropped.models[0].series, orRefuse(run(good, {})).models[0].series);
    const std::string german = replaceAll(replaceAll(replaceAll(good, ",", ";"), ".", ","), "\n", "\r\n");
    EXPECT_EQ(dropped.models[0].series, orRefuse(run("Title\r\n\r\n" + german, {})).models[0].series);
}

TEST(Engine, NotesAChoiceOnTheGridsEdgeOnlyThen) {
    EXPECT_THAT(orRefuse(run(dataTable(60, 3, false), {.grid = "1000,10000"})).models[0].fitting->notes.at(0).message(),
                HasSubstr("5 of 5 folds and the final model chose the grid’s smallest"));
    EXPECT_TRUE(noteCodesOf(orRefuse(run(dataTable(60, 3, false), {.grid = "1"}))).empty());
}

TEST(Engine, NotesWhatInTheDataMayMislead) {
    std::string table = "y,patient_id,sex,day,x";
    for (int row = 0; row < 60; ++row) {
        table += cat("\n", row % 3, ",", row % 10, ",", std::array{"F", "M", "m", "F"}.at(row % 4), ",May ", row % 25,
                     ",", row % 7);
    }
    const auto codes = [&](ColumnRoles encoding) {
        std::vector<std::string> found;
        std::ranges::transform(orRefuse(run(table, {.roles = std::move(encoding), .grid = "1"})).run->notes,
                               std::back_inserter(found), &Diagnostic::code);
        return found;
    };
    EXPECT_THAT(codes({.kept = {"patient_id", "day"}}),
                ElementsAre("possible_groups", "categories_joined", "many_categories", "few_target_values"));
    EXPECT_THAT(codes({.group = "patient_id", .ignored = {"sex", "day"}}), ElementsAre("few_target_values"));
}

TEST(Engine, TheOtherPositiveClassTurnsTheCoefficientsRoundAndKeepsTheAuc) {
    const Study yes = orRefuse(run(dataTable(60, 3, true), {}));
    const Study no = orRefuse(run(dataTable(60, 3, true), {.roles = {.positiveClass = "no"}}));
    EXPECT_EQ(no.run->outcome.positive(), "no");
    EXPECT_EQ(*yes.run->positiveRows + *no.run->positiveRows, 60U);
    EXPECT_NEAR(*summaryOf(no).mean, *summaryOf(yes).mean, 1e-9);
    EXPECT_NEAR(no.models[0].fitting->finalModel.terms[0].coefficients[0].value,
                -yes.models[0].fitting->finalModel.terms[0].coefficients[0].value, 1e-6);
    const Study reopened = orRefuse(fromStudyFile(toStudyFile(no)));
    EXPECT_EQ(reopened.models, no.models);
    EXPECT_EQ(reopened.run->outcome.positive(), "no");
    EXPECT_THAT(refusal(dataTable(60, 3, true), {.roles = {.positiveClass = "maybe"}}),
                HasSubstr("Choose \"no\" or \"yes\""));
}

TEST(Engine, AColumnIsFoundWhateverItsCapitals) {
    EXPECT_EQ(DataFile::open({"", "Age,Y\n1,2\n3,4\n"})->columnNamed("y"), 1U);
    EXPECT_EQ(DataFile::open({"", "Y,y\n1,2\n3,4\n"})->columnNamed("y"), 1U);
}

TEST(Engine, AStopEndsTheRun) {
    std::stop_source stop;
    const auto study =
        run(dataTable(60, 3, false), {.repeats = 50}, {stop.get_token(), [&](double) { stop.request_stop(); }});
    EXPECT_THAT(study ? "" : study.error().message(), HasSubstr("Cancelled"));
}

} // namespace
} // namespace ncv::test
