#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/read_options.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "tests/core/import/outcomes.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <tuple>
#include <vector>

// Inputs that could be taken for something else. All expected scores are read off the inputs.
namespace ncv::test {
namespace {

/// The outcome once the first question has got the answer of this index.
std::vector<std::string> outcomeOfAnswer(std::string_view text, std::size_t index) {
    const Choice answer = orRefuse(tryToRead(text)).questions.at(0).remedy.choices.at(index);
    return outcomeOf(text, withChoice({}, answer).value());
}

std::vector<std::string> noteCodesOf(std::string_view text) {
    std::vector<std::string> codes;
    for (const Diagnostic& note : studyFrom(text).reading.notes) {
        codes.push_back(note.code);
    }
    return codes;
}

TEST(RowUnderHeader, IsNoListThatTakesInSettingsAndTheMean) {
    EXPECT_THAT(outcomeOf("the setting that was tried,the number of units in each layer,"
                          "Fold-0,Fold-1,Fold-2,AVG\nrate = 0.05,16,71.5,74.2,70.3,72.0\n"),
                ElementsAre("rate = 0.05/: 71.5 74.2 70.3"));
}

TEST(SettingsBesideAScore, AreItsHyperparameters) {
    const Study study = orRefuse(tryToRead("fold,auc\n1,0.87 (trees=410)\n2,0.86 (trees=385)\n")).study;
    EXPECT_EQ(study.models.at(0).series.at(0).rows.at(1).params.text(), "trees=385");
}

TEST(FoldSizes, ThatDisagreeAreTold) {
    EXPECT_THAT(noteCodesOf("metric,fold,fold_size,outer\nauc,1,70,0.8\nf1,1,10,0.7\nauc,2,10,0.9\nf1,2,10,0.6\n"),
                ElementsAre("sizes_disagree"));
}

TEST(RowUnderHeader, IsNoListOfSeveralMetrics) {
    const auto study = tryToRead("setting,epochs,accuracy,f1,auc\nC = 0.5,20,0.81,0.72,0.93\n");
    EXPECT_TRUE(!study || study->study.models.front().folds.size() == 1 || !study->questions.empty());
}

TEST(RowUnderHeader, StaysAListUnderNamesOfSites) {
    EXPECT_THAT(outcomeOf("Sites Oslo, Rome, Bern\nSVM: 0.81, 0.72, 0.93\n"), ElementsAre("SVM/: 0.81 0.72 0.93"));
}

TEST(SiblingColumns, ShareAMetricThatTheCatalogueLacks) {
    EXPECT_THAT(
        outcomeOf("fold,svm_auc,svm_profit,svm_alpha,rf_auc,rf_profit,rf_alpha\n"
                  "1,0.81,12.5,0.1,0.84,14.1,0.3\n2,0.83,11.7,0.2,0.86,13.2,0.4\n"),
        ElementsAre("svm/auc: 0.81 0.83", "svm/profit: 12.5 11.7", "rf/auc: 0.84 0.86", "rf/profit: 14.1 13.2"));
}

TEST(SiblingColumns, OfUnlikeSizeAreTargetsUnlessTheyNameLearners) {
    const std::string rows = "1,8.1,1.2\n2,7.6,1.4\n";
    EXPECT_THAT(guessIn("fold,height_mae,age_mae\n" + rows), ElementsAre("/height_mae: 8.1 7.6", "/age_mae: 1.2 1.4"));
    EXPECT_THAT(outcomeOf("fold,height_mae,age_mae\n" + rows, {.unknownColumns = UnknownColumns::Models}),
                ElementsAre("height/mae: 8.1 7.6", "age/mae: 1.2 1.4"));
    EXPECT_THAT(outcomeOf("fold,dummy_mae,mine_mae\n" + rows), ElementsAre("dummy/mae: 8.1 7.6", "mine/mae: 1.2 1.4"));
}

TEST(SiblingColumns, OfLikeSizeAreModelsWithANoteAndAWayBack) {
    const std::string text = "fold,liver_dice,kidney_dice\n1,0.91,0.85\n2,0.93,0.87\n";
    EXPECT_THAT(noteCodesOf(text), ElementsAre("columns_as_models"));
    EXPECT_THAT(outcomeOf(text, {.unknownColumns = UnknownColumns::Metrics}),
                ElementsAre("/liver_dice: 0.91 0.93", "/kidney_dice: 0.85 0.87"));
}

TEST(SignsInNames, TellLikelihoodRatiosFromALearningRate) {
    for (const char* text : {"fold,LR+,LR-,LR\n1,4.2,0.31,0.1\n2,5.1,0.27,0.2\n",
                             "Fold 1: LR+=4.2, LR-=0.31, LR=0.1\nFold 2: LR+=5.1, LR-=0.27, LR=0.2\n"}) {
        EXPECT_THAT(outcomeOf(text),
                    ElementsAre("/positive likelihood ratio: 4.2 5.1", "/negative likelihood ratio: 0.31 0.27"));
    }
    EXPECT_EQ(metricKindOf("LR+").direction, Direction::Higher);
    EXPECT_EQ(metricKindOf("LR-").direction, Direction::Lower);
}

TEST(SignsInNames, StayBeforeALogLikelihood) {
    EXPECT_THAT(outcomeOf("fold,-2 log likelihood\n1,210.5\n2,220.1\n"),
                ElementsAre("/-2 log likelihood: 210.5 220.1"));
    EXPECT_THAT(outcomeOf("fold,test -loglik\n1,10.5\n2,20.1\n"), ElementsAre("/-loglik: 10.5 20.1"));
}

TEST(EpochLogs, ANewBestBelowAnEpochIsProgress) {
    std::string log;
    for (const auto& [fold, first, second] : {std::tuple(1, "0.712", "0.745"), {2, "0.731", "0.768"}}) {
        log += cat("Fold ", fold, " - Epoch 1/2\n  Val F1: ", first, "\n  New best F1 for fold ", fold, ": ", first,
                   "\nFold ", fold, " - Epoch 2/2\n  Val F1: ", second, "\n  New best F1 for fold ", fold, ": ", second,
                   "\nFold ", fold, " done. Best F1 (val): ", second, "\n");
    }
    EXPECT_THAT(outcomeOf(log), ElementsAre("/F1: 0.745 0.768"));
}

TEST(EpochLogs, CodeUnderAWarningAndGroupedCountsAreNoScores) {
    const std::string warning = "src/fit.py:9: FutureWarning: old call\n  with cast(enabled=FAST):\n";
    EXPECT_THAT(outcomeOf(cat("FOLD 1/2\nFold 1 - 1,250,400 train\n", warning, warning,
                              "Ep 1/2 | RMSE 1310.25\nEp 2/2 | RMSE 1290.75\nFold 1 RMSE: 1280.15\n"
                              "FOLD 2/2\nFold 2 - 1,260,100 train\n"
                              "Ep 1/2 | RMSE 1350.25\nEp 2/2 | RMSE 1330.75\nFold 2 RMSE: 1320.35\n")),
                ElementsAre("/RMSE: 1280.15 1320.35"));
}

TEST(EpochLogs, WithoutALineForTheFoldAskWhichEpochCounts) {
    const std::string log = "Fold 1\n"
                            "Epoch 1/2\n9/9 - 1s - loss: 0.69 - accuracy: 0.55 - val_loss: 0.61 - val_accuracy: 0.74\n"
                            "Epoch 2/2\n9/9 - 1s - loss: 0.52 - accuracy: 0.79 - val_loss: 0.58 - val_accuracy: 0.71\n"
                            "Fold 2\n"
                            "Epoch 1/2\n9/9 - 1s - loss: 0.68 - accuracy: 0.57 - val_loss: 0.63 - val_accuracy: 0.66\n"
                            "Epoch 2/2\n9/9 - 1s - loss: 0.51 - accuracy: 0.81 - val_loss: 0.54 - val_accuracy: 0.77\n";
    EXPECT_THAT(outcomeOf(log), ElementsAre("only_progress"));
    EXPECT_THAT(outcomeOfAnswer(log, 0), ElementsAre("/loss: 0.58 0.54", "/accuracy: 0.71 0.77"));
    EXPECT_THAT(outcomeOfAnswer(log, 1), ElementsAre("/loss: 0.61 0.54", "/accuracy: 0.74 0.77"));
}

TEST(EpochLogs, TheBestEpochOfALossIsItsLowest) {
    const std::string log = "Fold 1 Epoch 1 val_loss=0.41\nFold 1 Epoch 2 val_loss=0.45\n"
                            "Fold 2 Epoch 1 val_loss=0.52\nFold 2 Epoch 2 val_loss=0.47\n";
    EXPECT_THAT(outcomeOfAnswer(log, 1), ElementsAre("/loss: 0.41 0.47"));
}

TEST(EpochLogs, WithTrainingScoresAloneAreRefused) {
    const auto read =
        tryToRead("Fold 1\nEpoch 1 loss=0.61\nEpoch 2 loss=0.45\nFold 2\nEpoch 1 loss=0.62\nEpoch 2 loss=0.47\n");
    ASSERT_FALSE(read);
    EXPECT_EQ(choicesOf(read.error(), Setting::Pointing).size(), 1U);
}

TEST(EpochLogs, BoostingRoundsCountAsEpochsOfTheLastSet) {
    const std::string log = "fold 1\n[0]\tvalidation_0-rmse:6.41\tvalidation_1-rmse:6.49\n"
                            "[99]\tvalidation_0-rmse:3.83\tvalidation_1-rmse:4.07\n"
                            "fold 2\n[0]\tvalidation_0-rmse:6.42\tvalidation_1-rmse:6.44\n"
                            "[99]\tvalidation_0-rmse:3.85\tvalidation_1-rmse:4.19\n";
    EXPECT_THAT(outcomeOf(log), ElementsAre("only_progress"));
    EXPECT_THAT(outcomeOfAnswer(log, 0), ElementsAre("/rmse: 4.07 4.19"));
}

TEST(EpochLogs, TheBestValidationScoreOfOneModelIsNoFurtherModel) {
    std::string log;
    for (const char* fold : {"1", "2"}) {
        log += replaceAll("Fold # (small)\n  B epoch 1/2: val AUC 0.5#\n  B epoch 2/2: val AUC 0.6#\n"
                          "  B best val AUC 0.6#\n  Net  AUC 0.7#\n  Tree  AUC 0.8#\n",
                          "#", fold);
    }
    EXPECT_THAT(guessIn(log), testing::IsSupersetOf({"Net/AUC: 0.71 0.72", "Tree/AUC: 0.81 0.82"}));
}

TEST(LogDoubts, ASentenceThatEndsInModelAnnouncesOne) {
    EXPECT_THAT(outcomeOf("=== Training and scoring model : Naive Bayes ===\nFold 1 - AUC: 0.71\nFold 2 - AUC: 0.73\n"
                          "=== Training and scoring model : Forest ===\nFold 1 - AUC: 0.81\nFold 2 - AUC: 0.84\n"),
                ElementsAre("Naive Bayes/AUC: 0.71 0.73", "Forest/AUC: 0.81 0.84"));
}

TEST(LogDoubts, UnalignedTextAroundTheFoldsDoesNotHideTheirQuestion) {
    EXPECT_THAT(outcomeOf("Fold  1 AUC : 0.713\nFold  2 AUC : 0.680\nFold  3 AUC : 0.708\n\nfeature\nage      113\n"
                          "body_mass   109\n\n1. correlation 0.99 dropped\n2. fewer than 30 values dropped\n"),
                ElementsAre("unexplained_numbers"));
}

TEST(SummaryRows, MayHaveADashForTheirFold) {
    // The mean is 0.8 and the sample SD 0.02, by hand.
    EXPECT_THAT(outcomeOf("Fold,AUC\n1,0.78\n2,0.80\n3,0.82\n-,0.80\n-,0.02\n"), ElementsAre("/AUC: 0.78 0.8 0.82"));
}

TEST(ClassTables, AreNotPooledAndCanBePointedAt) {
    const std::string text = "i = 1\nEntity\tP\tR\tF1\tTP\nGENE\t0.91\t0.52\t0.66\t20\nDRUG\t0.55\t0.35\t0.43\t9\n"
                             "Totals\t0.76\t0.45\t0.57\t29\n\n"
                             "i = 2\nEntity\tP\tR\tF1\tTP\nGENE\t0.81\t0.62\t0.70\t22\nDRUG\t0.65\t0.25\t0.36\t7\n"
                             "Totals\t0.78\t0.49\t0.61\t29\n\nF-1: 0.59\n";
    EXPECT_THAT(outcomeOf(text), ElementsAre(Not(HasSubstr(":"))));
    EXPECT_THAT(outcomeOf(text, {.patterns = {"Totals {} {} {outer:F1} {}"}}), ElementsAre("/F1: 0.57 0.61"));
}

/// The block for folds 1 to 3, with "@" as the fold's number.
std::string forThreeFolds(std::string_view block) {
    return cat(replaceAll(block, "@", "1"), replaceAll(block, "@", "2"), replaceAll(block, "@", "3"));
}

TEST(DictsInLogs, GiveScoresByTheirKeys) {
    for (const std::string_view block : {
             "Fold @: {'auc': 0.8@, 'f1': 0.7@}\n",
             "Fold @/3 results: {'auc': np.float64(0.8@), 'f1': np.float64(0.7@)}\n",
             "fold @ {\"auc\": 0.8@, \"f1\": 0.7@, \"matrix\": [[9, 1], [2, 8]]}\n",
             "Fold @\nTrain: {'auc': 0.9@, 'f1': 0.9@}\nTest: {'auc': 0.8@, 'f1': 0.7@}\n",
         }) {
        EXPECT_THAT(outcomeOf(forThreeFolds(block)), ElementsAre("/auc: 0.81 0.82 0.83", "/f1: 0.71 0.72 0.73"))
            << block;
    }
    for (const std::string_view block :
         {"Fold @\nsvm {'auc': 0.8@}\nrf: {'auc': 0.7@}\n", "Fold @: {'svm': {'auc': 0.8@}, 'rf': {'auc': 0.7@}}\n"}) {
        EXPECT_THAT(outcomeOf(forThreeFolds(block)), ElementsAre("svm/auc: 0.81 0.82 0.83", "rf/auc: 0.71 0.72 0.73"))
            << block;
    }
    EXPECT_THAT(outcomeOf(forThreeFolds("Fold @: {'eval_f1': 0.8@, 'eval_steps_per_second': 7.@, 'epoch': 3.0}\n")),
                ElementsAre("/f1: 0.81 0.82 0.83"));
}

TEST(DictsInLogs, OfHyperparametersGiveNoScores) {
    for (const std::string_view dict : {"params={'l2': 0.7@}", "{'loss': 'hinge', 'C': 0.7@}",
                                        "{'net__r2': 0.7@, 'step': @}", "\nbest: {'C': @, 'score': 0.9@}"}) {
        EXPECT_THAT(seriesOf(acceptedFrom(forThreeFolds(cat("Fold @: auc=0.8@ ", dict, "\n")))),
                    ElementsAre("/auc: 0.81 0.82 0.83"))
            << dict;
    }
}

TEST(DictsInLogs, OfEpochsAreProgress) {
    const std::string epochs = "Fold @\n{\"epoch\": 1, \"val_auc\": 0.6@}\n{\"epoch\": 2, \"val_auc\": 0.5@}\n";
    EXPECT_THAT(outcomeOf(forThreeFolds(epochs + "Test auc: 0.8@\n")), ElementsAre("/auc: 0.81 0.82 0.83"));
    EXPECT_THAT(outcomeOf(forThreeFolds(epochs)), ElementsAre("only_progress"));
    EXPECT_THAT(outcomeOfAnswer(forThreeFolds(epochs), 0), ElementsAre("/auc: 0.51 0.52 0.53"));
    EXPECT_THAT(outcomeOfAnswer(forThreeFolds(epochs), 1), ElementsAre("/auc: 0.61 0.62 0.63"));
}

constexpr std::string_view twoEpochs = "Fold @\nEpoch 1 loss 0.9@ val_acc 0.5@\nEpoch 2 loss 0.7@ val_acc 0.6@\n";

TEST(AfterTheEpochs, NumbersWithoutLabelsBringTheQuestionWhichIsTheScore) {
    const std::string text = forThreeFolds(cat(twoEpochs, "fold finished: net @ 0.8@ 0.4@ 1@.5\n"));
    EXPECT_THAT(outcomeOf(text), ElementsAre("unnamed_columns"));
    EXPECT_THAT(outcomeOf(text, {.patterns = {"net {fold} {outer} {}"}}), ElementsAre("/: 0.81 0.82 0.83"));
}

TEST(AfterTheEpochs, TheBestValidationScoreIsOptimisticOrElseNoModel) {
    const std::string block = cat(twoEpochs, "Early stopping\nBest val acc: 0.6@\n");
    EXPECT_THAT(outcomeOf(forThreeFolds(block)), ElementsAre("/acc: 0.61 0.62 0.63"));
    EXPECT_THAT(noteCodesOf(forThreeFolds(block)), testing::Contains("best_iteration"));
    EXPECT_THAT(noteCodesOf(forThreeFolds(block + "Test acc: 0.8@\n")), Not(testing::Contains("best_iteration")));
    EXPECT_THAT(guessIn(forThreeFolds(block + "cnn  acc 0.8@\nsvm  acc 0.7@\n")),
                testing::IsSupersetOf({"cnn/acc: 0.81 0.82 0.83", "svm/acc: 0.71 0.72 0.73"}));
}

TEST(RowsOfAFold, AreNoScores) {
    for (const std::string_view rows : {"test: Counter({0: 12@, 1: 3@})\n", "Train: index=[0 5 @]\nTest: index=[4 8]\n",
                                        "TRAIN: [0 5 @] TEST: [4 8]\n", "(test classes [1@, 7, 6])\n"}) {
        EXPECT_THAT(outcomeOf(forThreeFolds(cat("Fold @\n", rows, "auc: 0.8@\n"))), ElementsAre("/auc: 0.81 0.82 0.83"))
            << rows;
    }
}

TEST(EastAsianText, NamesFoldsAndSummaries) {
    const std::string folds = forThreeFolds("第@折 AUC: 0.8@\n");
    EXPECT_THAT(outcomeOf(folds), ElementsAre("/AUC: 0.81 0.82 0.83"));
    EXPECT_THAT(outcomeOf(folds + "\nAUC:\n  平均值: 0.820\n  标准差: 0.0082\n"), ElementsAre("/AUC: 0.81 0.82 0.83"));
    EXPECT_THAT(outcomeOf(folds + "\n补充 0.95\n"), ElementsAre("unexplained_numbers"));
}

TEST(UnlikeTables, AreOfferedByTheirTitlesAndReadTogetherAsModels) {
    const std::string text =
        cat("## Ridge\n\n| Fold | MAE |\n|---|---|\n", forThreeFolds("| @ | 0.8@ |\n"),
            "\n## Forest\n\n| Fold | Train MAE | Test MAE |\n|---|---|---|\n", forThreeFolds("| @ | 0.2@ | 0.6@ |\n"));
    EXPECT_THAT(orRefuse(tryToRead(text)).questions.at(0).remedy.choices.at(1).label, HasSubstr("Forest"));
    EXPECT_THAT(outcomeOfAnswer(text, 2), ElementsAre("Ridge/MAE: 0.81 0.82 0.83", "Forest/MAE: 0.61 0.62 0.63"));
}

TEST(BulletedLists, AreReadUnderTheirHeadingsBesideATableOfMeans) {
    const std::string text =
        "| Model | Mean MAE | Test MAE |\n|---|---|---|\n| Ridge | 0.420 | 0.433 |\n"
        "| Forest | 0.450 | 0.461 |\n\n### Ridge\n\nMAE across folds:\n\n- 0.411\n- 0.422\n- 0.427\n\n"
        "### Forest\n\nMAE across folds:\n\n* 0.441\n\n* 0.452\n\n* 0.457\n\n"
        "Mean absolute test residual = 0.433\n";
    EXPECT_THAT(guessIn(text), ElementsAre("Ridge/MAE: 0.411 0.422 0.427", "Forest/MAE: 0.441 0.452 0.457"));
}

TEST(LiteralDoubts, SingleValuesBesideRecordsOfFoldsAreNoFolds) {
    EXPECT_THAT(guessIn(R"({"coverage": 0.83, "verdict": "0.85 reached",
                              "folds": [{"fold": 1, "auc": 0.81}, {"fold": 2, "auc": 0.88}]})"),
                ElementsAre("/auc: 0.81 0.88"));
    EXPECT_THAT(outcomeOf(R"({"rf": 0.83, "svm": [{"fold": 1, "auc": 0.81}, {"fold": 2, "auc": 0.88}]})"),
                ElementsAre("unexplained_numbers"));
}

TEST(LiteralDoubts, NamesPairedWithScoresMayBeFolds) {
    const std::string text = "[('NO', 0.71), ('SE', 0.64), ('DK', 0.77)]";
    EXPECT_THAT(outcomeOf(text), ElementsAre("folds_or_models"));
    EXPECT_THAT(outcomeOfAnswer(text, 0), ElementsAre("/: 0.71 0.64 0.77"));
}

TEST(LiteralDoubts, ModelsMayBeCalledMeanAndMedian) {
    EXPECT_THAT(outcomeOf(R"({"mean": {"auc": [0.81, 0.79, 0.8]}, "median": {"auc": [0.83, 0.8, 0.81]},
                              "knn": {"auc": [0.85, 0.86, 0.83]}})"),
                ElementsAre("mean/auc: 0.81 0.79 0.8", "median/auc: 0.83 0.8 0.81", "knn/auc: 0.85 0.86 0.83"));
    EXPECT_THAT(outcomeOf(R"({"mean": [{"fold": 1, "auc": 0.81}, {"fold": 2, "auc": 0.83}],
                              "median": [{"fold": 1, "auc": 0.84}, {"fold": 2, "auc": 0.87}]})"),
                ElementsAre("mean/auc: 0.81 0.83", "median/auc: 0.84 0.87"));
}

TEST(LiteralDoubts, AListAsLongAsBothFoldsAndClassesBringsAQuestion) {
    const std::string text = R"({"accuracy": [0.81, 0.82, 0.79], "recall": [0.9, 0.55, 0.7], "n_classes": 3})";
    EXPECT_THAT(outcomeOf(text), ElementsAre("folds_or_classes"));
    EXPECT_THAT(guessIn(text), ElementsAre("/accuracy: 0.81 0.82 0.79", "/recall: 0.9 0.55 0.7"));
    EXPECT_THAT(outcomeOf(text, {.columns = {{Role::Ignore, "recall"}}, .acceptsGuess = true}),
                ElementsAre("/accuracy: 0.81 0.82 0.79"));
    EXPECT_THAT(outcomeOf(replaceAll(text, ": 3}", ": 2}")), testing::SizeIs(2));
}

} // namespace
} // namespace ncv::test
