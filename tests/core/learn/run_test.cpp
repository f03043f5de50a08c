#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/nested_cv.h"
#include "core/learn/run_options.h"
#include "core/learn/scoring.h"
#include "core/learn/splits/splits.h"
#include "core/study/file/study_file.h"
#include "core/study/study.h"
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

// Agreement with scikit-learn is tested through the command line, in tests/app/run_test.cpp.
namespace ncv::test {
namespace {

/// `scale` multiplies the given rows, which is as drastic a change as any.
std::string dataTable(int rows, int columns, bool classes, const RowSet& changed = {}, double scale = 1) {
    std::mt19937 random(5);
    const auto draw = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
    std::string text = "y";
    for (int column = 0; column < columns; ++column) {
        text += cat(",x", column);
    }
    for (int row = 0; row < rows; ++row) {
        const double factor = std::ranges::count(changed, row) > 0 ? scale : 1;
        const double signal = draw();
        const double y = signal + 0.5 * draw();
        text += cat("\n", classes ? cat(y > 0 ? "yes" : "no") : exactText(y * factor), ",", exactText(signal * factor));
        for (int column = 1; column < columns; ++column) {
            text += cat(",", exactText(draw() * factor));
        }
    }
    return text;
}

Result<Study> run(std::string table, RunOptions options, const RunControl& control = {}) {
    options.encoding.target = "y";
    const auto file = DataFile::open({"data.csv", std::move(table)});
    return file ? runNestedCv(*file, options, control) : file.error();
}

std::string refusal(std::string table, RunOptions options = {}) {
    const auto study = run(std::move(table), std::move(options));
    return study ? "(not refused)" : study.error().message();
}

TEST(Engine, AnOuterTestFoldHasNoEffectOnItsModel) {
    for (const auto& [columns, classes] : {std::pair{4, false}, {70, false}, {4, true}, {70, true}}) {
        const RunOptions options{.learners = classes ? std::vector{Learner::Logistic}
                                                     : std::vector{Learner::Ridge, Learner::Lasso, Learner::Ols},
                                 .metric = classes ? RunMetric::Brier : RunMetric::Mse,
                                 .grid = "log:-2:1:4"};
        const EncodedData data = encode(orRefuse(DataFile::open({"", dataTable(60, columns, classes)})),
                                        {.target = "y"}, problemOf(*options.metric));
        std::mt19937 random(options.seed);
        const RowSet heldOut = makeFolds(data, allRows(data), 5, random, "outer").front();
        const Study before = orRefuse(run(dataTable(60, columns, classes), options));
        const Study after = orRefuse(run(dataTable(60, columns, classes, heldOut, -1e6), options));
        for (std::size_t model = 0; model < before.models.size(); ++model) {
            Scores changed = after.models[model].series[0].rows[0];
            const Scores& original = before.models[model].series[0].rows[0];
            EXPECT_NE(std::exchange(changed.outer, original.outer), original.outer);
            EXPECT_EQ(changed, original);
        }
    }
}

TEST(Engine, ThreadsChangeNothing) {
    const auto with = [](std::size_t threads) {
        return orRefuse(run(dataTable(80, 6, false),
                            {.learners = {Learner::Ridge, Learner::Lasso}, .repeats = 2, .threads = threads}));
    };
    EXPECT_EQ(with(1), with(7));
}

// From sklearn.model_selection.KFold(3, shuffle=True, random_state=0).split(range(10)).
TEST(Engine, FoldsAreScikitLearns) {
    const EncodedData data{.y = std::vector<double>(10)};
    std::mt19937 random(0);
    EXPECT_THAT(makeFolds(data, allRows(data), 3, random, "outer"),
                ElementsAre(RowSet{2, 4, 8, 9}, RowSet{1, 6, 7}, RowSet{0, 3, 5}));
}

TEST(Engine, AGroupIsNeverSplit) {
    EncodedData data{.y = std::vector<double>(60)};
    for (std::uint32_t row = 0; row < 60; ++row) {
        data.groups.push_back(row * 7 % 13);
    }
    std::mt19937 random(1);
    const RowSet training = allBut(allRows(data), makeFolds(data, allRows(data), 4, random, "outer").front());
    for (const RowSet& fold : makeFolds(data, training, 3, random, "inner")) {
        for (const std::uint32_t outside : allBut(allRows(data), fold)) {
            EXPECT_EQ(
                std::ranges::count(fold, data.groups[outside], [&](std::uint32_t row) { return data.groups[row]; }), 0);
        }
    }
}

TEST(Engine, BadDataIsRefusedWithTheRemedy) {
    const std::string good = dataTable(30, 2, false);
    EXPECT_THAT(refusal(good + "\n1,,2"), HasSubstr("Line 32, column 2 (x0): The value is missing"));
    EXPECT_THAT(refusal(good + "\n1,2,oops"), HasSubstr("column 3 (x1): \"oops\" is not a finite number"));
    EXPECT_THAT(refusal("y,x\n1,2\n1,3\n1,4"), HasSubstr("constant"));
    EXPECT_THAT(refusal("y,x\na,2\nb,3\nc,4"), HasSubstr("3 classes"));
    EXPECT_THAT(refusal("y,x\n1,2\n2,3\n3,4"), HasSubstr("too few for 5 outer folds"));
    EXPECT_THAT(refusal("y,x,g\n1,2,a\n2,3,a\n3,4,b\n4,5,b\n5,7,b", {.encoding = {.group = "g"}}),
                HasSubstr("only 2 groups"));
    EXPECT_THAT(refusal(good, {.grid = "log:0:1:10001"}), HasSubstr("limit"));
    std::string named = "y,x,patient";
    for (int row = 0; row < 30; ++row) {
        named += cat("\n", row % 7, ",", row % 5, ",P", row);
    }
    EXPECT_THAT(refusal(named), HasSubstr("\"patient\" looks like an identifier"));
}

TEST(Engine, DroppedRowsAreCountedAndDialectsAgree) {
    const std::string good = dataTable(30, 2, false);
    const Study dropped = orRefuse(run(good + "\n1,,2\nNA,1,1", {.encoding = {.dropIncompleteRows = true}}));
    EXPECT_EQ(dropped.run->droppedRows, 2U);
    EXPECT_EQ(dropped.models, orRefuse(run(good, {})).models);
    EXPECT_EQ(
        dropped.models,
        orRefuse(run("Title\r\n\r\n" + replaceAll(replaceAll(replaceAll(good, ",", ";"), ".", ","), "\n", "\r\n"), {}))
            .models);
}

TEST(Engine, NotesAChoiceOnTheGridsEdgeOnlyThen) {
    EXPECT_THAT(orRefuse(run(dataTable(60, 3, false), {.grid = "1000,10000"})).run->notes.at(0).message(),
                HasSubstr("5 of 5 folds and the final model chose the grid’s smallest"));
    EXPECT_TRUE(orRefuse(run(dataTable(60, 3, false), {.grid = "1"})).run->notes.empty());
}

TEST(Engine, NotesWhatInTheDataMayMislead) {
    std::string table = "y,patient_id,sex,day,x";
    for (int row = 0; row < 60; ++row) {
        table += cat("\n", row % 3, ",", row % 10, ",", std::array{"F", "M", "m", "F"}.at(row % 4), ",May ", row % 25,
                     ",", row % 7);
    }
    const auto codes = [&](EncodingOptions encoding) {
        std::vector<std::string> found;
        std::ranges::transform(orRefuse(run(table, {.encoding = std::move(encoding), .grid = "1"})).run->notes,
                               std::back_inserter(found), &Diagnostic::code);
        return found;
    };
    EXPECT_THAT(codes({}),
                ElementsAre("possible_groups", "similar_categories", "many_categories", "few_target_values"));
    EXPECT_THAT(codes({.group = "patient_id", .ignored = {"sex", "day"}}), ElementsAre("few_target_values"));
}

TEST(Engine, TheOtherPositiveClassTurnsTheCoefficientsRoundAndKeepsTheAuc) {
    const Study yes = orRefuse(run(dataTable(60, 3, true), {}));
    const Study no = orRefuse(run(dataTable(60, 3, true), {.encoding = {.positiveClass = "no"}}));
    EXPECT_EQ(no.run->positiveClass, "no");
    EXPECT_EQ(*yes.run->positiveRows + *no.run->positiveRows, 60U);
    EXPECT_NEAR(*summaryOf(no).mean, *summaryOf(yes).mean, 1e-9);
    EXPECT_NEAR(no.models[0].fitting->finalModel.coefficients[0].value,
                -yes.models[0].fitting->finalModel.coefficients[0].value, 1e-7);
    EXPECT_EQ(*fromStudyFile(toStudyFile(no)), no);
    EXPECT_THAT(refusal(dataTable(60, 3, true), {.encoding = {.positiveClass = "maybe"}}),
                HasSubstr("Choose \"no\" or \"yes\""));
}

TEST(Engine, AColumnIsFoundWhateverItsCapitals) {
    EXPECT_EQ(DataFile::open({"", "Age,Y\n1,2\n3,4\n"})->columnNamed("y"), 1U);
    EXPECT_EQ(DataFile::open({"", "Y,y\n1,2\n3,4\n"})->columnNamed("y"), 1U);
}

// Separable classes have no finite solution, and this C leaves almost no penalty.
TEST(Engine, ASolverThatDoesNotConvergeSaysSo) {
    std::string table = "y,x";
    for (int row = 0; row < 30; ++row) {
        table += cat("\n", row < 15 ? "no," : "yes,", row);
    }
    const Study study = orRefuse(run(table, {.learners = {Learner::Logistic}, .grid = "1e100"}));
    EXPECT_THAT(study.run->notes, testing::Contains(testing::Field(&Diagnostic::code, "not_converged")));
}

TEST(Engine, AStopEndsTheRun) {
    std::stop_source stop;
    const auto study =
        run(dataTable(60, 3, false), {.repeats = 50}, {stop.get_token(), [&](double) { stop.request_stop(); }});
    EXPECT_THAT(study ? "" : study.error().message(), HasSubstr("Cancelled"));
}

} // namespace
} // namespace ncv::test
