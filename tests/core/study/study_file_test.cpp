#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/study/cell.h"
#include "core/study/edits/model_editing.h"
#include "core/study/file/study_file.h"
#include "core/study/metrics/metric.h"
#include "core/study/param_set.h"
#include "core/study/plan/run_record.h"
#include "core/study/presentation.h"
#include "core/study/study.h"
#include "core/table/source.h"
#include "tests/core/property.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::test {
namespace {

std::string anyText() {
    constexpr std::u32string_view characters = U"aZ0 \"\\/\n\t\x01\x7F{}[]:,=²α中😀";
    std::string text;
    for (int count = between(0, 6); count > 0; --count) {
        appendCharacter(text, characters[between(0, static_cast<int>(characters.size()) - 1)]);
    }
    return text;
}

double anyNumber() {
    return std::ldexp(between(-1'000'000'000, 1'000'000'000) / 3.0, between(-400, 400));
}

Cell anyCell() {
    const std::array<Cell, 3> cells{Cell(), anyNumber(), Cell::invalid(anyText())};
    return cells.at(between(0, 2));
}

template <typename T>
std::optional<T> perhaps(T value) {
    return between(0, 1) == 1 ? std::optional(std::move(value)) : std::nullopt;
}

Model anyModel(const Study& study) {
    Model model{
        .name = anyText(), .candidates = perhaps(between(0, 99)), .series = std::vector<Series>(study.metrics.size())};
    for (int row = between(1, 4); row > 0; --row) {
        model.folds.push_back(
            {anyText(), anyText(), between(0, 1) == 1 ? Cell(between(1, 9999)) : Cell::invalid(anyText())});
        for (Series& series : model.series) {
            series.rows.push_back({anyCell(), anyCell(), anyCell(), ParamSet(anyText())});
            series.nonNested = anyCell();
        }
    }
    if (study.run) {
        model.fitting =
            perhaps(Fitting{anyText(),
                            anyText(),
                            {{anyText(), anyText(), {between(0, 99) / 7.0, 1e3}}},
                            anyText(),
                            {{anyNumber(), anyNumber()}},
                            {ParamSet(anyText()), {{"", anyNumber(), {{anyText(), anyNumber()}}}}, {anyText()}},
                            perhaps(PermutationTest{19, 3}),
                            between(0, 1) == 1});
    }
    model.dataSet = between(0, static_cast<int>(study.dataSets.size()) - 1);
    return model;
}

Place anyPlace() {
    return {anyText(), anyText(), perhaps<std::size_t>(between(1, 99)), perhaps<std::size_t>(between(1, 99)),
            anyText()};
}

Diagnostic anyNote() {
    return Diagnostic::note({anyText(), anyText()}, anyText(), {anyText()}, anyPlace());
}

Metric anyMetric() {
    const std::array<std::string, 4> names{"roc_auc", "neg_log_loss", "R²", anyText()};
    Metric metric(names.at(between(0, 3)));
    metric.chosenDirection = perhaps(static_cast<Direction>(between(0, 1)));
    metric.rope = std::abs(anyNumber());
    return metric;
}

Presentation anyPresentation() {
    return {.decimals = perhaps(between(0, limits::decimals)),
            .sections = perhaps(std::set<std::string>{"summary", anyText()}),
            .paper = perhaps(static_cast<Paper>(between(0, 1))),
            .reference = perhaps(anyText()),
            .errorBar = static_cast<ErrorBar>(between(0, 2)),
            .grouping = static_cast<Grouping>(between(0, 1))};
}

TEST(StudyFile, AnyStudySurvivesSaveAndOpen) {
    expectAlways([] {
        Study study{.settings = {anyText(), static_cast<ProblemType>(between(0, 1)), perhaps(between(2, 9)),
                                 perhaps(between(1, 99) / 7.0), between(2, 999) / 1001.0 * 0.9 + 0.05,
                                 perhaps(between(1, 20) / 3.0), perhaps(static_cast<IntervalKind>(between(0, 2)))},
                    .description = {anyText(), anyText(), anyText(), anyText(), anyText(), anyText()}};
        study.run = perhaps(RunRecord{.plan = {.table = {"/data/a.csv", "1f"},
                                               .roles = {.target = "y" + anyText() + "z",
                                                         .ignored = {"a" + anyText() + "z"},
                                                         .dropIncompleteRows = between(0, 1) == 1},
                                               .models = {{"a", "ridge", {"x" + anyText()}, {{"alpha", "0.1,10"}}}},
                                               .repeats = perhaps<std::size_t>(9),
                                               .seed = UINT32_MAX},
                                      .sheet = anyText(),
                                      .preparation = {anyText()},
                                      .unsuitable = {anyText()},
                                      .codings = {{anyText(), ColumnType::Number, {}, 1.0 / 3, 0.1}},
                                      .rows = 442,
                                      .droppedRows = 3,
                                      .metric = anyText(),
                                      .notes = {anyNote()}});
        study.dataSets = {{anyText()}, {anyText()}};
        study.presentation = anyPresentation();
        study.reading = {{{anyText(), anyText()}},
                         {{anyPlace(), anyText(), static_cast<OmissionReason>(between(0, 18)), 3, LineRange{2, 9}},
                          {anyPlace(), anyText()}},
                         {anyNote()},
                         15};
        for (int count = between(1, 3); count > 0; --count) {
            study.metrics.push_back(anyMetric());
        }
        for (int count = between(1, 3); count > 0; --count) {
            study.models.push_back(anyModel(study));
        }
        RC_ASSERT(orRefuse(fromStudyFile(toStudyFile(study))) == study);
    });
}

// The fixture must never change: it stands for the files that users have.
TEST(StudyFile, VersionOneOpensWhole) {
    const Study study =
        orRefuse(fromStudyFile(orRefuse(loadFile(NCV_FIXTURES "/version-1.ncv", limits::tableBytes)).bytes));
    Metric rmse("rmse");
    rmse.chosenDirection = Direction::Lower;
    rmse.rope = 0.5;
    Study expected{
        .settings = {"Version 1", ProblemType::Regression, 3, 0.25, 0.9, 1.96, IntervalKind::Corrected},
        .metrics = {rmse, Metric("R²")},
        .models = {{"ridge",
                    2,
                    {{"1", "Oslo", 89.0}, {"2", "Rome", Cell::invalid("8.5")}},
                    {{{{51.5, 54.25, 0.30000000000000004, ParamSet("alpha=0.1")}, {.inner = Cell::invalid("5x")}},
                      53.0},
                     {{{}, {.outer = -0.125}}, {}}},
                    Fitting{"ridge",
                            "linear regression with an L2 penalty",
                            {{"alpha", "0.1,10", {0.1, 10}}},
                            "rmse",
                            {{54.25, 55}, {56, 57}},
                            {ParamSet("alpha=10"), {{"", -235.5, {{"bmi", 5.5}}}}},
                            std::nullopt,
                            true}}},
        .description = {"a cohort", "by site", "patient", "7", "alpha", "Notes."},
        .run =
            RunRecord{.plan = {.table = study.run->plan.table,
                               .reading = {.sheet = "Sheet1", .mark = DecimalMark::Comma},
                               // Format 1 dropped rows only when asked to.
                               .roles = {.target = "y", .group = "site", .ignored = {"id"}, .dropIncompleteRows = true},
                               .models = {{"ridge", "ridge", {}, {{"alpha", "0.1,10"}}}},
                               .metric = RunMetric::Rmse,
                               .outerFolds = 2,
                               .innerFolds = 3,
                               .repeats = 1,
                               .seed = 42,
                               .innerSeed = 0,
                               .showsGroups = true},
                      .sheet = "Sheet1",
                      .rows = 442,
                      .droppedRows = 3,
                      .predictors = 1,
                      .metric = "rmse",
                      .notes = {Diagnostic::note("rows_dropped", "3 rows.")}}};
    EXPECT_EQ(study.run->plan.table.name(), "data.xlsx");
    EXPECT_EQ(study.run->plan, expected.run->plan);
    EXPECT_EQ(study, expected);
}

/// Format 1 had no data sets: each was a suffix on the names of its own models and metrics.
Study migratedFromSuffixes(const std::function<void(Study&)>& change) {
    Study old = studyOfScores({{0.1, 0.2}, {0.3, 0.4}}, "auc (iris)");
    addMetric(old, "auc (wine)");
    old.models[0].name = "svm (iris)";
    old.models[1].name = "svm (wine)";
    std::swap(old.models[1].series[0], old.models[1].series[1]);
    change(old);
    return orRefuse(fromStudyFile(replaceAll(toStudyFile(old), "\"version\": 3", "\"version\": 1")));
}

TEST(StudyFile, SuffixesOfVersionOneBecomeDataSets) {
    const Study study = migratedFromSuffixes([](Study&) {});

    EXPECT_THAT(study.dataSets, ElementsAre(DataSet{"iris"}, DataSet{"wine"}));
    EXPECT_THAT(study.metrics, ElementsAre(Metric("auc")));
    EXPECT_EQ(study.models[1].name, "svm");
    EXPECT_EQ(study.models[1].dataSet, 1U);
    EXPECT_THAT(columnOf(study, Field::Outer, {1, 0}), ElementsAre("0.3", "0.4"));
}

TEST(StudyFile, SuffixesStayWhereDataSetsWouldLoseSomething) {
    const Study withStrayScore = migratedFromSuffixes([](Study& old) { old.models[0].series[1].rows[0].outer = 0.9; });
    EXPECT_EQ(withStrayScore.dataSets.size(), 1U);
    EXPECT_THAT(columnOf(withStrayScore, Field::Outer, {0, 1}), ElementsAre("0.9", ""));

    const Study withOwnRope = migratedFromSuffixes([](Study& old) { old.metrics[1].rope = 0.01; });
    EXPECT_EQ(withOwnRope.metrics.at(1).name, "auc (wine)");
    EXPECT_EQ(withOwnRope.metrics.at(1).rope, 0.01);
}

TEST(StudyFile, AReleasedRunThatLacksAKeyIsRefused) {
    for (const char* name : {"/released-1/run-classes.ncv", "/released-2/run-classes.ncv"}) {
        // A text that is too long to be held in place shows whether the half-made plan is freed twice.
        std::string file = orRefuse(loadFile(cat(NCV_FIXTURES, name), limits::tableBytes)).bytes;
        file = replaceAll(file, R"("sheet": ")", R"("sheet": "All patients of the first and second cohort )");
        for (const char* key : {"outer_folds", "inner_seed"}) {
            const auto read = fromStudyFile(replaceAll(file, cat('"', key, '"'), R"("other")"));
            EXPECT_THAT(read.error().message(), HasSubstr(key)) << name;
        }
    }
}

TEST(StudyFile, DamageAndNewerVersionsAreRefusedWithTheReason) {
    const std::string good = toStudyFile(studyFrom(workedExampleCsv));
    const auto refusal = [&](std::string_view from, std::string_view to) {
        return fromStudyFile(replaceAll(good, from, to)).error().message();
    };
    EXPECT_THAT(refusal("\"version\": 3", "\"version\": 4"), HasSubstr("newer version"));
    EXPECT_THAT(refusal("\"outer\":0.851", "\"outer\":true"),
                HasSubstr("models[0].series[0].rows[2].outer should be a number"));
    EXPECT_THAT(refusal("\"level\": 0.95", "\"level\": 95"), HasSubstr("settings.level"));
    EXPECT_THAT(refusal("\"fold\":\"3\",", ""), HasSubstr("the key \"fold\""));
    EXPECT_THAT(refusal("ncv-study", "other"), HasSubstr("not a study"));
    for (std::size_t length = 0; length + 2 < good.size(); length += 7) {
        EXPECT_THAT(fromStudyFile(good.substr(0, length)).error().message(), HasSubstr("cut short"));
    }
}

} // namespace
} // namespace ncv::test
