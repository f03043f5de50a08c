#include "core/base/result.h"
#include "core/base/text.h"
#include "core/stats/analysis.h"
#include "core/study/file/study_file.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/plan.h"
#include "core/study/plan/run_record.h"
#include "core/study/study.h"
#include "tests/core/learn/run_support.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <iterator>
#include <random>
#include <string>
#include <vector>

namespace ncv::test {

using testing::Contains;
using testing::Not;

// Each table is made so that the solution is known without a solver.
namespace {

/// A full factorial design of three factors at -1 and 1, five times over. Its columns are orthogonal and have SD 1.
std::string factorialTable() {
    std::string table = "y,a,b,c";
    for (int row = 0; row < 40; ++row) {
        const int a = 2 * (row % 2) - 1;
        const int b = 2 * (row / 2 % 2) - 1;
        const int c = 2 * (row / 4 % 2) - 1;
        table += cat("\n", exactText(7 + 3 * a - 2 * b + 0.25 * c), ",", a, ",", b, ",", c);
    }
    return table;
}

/// The intercept and then the weights, for each output in turn.
std::vector<double> finalTermsOf(const std::string& table, const Plan& options) {
    std::vector<double> found;
    const Study study = orRefuse(run(table, options));
    for (const LinearTerms& terms : study.models[0].fitting->finalModel.terms) {
        found.push_back(terms.intercept);
        std::ranges::transform(terms.coefficients, std::back_inserter(found), &Coefficient::value);
    }
    return found;
}

auto areNear(const std::vector<double>& wanted) {
    return testing::Pointwise(testing::DoubleNear(1e-5), wanted);
}

// With orthonormal predictors, ridge shrinks by n / (n + alpha), and the lasso subtracts alpha (Hastie, Tibshirani and
// Friedman, table 3.4). The elastic net does both (Zou and Hastie 2005, equation 6).
TEST(Solvers, LeastSquaresAndItsPenaltiesFindThePlantedWeights) {
    const std::string table = factorialTable();
    EXPECT_THAT(finalTermsOf(table, {.task = ProblemType::Regression, .models = modelsOf({"ols"})}),
                areNear({7, 3, -2, 0.25}));
    EXPECT_THAT(finalTermsOf(table, {.models = modelsOf({"ridge"}), .grid = "40"}), areNear({7, 1.5, -1, 0.125}));
    EXPECT_THAT(finalTermsOf(table, {.models = modelsOf({"lasso"}), .grid = "0.5"}), areNear({7, 2.5, -1.5, 0}));
    EXPECT_THAT(finalTermsOf(table, {.models = {{"net", "elastic_net", {}, {{"l1_ratio", "0.5"}}}}, .grid = "1"}),
                areNear({7, 2.5 / 1.5, -1.5 / 1.5, 0}));
}

/// `counts` has the rows of each class at x = -1 and at x = 1.
std::string countedTable(const std::vector<std::array<int, 2>>& counts) {
    std::string table = "y,x";
    for (std::size_t label = 0; label < counts.size(); ++label) {
        for (int row = 0; row < counts[label][0] + counts[label][1]; ++row) {
            table += cat("\nc", label, row < counts[label][0] ? ",-1" : ",1");
        }
    }
    return table;
}

// With one predictor of two values and no penalty to speak of, the fitted probabilities are the observed shares.
TEST(Solvers, LogisticRegressionFindsTheObservedOdds) {
    const std::string table = countedTable({{30, 10}, {10, 30}});
    EXPECT_THAT(finalTermsOf(table, {.models = modelsOf({"logistic"}), .grid = "1e8"}), areNear({0, std::log(3)}));

    // The L1 penalty moves 1 / (2 C) rows of each 40 to the other class, which leaves odds of 25 to 15.
    EXPECT_THAT(finalTermsOf(table, {.models = modelsOf({"logistic_l1"}), .grid = "0.1"}),
                areNear({0, std::log(25.0 / 15)}));

    const double half = std::log(3) / 2;
    const std::vector<double> terms = finalTermsOf(countedTable({{30, 10}, {20, 20}, {10, 30}}), {.grid = "1e8"});
    EXPECT_THAT((std::vector{terms.at(1), terms.at(3), terms.at(5)}), areNear({-half, 0, half}));
}

// Fifty columns of zeros make the table large enough for the coarser solver, and change nothing.
TEST(Solvers, ALargeTableGetsTheObservedOddsToo) {
    std::string names;
    std::string zeros;
    for (int column = 0; column < 50; ++column) {
        names += cat("z", column, ",");
        zeros += "0,";
    }
    const std::string table = names + replaceAll(countedTable({{3000, 1000}, {1000, 3000}}), "\n", "\n" + zeros);
    EXPECT_NEAR(finalTermsOf(table, {.grid = "1e8", .outerFolds = 2, .innerFolds = 2}).back(), std::log(3), 1e-4);
}

// Weighted alike, 60 rows count as much as the other 20, which leaves the odds ratio and centres the intercept.
TEST(Solvers, ClassWeightsMoveOnlyTheIntercept) {
    const std::string table = countedTable({{45, 15}, {5, 15}});
    EXPECT_THAT(finalTermsOf(table, {.grid = "1e8"}), areNear({-std::log(3), std::log(3)}));
    EXPECT_THAT(finalTermsOf(table, {.grid = "1e8", .balancesClasses = true}), areNear({0, std::log(3)}));
}

std::vector<std::string> notesOn(const std::string& header, const std::function<std::string(int)>& rowAt,
                                 Plan options) {
    std::string table = header;
    for (int row = 0; row < 24; ++row) {
        table += "\n" + rowAt(row);
    }
    options.outerFolds = options.innerFolds = 2;
    options.roles.kept = {header.substr(2)};
    return noteCodesOf(orRefuse(run(table, options)));
}

// Separable classes have no finite solution, and the larger C leaves almost no penalty.
TEST(Solvers, LogisticRegressionSaysWhenItDoesNotConverge) {
    const auto rowAt = [](int row) { return cat(row < 12 ? "no," : "yes,", row); };
    for (const char* learner : {"logistic", "logistic_l1"}) {
        EXPECT_THAT(notesOn("y,x", rowAt, {.models = modelsOf({learner}), .grid = "1e100"}), Contains("not_converged"));
        EXPECT_THAT(notesOn("y,x", rowAt, {.models = modelsOf({learner}), .grid = "1"}),
                    Not(Contains("not_converged")));
    }
}

// Two all but equal columns need weights in the millions, whose rounding exceeds the tolerance.
TEST(Solvers, CoordinateDescentSaysWhenItDoesNotConverge) {
    const auto rowAt = [](int row) { return cat(row * 7 % 11, ",", row, ",", row, ".00000", row * 5 % 7); };
    for (const char* learner : {"lasso", "elastic_net"}) {
        EXPECT_THAT(notesOn("y,a,b", rowAt, {.models = modelsOf({learner}), .grid = "1e-14"}),
                    Contains("not_converged"));
        EXPECT_THAT(notesOn("y,a,b", rowAt, {.models = modelsOf({learner}), .grid = "1"}),
                    Not(Contains("not_converged")));
    }
}

// A wide kernel can tell interleaved classes apart only with huge weights, which libsvm nears very slowly.
TEST(Solvers, TheSvmSaysWhenItDoesNotConverge) {
    const auto rowAt = [](int row) { return cat(row * row % 7 < 2 ? "no," : "yes,", row); };
    const auto notesWith = [&](const char* c) {
        return notesOn("y,x", rowAt, {.models = {{"svm", "svm", {}, {{"gamma", "0.1"}}}}, .grid = c});
    };
    EXPECT_THAT(notesWith("1e12"), Contains("not_converged"));
    EXPECT_THAT(notesWith("1"), Not(Contains("not_converged")));
}

// No line separates the quadrants, but a kernel and a tree of depth two do.
TEST(Solvers, TheSvmAndTheTreesLearnWhatNoLineCan) {
    std::mt19937 random(3);
    std::string table = "y,a,b";
    for (int row = 0; row < 120; ++row) {
        const int a = row % 2;
        const int b = row / 2 % 2;
        table += cat("\n", a == b ? "same," : "other,", exactText(a + 0.2 * drawFrom(random)), ",",
                     exactText(b + 0.2 * drawFrom(random)));
    }
    const Study study = orRefuse(
        run(table,
            {.models = {{"svm", "svm"}, {"trees", "xgboost", {}, {{"n_estimators", "40"}}}, {"linear", "logistic"}}}));
    const auto models = analyse(study).metrics.at(0).models;
    EXPECT_GT(*models.at(0).summary.mean, 0.97);
    EXPECT_GT(*models.at(1).summary.mean, 0.97);
    EXPECT_LT(*models.at(2).summary.mean, 0.65);

    ASSERT_TRUE(study.run->modelChoice);
    for (const ChosenModel& chosen : study.run->modelChoice->folds) {
        EXPECT_NE(chosen.model, "logistic");
    }
    EXPECT_EQ(*fromStudyFile(toStudyFile(study)), study);
}

} // namespace

} // namespace ncv::test
