#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/read_options.h"
#include "tests/core/import/outcomes.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

namespace ncv::test {
namespace {

/// A header, and that many rows with "#" as a digit that varies.
std::string longTable(std::string header, std::string_view row, int rows) {
    for (int index = 0; index < rows; ++index) {
        header += cat("\n", replaceAll(replaceAll(row, "#", cat(index * 7 % 10)), "@", cat(index % 2)));
    }
    return header;
}

TEST(Certainty, EachConditionHasItsDoubt) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Fold 1: auc=0.81\nFold 2: auc=0.84\nHold-out auc=0.795\n", "unexplained_numbers"},
        {"Fold 1: auc=0.81\nFold 2: auc=0.84\n12.5 13.7 19.2\n", "unexplained_numbers"},
        {"fold,auc,f1,zork\n1,0.81,0.7,0.74\n2,0.84,0.6,0.77", "scores_too"},
        {"fold,outer,forest grid auc\n1,0.81,0.74\n2,0.84,0.77", "role_by_word"},
        {"arm,fold,auc\nx,1,0.81\nx,2,0.84\ny,1,0.71\ny,2,0.74", "splitting_column"},
        {"fold,accuracy,oak_f1,elm_f1\n1,0.81,0.7,0.74\n2,0.84,0.6,0.77", "unlike_siblings"},
        {"fold,try1,try2,try3\n1,0.81,0.7,0.74\n2,0.84,0.6,0.77", "unlike_siblings"},
        {"model,fold,auc\na,1,0.81\na,2,0.84\na,3,0.8\nb,1,0.71\nb,2,0.74", "unequal_folds"},
        {"model,fold,accuracy\na,1,0.81\na,2,0.84\nb,1,71.5\nb,2,74.5", "mixed_scales"},
        {"fold,auc\n1,0.81", "one_fold"},
        {"Dataset,Cora,Citeseer,Pubmed\nAccuracy,80.2,66.9,78.8\nF1,79.2,64.8,78.4", "metrics_as_data_sets"},
        {"Fold 1/5: auc=0.81\nFold 2/5: auc=0.84\nFold 3/5: auc=0.8\n", "missing_folds"},
        {"Scores on the training data:\nFold 1: auc=0.81\nFold 2: auc=0.84\n", "training_section"},
        {"Fold 1: running mean auc=0.81\nFold 2: running mean auc=0.84\n", "unknown_score"},
        {R"({"feature_importances": [0.51, 0.32, 0.17]})", "unknown_score"},
        {"Class 0: auc 0.81\nClass 1: auc 0.84\nClass 2: auc 0.8\n", "counter_as_folds"},
        {"class,precision,recall\n0,0.81,0.7\n1,0.84,0.6\n2,0.8,0.72", "folds_or_candidates"},
        {"threshold,precision,recall\n0.7,0.81,0.7\n0.5,0.84,0.6\n0.3,0.8,0.72", "folds_or_candidates"},
        {"train_size,test_score\n100,0.81\n200,0.84\n400,0.8", "folds_or_candidates"},
        {"[0.81 0.84 0.8]\n[0.71 0.74 0.7]\n", "lists_as_models"},
        {longTable("Actual,Predicted,Probability_Ill", "@,@,0.@#", 20), "unlike_siblings"},
        {longTable("y_true,knn_pred,knn_flood_prob", "@,@,0.@#", 20), "unlike_siblings"},
        {"label,group,cv__oak,cv__elm\n1,24,0.0061,0.0052\n0,14,0.0027,0.0033\n1,31,0.0072,0.0081\n0,9,0.004,0.001",
         "unknown_score"},
        {longTable("y_true,pred,prob", "@,@,0.@#", 20), "labels_differ"},
        // 0.80317 is the mean of the three above it, by hand.
        {"site,auc\nOslo,0.8412\nRome,0.7321\nBern,0.8362\nAlle,0.8032", "summary_or_fold"},
        {longTable("rent", "10#.5", 60), "rows_as_folds"},
        {longTable("y_true,prob_0,prob_1", "@,0.#1,0.#2", 20), "not_one_in_sum"}};
    for (const auto& [text, code] : cases) {
        EXPECT_THAT(outcomeOf(text), ElementsAre(code)) << text;
    }
}

TEST(Certainty, WholeNamesAndArithmeticLeaveNoDoubt) {
    for (const char* text :
         {"fold,auc,fit_time\n1,0.81,0.74\n2,0.84,0.77", "fold,auc,ci_lower\n1,0.81,0.74\n2,0.84,0.77",
          "fold,auc\n1,0.81\n2,0.84\nAll the folds in one,0.825",
          "Fold 1: auc=0.81\nFold 2: auc=0.84\nResult 0.825 ± 0.015\n"}) {
        EXPECT_THAT(outcomeOf(text), ElementsAre("/auc: 0.81 0.84")) << text;
    }
}

