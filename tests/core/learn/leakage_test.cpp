#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/scoring.h"
#include "core/learn/splits/row_set.h"
#include "core/learn/splits/splits.h"
#include "core/study/plan/plan.h"
#include "core/study/study.h"
#include "tests/core/learn/run_support.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstddef>
#include <random>
#include <string>
#include <utility>

namespace ncv::test {
namespace {

constexpr int leakageRows = 60;

struct LeakageCase {
    Plan options;
    int columns = 4;
    int classes = 0;
    bool hasGaps = false;
};

/// Every predictor of the `changed` rows is scaled by -1000, which is as drastic a change as any. Some cells are
/// empty, so that a median is needed. A target that is a number changes too; classes stay, as the folds follow them.
std::string tableWithChanged(const RowSet& changed, const LeakageCase& tried) {
    const auto& [plan, columns, classes, hasGaps] = tried;
    const bool isTimes = !plan.roles.event.empty();
    std::mt19937 random(5);
    std::string text = "y";
    for (int column = 0; column < columns; ++column) {
        text += cat(",x", column);
    }
    for (int row = 0; row < leakageRows; ++row) {
        const bool isChanged = std::ranges::count(changed, row) > 0;
        const double signal = drawFrom(random);
        const double y = signal + 0.5 * drawFrom(random);
        const int label = y > 0.4 ? 1 : y < -0.3 && classes > 2 ? 2 : 0;
        text += cat("\n", classes > 0 ? cat("c", label) : exactText((isTimes ? 2 : 0) + (isChanged ? -y : y)));
        for (int column = 0; column < columns; ++column) {
            const double value = (column == 0 ? signal : drawFrom(random)) * (isChanged ? -1000 : 1);
            text += cat(",", hasGaps && (row + column) % 7 == 0 ? "" : exactText(value));
        }
    }
    return isTimes ? withColumn(text, plan.roles.event, [](int row) { return row % 3 == 0 ? "0" : "1"; }) : text;
}

/// The inner score of every candidate, the choice and the training score depend on every fit of the first outer fold.
void expectHeldOutRowsChangeNoFit(LeakageCase tried) {
    tried.options.metric = tried.options.metric.value_or(tried.classes > 0 ? RunMetric::LogLoss : RunMetric::Mse);
    tried.options.roles.target = "y";
    const std::string table = tableWithChanged({}, tried);
    const DataFile file = orRefuse(DataFile::open({"", table}));
    const EncodedData data = orRefuse(prepareRun(orRefuse(examinePlan(file, tried.options)))).data;
    std::mt19937 random(tried.options.seed);
    const RowSet heldOut = partitionOf(data, allRows(data), 5, GroupedFolds::AtRandom, random, "outer").heldOut(0);

    const Study before = orRefuse(run(table, tried.options));
    const Study after = orRefuse(run(tableWithChanged(heldOut, tried), tried.options));
    for (std::size_t model = 0; model < before.models.size(); ++model) {
        SCOPED_TRACE(before.models[model].name);
        Scores changed = after.models[model].series[0].rows[0];
        const Scores& original = before.models[model].series[0].rows[0];
        EXPECT_NE(std::exchange(changed.outer, original.outer), original.outer);
        EXPECT_EQ(changed, original);
        if (tried.options.threshold) {
            EXPECT_EQ(after.models[model].fitting->thresholds.at(0), before.models[model].fitting->thresholds.at(0));
        }
        if (!before.models[model].fitting->parameters.empty()) {
            EXPECT_EQ(after.models[model].fitting->innerScores.at(0), before.models[model].fitting->innerScores.at(0));
        }
    }
}

TEST(HeldOutRows, ChangeNoScalingAndNoLinearFit) {
    for (const int columns : {4, 70}) {
        expectHeldOutRowsChangeNoFit(
            {{.models = modelsOf({"ridge", "lasso", "elastic_net", "ols"}), .grid = "0.03,0.1"}, columns});
        for (const int classes : {2, 3}) {
            expectHeldOutRowsChangeNoFit(
                {{.models = modelsOf({"logistic", "logistic_l1"}), .grid = "0.5,2"}, columns, classes});
        }
    }
}

TEST(HeldOutRows, ChangeNoMedian) {
    expectHeldOutRowsChangeNoFit({.options = {.grid = "0.1,10"}, .hasGaps = true});
}

TEST(HeldOutRows, ChangeNoSelection) {
    expectHeldOutRowsChangeNoFit({{.grid = "0.1,10", .selection = "2,5"}, 20});
    expectHeldOutRowsChangeNoFit({{.grid = "0.1,10", .selection = "2,5"}, 20, 2, true});
}

TEST(HeldOutRows, ChangeNoWeightedFit) {
    expectHeldOutRowsChangeNoFit({{.grid = "0.1,10", .balancesClasses = true}, 4, 3});
}

TEST(HeldOutRows, ChangeNoSvmAndNoTrees) {
    expectHeldOutRowsChangeNoFit({{.models = modelsOf({"svm"})}});
    expectHeldOutRowsChangeNoFit({{.models = modelsOf({"svm"}), .metric = RunMetric::RocAuc}, 4, 2});
    expectHeldOutRowsChangeNoFit({{.models = {{"xgboost", "xgboost", {}, {{"n_estimators", "3,6"}}}}}, 4, 2});
    for (const int classes : {0, 2}) {
        expectHeldOutRowsChangeNoFit({{.models = modelsOf({"random_forest"})}, 4, classes, true});
    }
}

TEST(HeldOutRows, ChangeNoThreshold) {
    expectHeldOutRowsChangeNoFit({{.grid = "0.1,10", .threshold = ThresholdRule()}, 4, 2});
}

TEST(HeldOutRows, ChangeNoCoxFit) {
    expectHeldOutRowsChangeNoFit({{.roles = {.event = "died"},
                                   .models = modelsOf({"cox", "cox_l1"}),
                                   .metric = RunMetric::CIndex,
                                   .grid = "0.01,0.1"}});
}

// Selecting on all rows first gives an AUC near 1 on such a table (Ambroise and McLachlan 2002). With 100 rows, the
// standard error of an AUC at chance is 0.058 (Hanley and McNeil 1982), and the bound is two and a half of these.
TEST(HeldOutRows, SelectionAmongFiveThousandNoisePredictorsStaysAtChance) {
    std::mt19937 random(11);
    std::string table = "y";
    constexpr int predictors = 5000;
    for (int column = 0; column < predictors; ++column) {
        table += cat(",x", column);
    }
    for (int row = 0; row < 100; ++row) {
        table += row % 2 == 0 ? "\nno" : "\nyes";
        for (int column = 0; column < predictors; ++column) {
            table += "," + std::to_string(random() % 1000);
        }
    }
    const Study study = orRefuse(run(table, {.grid = "0.1,1", .selection = "10,50"}));
    EXPECT_NEAR(*summaryOf(study).mean, 0.5, 0.145);
    EXPECT_GT(*study.models[0].series[0].rows[0].train.number(), 0.85);
}

} // namespace

} // namespace ncv::test
