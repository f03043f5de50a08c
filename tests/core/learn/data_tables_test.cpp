#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/time_order.h"
#include "core/learn/nested_cv.h"
#include "core/study/file/study_file.h"
#include "core/study/plan/plan.h"
#include "core/study/study.h"
#include "tests/core/learn/run_support.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace ncv::test {
namespace {

using testing::Contains;

std::vector<Series> seriesFrom(const std::string& table) {
    return orRefuse(run(table, {.grid = "1"})).models.at(0).series;
}

std::vector<std::string> warningsOn(const std::string& table, Plan options = {}) {
    options.grid = "1";
    return noteCodesOf(orRefuse(run(table, std::move(options))));
}

TEST(DataTables, AnUnusableTargetIsRefusedWithItsCause) {
    const std::string others = replaceAll(dataTable(40, 2, false), "y,", "z,");
    EXPECT_THAT(refusal(withColumn(others, "y", [](int) { return ""; })), testing::HasSubstr("empty in every row"));
    EXPECT_THAT(refusal(withColumn(others, "y", [](int row) { return cat("\"$10,0", 10 + row, "\""); })),
                testing::HasSubstr("remove the currency sign"));
}

TEST(DataTables, PredictionsKeepTheNamesOfTheirGroupsIfAsked) {
    const std::string table = withColumn(dataTable(40, 2, false), "site",
                                         [](int row) { return cat("Site ", static_cast<char>('A' + row % 8)); });
    const Study study =
        orRefuse(fromStudyFile(toStudyFile(orRefuse(run(table, {.roles = {.group = "site"}, .showsGroups = true})))));
    const PredictedRows& rows = *study.models[0].predictions->rows;
    EXPECT_EQ(rows.groupNames.at(rows.group.at(10)), "Site C");
}

// Each list is in order of time.
TEST(DataTables, TimesAreOrderedHoweverTheyAreSpelled) {
    const std::vector<std::vector<std::string>> lists{
        {"Thu Dec 31 23:00:00 2020", "Fri Jan  1 00:00:00 2021", "Fri Jan  1 09:00:00 2021"},
        {"2021-01-01 10:00:00.25", "2021-01-01 10:00:00.5", "2021-01-01 10:00:01"},
        {"2021-10-31T02:45:00+02:00", "2021-10-31T02:15:00+01:00", "2021-10-30T21:00:00-0500"},
        {"1/13/2021 12:30 AM", "1/13/2021 9 AM", "1/13/2021 1:05 pm"},
        {"31.12.20", "01.01.21 09.30", "01.01.21 10.15.00"},
        {"23:00 13 Jan 2021", "01:00 14 Jan 2021", "00:30 1 Feb 2021"},
        {"2020-12", "2021-01", "2021-02"}};
    for (const std::vector<std::string>& times : lists) {
        const std::string table = cat("y,t\n1,", times[0], "\n2,", times[1], "\n3,", times[2], "\n");
        EXPECT_THAT(timesOf(orRefuse(DataFile::open({"", table})), 1), testing::ElementsAre(0, 1, 2)) << times[0];
    }
}

TEST(DataTables, NothingLiesBeyondAPenaltyOfZero) {
    std::string table = "y,x";
    for (int row = 0; row < 30; ++row) {
        table += cat("\n", 2 * (row * 7 % 30), ",", row * 7 % 30);
    }
    EXPECT_THAT(noteCodesOf(orRefuse(run(table, {.roles = {.kept = {"x"}}, .grid = "0,1,10"}))),
                testing::Not(Contains("grid_edge")));
    EXPECT_THAT(noteCodesOf(orRefuse(run(table, {.roles = {.kept = {"x"}}, .grid = "0.1,1,10"}))),
                Contains("grid_edge"));
}

TEST(DataTables, TwoMinusSignsMakeNoNumber) {
    const auto file = orRefuse(DataFile::open({"", "y,x\n1,-2.5\n2,--5\n3,-.5\n4,6\n5,7\n6,8\n7,9\n8,1\n9,2\n10,3\n"}));
    EXPECT_EQ(file.table().at(0, 1), -2.5);
    EXPECT_EQ(file.table().at(2, 1), -0.5);
    EXPECT_EQ(file.columns()[1].strays.size(), 1);
}

TEST(DataTables, OtherLayoutsGiveTheSameScores) {
    const std::string clean = dataTable(40, 2, false);
    const std::string rows = clean.substr(clean.find('\n') + 1);
    EXPECT_EQ(seriesFrom(replaceAll(clean, ",", "   ")), seriesFrom(clean));
    EXPECT_EQ(
        seriesFrom(
            "% A comment\n@RELATION r\n@ATTRIBUTE y REAL\n@attribute 'x 0' numeric\n@attribute x1 numeric\n@DATA\n" +
            rows),
        seriesFrom(clean));
    EXPECT_EQ(seriesFrom(withColumn(clean, "Unnamed: 0", [](int row) { return cat(row); })), seriesFrom(clean));

    const DataFile bare = orRefuse(DataFile::open({"", rows}));
    EXPECT_FALSE(bare.hasHeader());
    EXPECT_EQ(orRefuse(runNestedCv(bare, {.roles = {.target = "#1"}, .grid = "1", .repeats = 1})).models.at(0).series,
              seriesFrom(clean));
}

TEST(DataTables, ARowOfTotalsIsNoCase) {
    std::string table = "y,x";
    std::array sums{0, 0};
    for (int row = 0; row < 30; ++row) {
        table += cat("\n", row * row % 17 + row, ",", row * 7 % 11);
        sums = {sums[0] + row * row % 17 + row, sums[1] + row * 7 % 11};
    }
    const std::string totalled = cat(table, "\n", sums[0], ",", sums[1]);
    EXPECT_EQ(seriesFrom(totalled), seriesFrom(table));
    EXPECT_THAT(warningsOn(totalled), Contains("total_row"));

    const auto idAt = [](int row) { return row < 30 ? cat("P", row) : std::array{"Mean", "SD", "Max"}.at(row - 30); };
    EXPECT_EQ(seriesFrom(withColumn(table + "\n22,5\n9,3\n44,10", "id", idAt)), seriesFrom(table));
}

TEST(DataTables, MissingValuesAreImputedUnlessTheirRowsAreDropped) {
    const std::string table = dataTable(40, 2, false) + "\n0.5,?,0.1\n0.25,0.3,";
    const Study imputed = orRefuse(run(table, {}));
    EXPECT_EQ(imputed.run->rows, 42U);
    EXPECT_EQ(*fromStudyFile(toStudyFile(imputed)), imputed);
    EXPECT_EQ(imputed.run->imputedNumbers, 2U);
    EXPECT_THAT(noteCodesOf(imputed), Contains("values_imputed"));
    EXPECT_EQ(orRefuse(run(table, {.roles = {.dropIncompleteRows = true}})).run->rows, 40U);
}

TEST(DataTables, IdentifiersCodesAndFreeTextAreLeftOutByName) {
    const std::string clean = dataTable(60, 2, false);
    std::string table = withColumn(clean, "patient", [](int row) { return cat("P", row); });
    table =
        withColumn(table, "ticket", [](int row) { return row % 4 == 0 ? cat("A/", row) : cat(2000 + row - row % 2); });
    table = withColumn(table, "remark", [](int row) { return cat("seen again on day ", row); });
    const Study study = orRefuse(run(table, {.grid = "1"}));
    EXPECT_THAT(study.run->unsuitable, ElementsAre("patient", "ticket", "remark"));
    EXPECT_EQ(study.models.at(0).series, seriesFrom(clean));
    EXPECT_THAT(orRefuse(run(table, {.roles = {.kept = {"ticket"}}, .grid = "1"})).run->unsuitable,
                ElementsAre("patient", "remark"));
}

TEST(DataTables, MeasurementsWithUnitsAreNotTakenForCodes) {
    const auto doseAt = [](int row) { return cat(10 + row, row % 4 == 0 ? " mg" : ""); };
    EXPECT_THAT(refusal(withColumn(dataTable(60, 2, false), "dose", doseAt)), HasSubstr("\"10 mg\" is not"));
}

TEST(DataTables, TheWholeTargetDecidesTheTask) {
    std::string table = "y,x";
    for (int row = 0; row < 3000; ++row) {
        table += cat("\n", row < 2900 ? 0 : 1, ",", row * 7 % 101);
    }
    EXPECT_EQ(orRefuse(run(table, {.grid = "1"})).models.at(0).fitting->learner, "logistic");
}

TEST(DataTables, FoldsHeldOutBySiteAreNamedAfterItIfAsked) {
    const auto siteAt = [](int row) { return std::array{"Oslo", "Lyon", "Graz", "Cork"}.at(row % 4); };
    const Study study = orRefuse(run(withColumn(dataTable(60, 2, false), "site", siteAt),
                                     {.roles = {.group = "site"}, .outerFolds = 4, .showsGroups = true}));
    std::vector<std::string> names;
    std::ranges::transform(study.models.at(0).folds, std::back_inserter(names), &Fold::label);
    EXPECT_THAT(names, testing::UnorderedElementsAre("Oslo", "Lyon", "Graz", "Cork"));
}

TEST(RunWarnings, ASoundTableBringsNone) {
    EXPECT_THAT(warningsOn(dataTable(120, 3, true)), testing::IsEmpty());
    EXPECT_THAT(warningsOn(dataTable(120, 3, false)), testing::IsEmpty());
}

TEST(RunWarnings, EachComesWithItsCause) {
    const std::string numbers = dataTable(120, 3, false);
    EXPECT_THAT(warningsOn(numbers + numbers.substr(numbers.find('\n'))), Contains("duplicate_rows"));
    const std::string named = withColumn(numbers + numbers.substr(numbers.find('\n')), "name",
                                         [](int row) { return cat("Passenger ", row); });
    EXPECT_THAT(warningsOn(named), Not(Contains("duplicate_rows")));
    EXPECT_THAT(warningsOn(dataTable(40, 30, true), {.roles = {.kept = {"x0"}}}), Contains("few_events"));

    std::string dated = "y,x,date";
    for (int row = 0; row < 120; ++row) {
        const int year = row * 7 % 120;
        dated += cat("\n", exactText(std::sin(year / 10.0)), ",", row % 11, ",", 1900 + year, "-01-15");
    }
    EXPECT_THAT(warningsOn(dated), Contains("ordered_in_time"));
    EXPECT_THAT(warningsOn(dated, {.roles = {.time = "date"}}), Not(Contains("ordered_in_time")));
}

// One odd label must not confine the shuffle to within groups, where it would move nothing.
TEST(PermutationTests, GroupsOfOneClassAreShuffledWhole) {
    std::mt19937 random(2);
    std::string table = "y,x,g";
    for (int row = 0; row < 120; ++row) {
        const int label = row / 4 % 2;
        table += cat("\n", row == 0 ? 1 : label, ",", exactText(label + 0.6 * drawFrom(random)), ",", row / 4);
    }
    const Study study = orRefuse(run(table, {.roles = {.group = "g"}, .grid = "1", .permutations = 19}));
    EXPECT_EQ(study.models.at(0).fitting->permutation->asGood, 0U);
}

// No shuffled target is predicted as well as one that follows x0, so p is 1 / (19 + 1).
TEST(PermutationTests, ARealSignalGetsTheSmallestP) {
    const Study study = orRefuse(run(dataTable(60, 3, false), {.grid = "1", .permutations = 19}));
    EXPECT_DOUBLE_EQ(study.models.at(0).fitting->permutation->p(), 0.05);
}

} // namespace

} // namespace ncv::test