// scikit-learn's five scores of a tree on the iris data. Their mean is 29/30, as three of them are.
TEST(Certainty, AFoldThatEqualsTheMeanIsAFold) {
    for (const char* text : {"array([0.96666667, 0.96666667, 0.93333333, 0.96666667, 1.        ])",
                             "0.96666667\n0.93333333\n0.96666667\n1.0\n0.96666667\n"}) {
        EXPECT_EQ(orRefuse(tryToRead(text)).questions.size(), 0U) << text;
        EXPECT_EQ(orRefuse(tryToRead(text)).study.models.front().folds.size(), 5U) << text;
    }
}

TEST(Certainty, AnEpochAfterAScoreDoesNotMakeItProgress) {
    EXPECT_THAT(
        outcomeOf("Fold 1\nDice: 0.41 (Epoch 20)\nHausdorff: 55.6\nFold 2\nDice: 0.35 (Epoch 18)\nHausdorff: 68.3\n"),
        ElementsAre("/Dice: 0.41 0.35", "/Hausdorff: 55.6 68.3"));
}

TEST(Certainty, AHeadingOverFoldsNamesTheirPart) {
    EXPECT_THAT(outcomeOf("Training set results\nFold 1: auc 0.91\nFold 2: auc 0.94\n"
                          "Test set results\nFold 1: auc 0.81\nFold 2: auc 0.84\n"),
                ElementsAre("/auc: 0.81 0.84"));
}

TEST(Certainty, ABoxOfScoresInEachFoldIsALog) {
    const auto box = [](int fold, std::string_view accuracy) {
        return cat("== FOLD ", fold, " ==\n┏━━━━━━━━━━━━━┳━━━━━━━━━━━━━━┓\n┃ Test metric ┃ DataLoader 0 ┃\n",
                   "┡━━━━━━━━━━━━━╇━━━━━━━━━━━━━━┩\n│  test_acc   │    ", accuracy,
                   "    │\n└─────────────┴──────────────┘\n");
    };
    EXPECT_THAT(outcomeOf(box(0, "0.8123") + box(1, "0.8345") + box(2, "0.7991")),
                ElementsAre("/acc: 0.8123 0.8345 0.7991"));
}

TEST(Certainty, AnAcceptedGuessSaysSo) {
    const Study study = acceptedFrom("fold,auc,f1,zork\n1,0.81,0.7,0.74\n2,0.84,0.6,0.77");
    EXPECT_THAT(study.reading.notes.back().sentence,
                testing::AllOf(HasSubstr("accepted as read, with this doubt"), HasSubstr("zork")));
    EXPECT_THAT(study.reading.arguments, ElementsAre("--accept"));
}

TEST(Epochs, OfATableGiveOneRowForEachFold) {
    const std::string table = "fold,epoch,loss,val_loss\n0,1,0.9,0.61\n0,2,0.5,0.64\n1,1,0.8,0.58\n1,2,0.4,0.52\n";
    EXPECT_THAT(outcomeOf(table), ElementsAre("only_progress"));
    EXPECT_THAT(outcomeOf(table, {.epoch = EpochChoice::Last}), ElementsAre("/loss: 0.64 0.52"));
    EXPECT_THAT(outcomeOf(table, {.epoch = EpochChoice::Best}), ElementsAre("/loss: 0.61 0.52"));
    EXPECT_THAT(outcomeOf("fold,epoch,auc\n1,12,0.81\n2,9,0.84"), ElementsAre("/auc: 0.81 0.84"));
}

TEST(Options, ThatDoNotApplyAreRefusedAndNotIgnored) {
    const std::string predictions = longTable("y_true,y_prob,site", "@,0.@#,s#", 20);
    EXPECT_THAT(outcomeOf(predictions, {.columns = {{Role::DataSet, "site"}}}), ElementsAre("several_data_sets"));
    EXPECT_THAT(outcomeOf(predictions, {.columns = {{Role::Size, "site"}}}), ElementsAre("unfit_option"));
    EXPECT_THAT(outcomeOf(predictions, {.epoch = EpochChoice::Last}), ElementsAre("unfit_option"));
    EXPECT_THAT(outcomeOf("fold,auc\n1,0.81\n2,0.84", {.task = ProblemType::Regression}), ElementsAre("unfit_option"));
}

TEST(Options, TheTaskSaysWhetherWholeNumbersAreClasses) {
    const std::string predictions = longTable("y_true,y_pred", "#,#", 30);
    const auto taskWith = [&](const ReadOptions& options) {
        return orRefuse(tryToRead(predictions, options)).study.models[0].predictions->task();
    };
    EXPECT_EQ(taskWith({}), Task::Multiclass);
    EXPECT_EQ(taskWith({.task = ProblemType::Regression}), Task::Regression);
}

} // namespace
} // namespace ncv::test
