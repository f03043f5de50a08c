#include "core/learn/data/time_order.h"
#include "core/learn/run_memory.h"
#include "core/study/predictions/event_class.h"
#include "core/table/arff.h"
#include "tests/core/learn/run_support.h"
#include "tests/core/support.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string>
#include <vector>

namespace ncv::test {
namespace {

/// y follows two of eight columns.
std::string tableInUnits(double unit, double offset) {
    std::mt19937 random(3);
    std::string text = "x0,x1,x2,x3,x4,x5,x6,x7,y";
    for (int row = 0; row < 60; ++row) {
        std::array<double, 8> x{};
        text += '\n';
        for (double& value : x) {
            value = drawFrom(random);
            text += cat(exactText(value), ",");
        }
        text += exactText(offset + unit * (1.5 * x[0] - x[1] + 0.7 * drawFrom(random)));
    }
    return text;
}

TEST(AwkwardTables, TheTargetsUnitsChangeNoR2) {
    for (const std::string learner : {"ridge", "lasso", "elastic_net", "svm", "xgboost"}) {
        const auto r2 = [&](double unit, double offset) {
            return *summaryOf(orRefuse(run(tableInUnits(unit, offset), {.models = modelsOf({learner})}))).mean;
        };
        const double usual = r2(1, 0);
        EXPECT_GT(usual, 0.6) << learner;
        // The elastic net's grids in two units hold nearly the same penalties, and the others' the very same.
        const double tolerance = learner == "elastic_net" ? 0.02 : 2e-3;
        for (const auto& [unit, offset] : {std::pair{1e-5, 0.0}, {1e8, 0.0}, {1.0, 1e8}}) {
            EXPECT_NEAR(r2(unit, offset), usual, tolerance) << learner << " in units of " << unit << " from " << offset;
        }
    }
}

TEST(AwkwardTables, ARareClassGetsUsableProbabilities) {
    std::mt19937 random(8);
    std::string table = "y,a,b";
    for (int row = 0; row < 600; ++row) {
        const double a = drawFrom(random);
        const bool isEvent = (drawFrom(random) + 1) / 2 < 1 / (1 + std::exp(3.2 - 3 * a));
        table += cat("\n", isEvent ? 1 : 0, ",", exactText(a), ",", exactText(drawFrom(random)));
    }
    const Analysis analysis = analyse(orRefuse(run(table, {})));
    // The rows were drawn from a logistic model, whose slope is 1.
    EXPECT_NEAR(*analysis.pooled.models.front().figure(Measure::CalibrationSlope).value, 1, 0.25);
}

std::vector<std::uint32_t> groupsOf(const std::vector<std::string>& names) {
    std::string table = "y,x,g";
    for (std::size_t row = 0; row < names.size(); ++row) {
        table += cat("\n", row, ".5,", row % 3, ",", names[row]);
    }
    const DataFile file = orRefuse(DataFile::open({"data.csv", table}));
    const Plan plan{.roles = {.target = "y", .group = "g"}, .models = modelsOf({"ridge"})};
    return encode(file, assignColumnUses(file, plan), plan.roles, ProblemType::Regression).groups;
}

TEST(AwkwardTables, GroupsAreWhatAPersonWouldTakeThemFor) {
    EXPECT_THAT(groupsOf({"P02", "p01", "P 01", "a9", "p02"}), ElementsAre(2, 1, 1, 0, 2));
    EXPECT_THAT(groupsOf({"20000000000000001", "20000000000000000", "9", "20000000000000001"}),
                ElementsAre(2, 1, 0, 2));
    EXPECT_THAT(groupsOf({"10", "9", "10.0", "009"}), ElementsAre(1, 0, 1, 0));
    EXPECT_THAT(groupsOf({"10", "9", "A7", "10", "1e1"}), ElementsAre(0, 2, 3, 0, 1));
}

TEST(AwkwardTables, SpellingsOfACategoryAreOneUnlessTheyAreAllThatDiffers) {
    const DataFile file = orRefuse(
        DataFile::open({"", "sex,gene,x\nMale,AA,1\nmale,Aa,2\nmale,aa,3\nFe male,AA,4\nfemale,Aa,5\nfemale,aa,6"}));
    EXPECT_THAT(file.columns()[0].levels, ElementsAre("female", "male"));
    EXPECT_THAT(file.columns()[1].levels, ElementsAre("AA", "Aa", "aa"));
}

/// Whether the cells are read as rising in time, or else the refusal.
std::string orderOf(const std::vector<std::string>& cells) {
    const auto times =
        attempt([&] { return timesOf(orRefuse(DataFile::open({"", cat("t;x\n", join(cells, ";1\n"), ";1")})), 0); });
    if (!times) {
        return times.error().message();
    }
    return std::ranges::adjacent_find(*times, std::greater_equal()) == times->end() ? "rising" : "not rising";
}

TEST(AwkwardTables, DatesThatLookLikeNumbersAreInOrderOfTime) {
    const std::vector<std::vector<std::string>> risingTimes{{"11.2016", "12.2016", "01.2017"},
                                                            {"12,2019", "1,202", "2,2021"},
                                                            {"2016.9", "2016.10", "2016.11", "2017.1"},
                                                            {"2016.09", "2016.1", "2016.11"},
                                                            {"30111999", "01121999", "15012000"},
                                                            {"30111999", "1121999", "2012000"},
                                                            {"11301999", "12011999", "01152000"},
                                                            {"19991130", "19991201", "20000115"},
                                                            {"112016", "122016", "012017"},
                                                            {"150175", "301198", "011299"},
                                                            {"1.5", "2.25", "10.2016", "13"}};
    for (const std::vector<std::string>& cells : risingTimes) {
        EXPECT_EQ(orderOf(cells), "rising") << join(cells, " ");
    }
    EXPECT_THAT(orderOf({"01121999", "02111999"}), HasSubstr("which is the day and which the month"));
}

TEST(AwkwardTables, CopiesOfARowStayInItsFold) {
    // Pure noise, with every row four times: split at random, a flexible model would recall the copies.
    std::mt19937 random(2);
    std::string table = "y,a,b,c";
    for (int row = 0; row < 50; ++row) {
        const std::string line = cat("\n", row % 2, ",", exactText(drawFrom(random)), ",", exactText(drawFrom(random)),
                                     ",", exactText(drawFrom(random)));
        table += cat(line, line, line, line);
    }
    const Study kept = orRefuse(run(table, {.models = modelsOf({"svm"})}));
    EXPECT_EQ(kept.run->copiesKeptTogether, 150U);
    EXPECT_LT(*summaryOf(kept).mean, 0.75);
    EXPECT_GT(*summaryOf(orRefuse(run(table, {.roles = {.splitsCopies = true}, .models = modelsOf({"svm"})}))).mean,
              0.9);
}

TEST(AwkwardTables, TheClassThatNamesAnEventIsPositive) {
    const std::vector<std::pair<std::string, std::string>> eventAndOther{{"case", "control"},
                                                                         {"HER2+", "HER2-"},
                                                                         {"Dead", "Survived"},
                                                                         {"fraud", "non-fraud"},
                                                                         {"affected", "unaffected"},
                                                                         {"MS", "no MS"},
                                                                         {"AD", "Normal"},
                                                                         {"Cancer", "Healthy"},
                                                                         {"not healthy", "healthy"},
                                                                         {"disease", "disease-free"},
                                                                         {"1", "0"},
                                                                         {"yes", "no"},
                                                                         {"M", "B"},
                                                                         {"malignant", "benign"},
                                                                         {"B", "A"}};
    for (const auto& [event, other] : eventAndOther) {
        EXPECT_EQ(usualPositiveClass(std::array{std::min(event, other), std::max(event, other)}), event);
    }
    const std::string table = replaceAll(replaceAll(dataTable(60, 2, true), "yes", "case"), "no", "control");
    EXPECT_EQ(orRefuse(run(table, {})).run->outcome.positive(), "case");
}

TEST(AwkwardTables, ARunThatCannotFitInMemoryIsRefusedAtOnce) {
    const DataFile file = orRefuse(DataFile::open({"", dataTable(30, 2, false)}));
    const Recipe usual = orRefuse(prepareRun(orRefuse(examinePlan(file, {.roles = {.target = "y"}})))).recipe;
    const auto refusalOf = [&](const Plan& options, TableSize table, double available) {
        Recipe recipe = usual;
        recipe.repeats = options.repeats.value_or(1);
        const auto checked = attempt([&] {
            requireMemoryFor(recipe, options, table, available);
            return true;
        });
        return checked ? "" : checked.error().message();
    };
    EXPECT_THAT(refusalOf({.repeats = 20'000}, {100'000, 3}, 1e12), HasSubstr("7.5 GiB of memory"));
    EXPECT_THAT(refusalOf({}, {1'000'000, 100}, 1e9), HasSubstr("this machine has 0.9 GiB"));
    EXPECT_EQ(refusalOf({.repeats = 10}, {100'000, 100}, 1e9), "");
}

std::string arffRows(std::string_view attributes, std::string_view data) {
    const auto grid =
        attempt([&] { return *readArff(cat("% A comment\n@RELATION r\n", attributes, "\n@DATA\n", data)); });
    std::string text = grid ? "" : grid.error().message();
    for (std::size_t row = 1; grid && row < grid->rows(); ++row) {
        for (std::size_t column = 0; column < grid->width(row); ++column) {
            text += cat(grid->text(row, column), column + 1 < grid->width(row) ? "|" : "\n");
        }
    }
    return text;
}

// The expected values follow Weka's description of the format.
TEST(AwkwardTables, ArffIsReadAsWekaDescribesIt) {
    const std::string attributes =
        "@attribute x real % in cm\n@attribute\t'the class'\t{a, 'b c', d e}\n@attribute s string";
    EXPECT_EQ(arffRows(attributes, "1 a u % one\n2,\t'b c' , '5% ?'\n3,d e,?, {1}"), "1|a|u\n2|b c|5% ?\n3|d e|\n");
    EXPECT_EQ(arffRows(attributes, "{2 u}\n{0 7, 1 'b c', 2 v}, {1}"), "0|a|u\n7|b c|v\n");
    EXPECT_THAT(arffRows(attributes, "1,z,u"), HasSubstr("\"z\" is not among the values of \"the class\""));
    EXPECT_THAT(arffRows(attributes, "1,a"), HasSubstr("2 values for 3 attributes"));
    EXPECT_EQ(
        arffRows("@attribute t date\n@attribute u DATE \"d MMM yy h:mm a\"", "2001-04-03T12:12:12,'3 Apr 01 1:05 PM'"),
        "2001-04-03 12:12:12|2001-04-03 13:05:00\n");
    EXPECT_THAT(arffRows("@attribute t date yyyyMMdd", "20011340"), HasSubstr("not a date of the form"));
}

} // namespace
} // namespace ncv::test
