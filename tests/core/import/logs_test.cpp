#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/import/names/announcements.h"
#include "core/import/readers/logs/line_template.h"
#include "core/import/readers/logs/tool_lines.h"
#include "core/study/study.h"
#include "tests/core/import/outcomes.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

/// The block for folds 1 to 3, with "#" as the fold's number.
std::string threeFolds(std::string_view block) {
    return cat(replaceAll(block, "#", "1"), replaceAll(block, "#", "2"), replaceAll(block, "#", "3"));
}

bool hasNote(const Study& study, std::string_view part) {
    return std::ranges::any_of(study.reading.notes,
                               [&](const Diagnostic& note) { return contains(note.sentence, part); });
}

TEST(LoggerPrefix, IsTakenOffInEachLayout) {
    for (const char* prefix :
         {"2024-03-01 10:02:03,456 - __main__ - INFO - ", "INFO:root:", "[INFO] ",
          "INFO: ", "[2024-03-01 10:02:03,456][trainer][INFO] - ", "I0301 10:02:03.456000 1401 train.py:57] ",
          "2024-03-01 10:02:03.456 | INFO     | cv.run:one_fold:31 - ", "[I 2024-03-01 10:02:03,456] ",
          "03/01/2024 10:02:03 AM INFO ", "2024-03-01T10:02:03Z ", "train.py:57: "}) {
        EXPECT_EQ(withoutLoggerPrefix(cat(prefix, "[svm] Fold 1 took 0:01:12")), "[svm] Fold 1 took 0:01:12") << prefix;
    }
}

TEST(ToolLines, EachKnowsItsSample) {
    for (const ToolLine& tool : toolLines) {
        const LineTemplate shape = templateOf(MaskedLine(tool.sample, DecimalMark::Point));
        EXPECT_EQ(shape.tool, tool.kind) << tool.sample;
        if (tool.kind == ToolLineKind::Values) {
            EXPECT_EQ(shape.values.size(), split(tool.labels, '|').size()) << tool.sample;
        }
    }
}

TEST(Logs, AnyWordThatCountsMayNumberTheFolds) {
    EXPECT_THAT(
        outcomeOf("== svm ==\n" + threeFolds("site #: auc=0.8#\n") + "== knn ==\n" + threeFolds("site #: auc=0.7#\n")),
        ElementsAre("svm/auc: 0.81 0.82 0.83", "knn/auc: 0.71 0.72 0.73"));
    EXPECT_THAT(guessIn(threeFolds("chunk # auc=0.8#\n")), ElementsAre("/auc: 0.81 0.82 0.83"));
}

TEST(Announcements, GiveTheName) {
    for (const char* heading :
         {"Training Extra Trees", "Fitting Extra Trees...", "=== Extra Trees ===", "[Extra Trees]",
          "Running nested CV for Extra Trees", "Extra Trees results:", "Training model: Extra Trees",
          "🚀 Training Extra Trees", "INFO - Evaluating Extra Trees with 5-fold cross-validation"}) {
        EXPECT_EQ(nameInHeading(heading), "Extra Trees") << heading;
    }
    EXPECT_EQ(nameInHeading("Running cross-validation"), "");
    EXPECT_EQ(nameInHeading("Ridge CV"), "Ridge CV");
}

TEST(TrainingLogs, KerasEpochsAreProgress) {
    EXPECT_THAT(
        outcomeOf(threeFolds(
                      "Training for fold # ...\nEpoch 1/2\n9/9 ━━━━━━━━ 1s 9ms/step - accuracy: 0.61#0 - loss: 0.7100\n"
                      "Epoch 2/2\n9/9 - 0s - loss: 0.5500 - accuracy: 0.72#0\n"
                      "Score for fold #: loss of 0.5#; accuracy of 7#.5%\n") +
                  "Score per fold\n" + threeFolds("> Fold # - Loss: 0.5# - Accuracy: 7#.5%\n") +
                  "Average scores for all folds:\n> Accuracy: 72.5 (+- 0.816)\n> Loss: 0.52\n"),
        ElementsAre("/loss: 0.51 0.52 0.53", "/accuracy: 0.715 0.725 0.735"));
}

TEST(TrainingLogs, LinesUnderAnEpochBelongToIt) {
    EXPECT_THAT(outcomeOf(threeFolds(
                    "Fold #/3\nEpoch 1/2\ntrain Loss: 0.69 Acc: 0.6#\nval Loss: 0.66 Acc: 0.62\n"
                    "Epoch 2/2\ntrain Loss: 0.59 Acc: 0.7#\nval Loss: 0.61 Acc: 0.71\nTest accuracy: 0.7#4\n")),
                ElementsAre("/accuracy: 0.714 0.724 0.734"));
    EXPECT_THAT(
        guessIn(threeFolds(
                    "===== fold: # training =====\nEpoch 1 - avg_train_loss: 0.71  time: 61s\nEpoch 1 - Score: 0.80#\n"
                    "Epoch 2 - Score: 0.81#\nEpoch 2 - Save Best Score: 0.81# Model\n"
                    "===== fold: # result =====\nScore: 0.81#\n") +
                "===== CV =====\nScore: 0.809\n"),
        ElementsAre("/: 0.811 0.812 0.813"));
}

TEST(TrainingLogs, AFoldsOwnLineMayNameAnEpoch) {
    EXPECT_THAT(outcomeOf(threeFolds("Fold #: epoch=1# auc=0.8#\n")), ElementsAre("/auc: 0.81 0.82 0.83"));
    EXPECT_THAT(
        outcomeOf(threeFolds("Fold # epoch 1 auc 0.7#\nFold # epoch 2 auc 0.79\nFold # best epoch 2 auc 0.8#\n")),
        ElementsAre("/auc: 0.81 0.82 0.83"));
    EXPECT_THAT(outcomeOf(threeFolds(
                    "Fold # Epoch 1: val_auc=0.7#\nFold # Epoch 2: val_auc=0.79\nBest val AUC: 0.8# at epoch 2\n")),
                ElementsAre("/AUC: 0.81 0.82 0.83"));
}

TEST(TrainingLogs, ProgressAloneBringsAQuestionAndASearchIsRefused) {
    EXPECT_THAT(outcomeOf(threeFolds("Fold #\nStep 1: val_acc=0.7#\nStep 2: val_acc=0.8#\n")),
                ElementsAre("only_progress"));
    EXPECT_THAT(refusalOf("Fitting 3 folds for each of 2 candidates, totalling 6 fits\n" +
                          threeFolds("[CV #/3] END ....C=1;, score=0.8#0 total time=   0.1s\n") +
                          threeFolds("[CV #/3] END ....C=9;, score=0.7#0 total time=   0.1s\n")),
                HasSubstr("search"));
}

TEST(TrainingLogs, SearchesAreProgress) {
    EXPECT_THAT(
        outcomeOf(threeFolds(
            "Outer fold #\n[I 2024-03-01 10:02:03,456] Trial 0 finished with value: 0.79 and parameters: {'C': 0.75}. "
            "Best is trial 0 with value: 0.79.\nFitting 2 folds for each of 4 candidates, totalling 8 fits\n"
            "[CV 1/2] END ....C=1;, score=0.770 total time=   0.6s\n"
            "Inner fold 1\nAUC: 0.77\nInner fold 2\nAUC: 0.78\nOuter AUC: 0.8#\n")),
        ElementsAre("/AUC: 0.81 0.82 0.83"));
}

TEST(TrainingLogs, TheBestRoundStandsInOnlyForAMissingLine) {
    const std::string rounds =
        "Fold #\n[LightGBM] [Info] Start training from score 0.75\n[0]\ttrain-auc:0.71\tvalid-auc:0.70\n"
        "Stopping. Best iteration:\n[9]\ttrain-auc:0.9#\tvalid-auc:0.8#\n";
    EXPECT_THAT(outcomeOf(threeFolds(rounds)), ElementsAre("/auc: 0.81 0.82 0.83"));
    EXPECT_TRUE(hasNote(studyFrom(threeFolds(rounds)), "best iteration"));
    EXPECT_THAT(guessIn(threeFolds(rounds + "Fold  # F1 : 0.6#\n") + "Full F1 score 0.618\n"),
                ElementsAre("/F1: 0.61 0.62 0.63"));
    EXPECT_THAT(
        outcomeOf(threeFolds("Fold #/3\n0:\tlearn: 0.69\ttest: 0.68\tbest: 0.68 (0)\ttotal: 9ms\tremaining: 1s\n"
                             "bestTest = 0.5#7\nbestIteration = 40\nShrink model to first 41 iterations.\n")),
        ElementsAre("/: 0.517 0.527 0.537"));
}

TEST(TrainingLogs, AListOrATableMayFollowTheProgress) {
    const std::string epochs = threeFolds("Fold #\nEpoch 1: loss=0.7#\nEpoch 2: loss=0.6#\n");
    EXPECT_THAT(outcomeOf(epochs + "accuracy: [0.81, 0.84, 0.8]\n"), ElementsAre("/accuracy: 0.81 0.84 0.8"));
    EXPECT_THAT(outcomeOf(epochs + "   fold   auc\n0     1  0.81\n1     2  0.84\n2     3  0.80\n"),
                ElementsAre("/auc: 0.81 0.84 0.8"));
}

TEST(TrainingLogs, ARecapGivesMoreDigitsOrIsRefused) {
    const std::string folds = threeFolds("Fold #: AUC=0.8#\n");
    EXPECT_THAT(outcomeOf(folds + "Summary\n" + threeFolds("Fold #: 0.8#24\n")),
                ElementsAre("/AUC: 0.8124 0.8224 0.8324"));
    EXPECT_THAT(outcomeOf(folds + "All AUCs: [0.81, 0.82, 0.83]\n"), ElementsAre("/AUC: 0.81 0.82 0.83"));
    EXPECT_THAT(refusalOf("SVM\n" + folds + "Summary\n" + threeFolds("Fold #: AUC=0.7#\n")), HasSubstr("twice"));
    EXPECT_THAT(outcomeOf("Training SVM\n" + folds + "Training RF\n" + folds),
                ElementsAre("SVM/AUC: 0.81 0.82 0.83", "RF/AUC: 0.81 0.82 0.83"));
}

TEST(TrainingLogs, ModelsAreAnnounced) {
    const auto both = ElementsAre("SVM/acc: 0.81 0.82 0.83", "Extra Trees/acc: 0.71 0.72 0.73");
    EXPECT_THAT(outcomeOf("Fitting SVM...\nLoading data\n" + threeFolds("Fold #: acc=0.8#\n") +
                          "Fitting Extra Trees...\nLoading data\n" + threeFolds("Fold #: acc=0.7#\n")),
                both);
    EXPECT_THAT(outcomeOf(threeFolds("Fold #\nTraining SVM\nacc: 0.8#\nTraining Extra Trees\nacc: 0.7#\n")), both);
    EXPECT_THAT(outcomeOf("=== SVM ===\nacc: [0.81, 0.82, 0.83]\n=== Extra Trees ===\nacc: [0.71, 0.72, 0.73]\n"),
                both);
    EXPECT_THAT(outcomeOf("INFO:cv:[SVM] acc=[0.81, 0.82, 0.83]\nINFO:cv:[Extra Trees] acc=[0.71, 0.72, 0.73]\n"),
                both);
    EXPECT_THAT(outcomeOf("INFO - Fitting SVM...\nfold  acc\n1  0.81\n2  0.82\n3  0.83\nINFO - Fitting Extra "
                          "Trees...\nfold  acc\n1  0.71\n2  0.72\n3  0.73\n"),
                both);
}

TEST(TrainingLogs, OtherNumbersAreAccountedFor) {
    EXPECT_THAT(
        outcomeOf(
            "n_fold: 3\nsubsample: 0.85\n" +
            threeFolds("Fold #\nClass 0: precision=0.79 recall=0.77\nConfusion matrix:\n[[75 25]\n [12 88]]\n"
                       "Accuracy: 0.8#\nMean IoU: 0.6#\nFold # completed in 0.7#s\n") +
            "Best fold: 3 (accuracy 0.83)\nMean accuracy: 0.82 ± 0.01\n95% CI: [0.795, 0.845]\nOOF accuracy: 0.817\n"),
        ElementsAre("/Accuracy: 0.81 0.82 0.83", "/Mean IoU: 0.61 0.62 0.63"));
}

TEST(TrainingLogs, PrintedFiguresAreKeptOrChecked) {
    const std::string folds = threeFolds("Fold #: AUC=0.8#\n");
    EXPECT_TRUE(hasNote(guessFrom(folds + "Mean AUC: 0.87\n"), "0.87"));
    const Study study = studyFrom("Training A1\n" + folds + "Non-nested AUC: 0.85\nTraining B2\n" +
                                  threeFolds("Fold #: AUC=0.7#\n") + "Non-nested AUC: 0.76\n");
    EXPECT_EQ(study.models.at(1).series.at(0).nonNested.number(), 0.76);
}

TEST(TrainingLogs, APartHoldsForItsWholeLine) {
    const Study study = studyFrom(threeFolds("Fold #\nTrain MSE: 1.#, R2: 0.9#\nVal MSE: 2.#, R2: 0.7#\n"));
    EXPECT_THAT(columnOf(study, Field::Outer, {0, 1}), ElementsAre("0.71", "0.72", "0.73"));
    EXPECT_THAT(columnOf(study, Field::Train, {0, 1}), ElementsAre("0.91", "0.92", "0.93"));
}

TEST(TrainingLogs, CandidatesAndIntroductionsAreNoModels) {
    EXPECT_THAT(outcomeOf(threeFolds("Fold #\nC=0.1 inner_auc=0.77\nC=1 inner_auc=0.78\n{'loss': 0.75, 'epoch': 1.0}\n"
                                     "Ranking: auc=0.8#\nCalibration: brier=0.1#\n")),
                ElementsAre("/auc: 0.81 0.82 0.83", "/brier: 0.11 0.12 0.13"));
}

TEST(TrainingLogs, ASummaryHeadingMayBeEachFoldsOwn) {
    EXPECT_THAT(outcomeOf(threeFolds("fold n°#\nSummary:\nauc: 0.8#\nFold # time: 0.9 s\n") + "Summary:\nauc: 0.815\n"),
                ElementsAre("/auc: 0.81 0.82 0.83"));
}

TEST(TrainingLogs, NumbersWithoutLabelsAreAGuess) {
    EXPECT_THAT(guessIn("Resampling: cross-validation\nMeasures:             acc       auc\n" +
                        threeFolds("[Resample] iter #:    0.7#00000 0.8#00000\n") +
                        "Aggregated Result: acc.test.mean=0.7200000,auc.test.mean=0.8200000\n"),
                ElementsAre(HasSubstr("0.71 0.72 0.73"), HasSubstr("0.81 0.82 0.83")));
}

TEST(TrainingLogs, HeadingsKeepTheirNumbers) {
    const auto twoSeries = [](std::string_view first, std::string_view second) {
        return outcomeOf(
            cat(first, threeFolds("fold #: auc=0.8#  (#s)\n"), second, threeFolds("fold #: auc=0.7#  (9s)\n")));
    };
    EXPECT_THAT(twoSeries("=====\nnet (phase 2)\n=====\n", "=====\nnet (phase 3)\n=====\n"),
                ElementsAre("net (phase 2)/auc: 0.81 0.82 0.83", "net (phase 3)/auc: 0.71 0.72 0.73"));
    EXPECT_THAT(twoSeries("VGG 16\n", "VGG 19\n"),
                ElementsAre("VGG 16/auc: 0.81 0.82 0.83", "VGG 19/auc: 0.71 0.72 0.73"));
    EXPECT_THAT(twoSeries("k = 3\n", "k = 7\n"), ElementsAre("headings_as_models"));
    EXPECT_THAT(twoSeries("models=['a', 'b']\n[RUN] Fitting tree\n", "[RUN] Fitting ridge\n"),
                ElementsAre("tree/auc: 0.81 0.82 0.83", "ridge/auc: 0.71 0.72 0.73"));
}

TEST(TrainingLogs, WhatStandsAroundTheScoresIsExplained) {
    for (const std::string_view block : {
             "#th fold\nauc: 0.8#\n",
             "Fold #: auc=0.8# (95% CI 0.7#-0.9#)\n",
             "Fold # | train=40# test=10# | auc=0.8#\n",
             "Fold #\nValidation loss decreased (0.71 --> 0.6#).\nauc: 0.8#\n",
         }) {
        EXPECT_THAT(outcomeOf(threeFolds(block)), ElementsAre("/auc: 0.81 0.82 0.83")) << block;
    }
    EXPECT_THAT(outcomeOf("Fold #1: auc 0.81\nFold #2: auc 0.82\n"), ElementsAre("/auc: 0.81 0.82"));
}

TEST(TrainingLogs, UnknownLabelsInEachFoldAreLeftOutAsAGuess) {
    for (const std::string_view block : {"Fold #\nauc: 0.8#\nPer-class recall:\n  oak: 0.6#\n  elm: 0.5#\n",
                                         "Fold #: auc=0.8#\n10:00:01 WARNING Solver stalled. Residual: 0.5#\n"}) {
        EXPECT_THAT(guessIn(threeFolds(block)), ElementsAre("/auc: 0.81 0.82 0.83")) << block;
    }
}

TEST(TrainingLogs, ScoresAfterTheFoldsAreNoFurtherFold) {
    const std::string folds = threeFolds("Fold #: auc=0.8#\n");
    for (const std::string_view end : {"OOF metrics | auc=0.817\n", "Mean auc: 0.82\ntest set - auc: 0.795\n"}) {
        EXPECT_THAT(seriesOf(acceptedFrom(cat(folds, end))), ElementsAre("/auc: 0.81 0.82 0.83")) << end;
    }
}

TEST(TrainingLogs, AFigureThatAllModelsShareIsAboutTheFold) {
    EXPECT_THAT(
        guessIn(cat("== a ==\n", threeFolds("fold #: AUC 0.8#  F1 0.6# (sick 0.7#)\n"), "== b ==\n",
                    threeFolds("fold #: AUC 0.9#  F1 0.5# (sick 0.7#)\n"))),
        ElementsAre("a/AUC: 0.81 0.82 0.83", "a/F1: 0.61 0.62 0.63", "b/AUC: 0.91 0.92 0.93", "b/F1: 0.51 0.52 0.53"));
}

TEST(LabelledLists, MayDifferInLengthBetweenHeadings) {
    const auto imported = tryToRead("net 2 fold\nauc: [0.81, 0.82]\nnet 3 fold\nauc: [0.71, 0.72, 0.73]\n");
    ASSERT_TRUE(imported);
    EXPECT_EQ(imported->questions.at(0).code, "unequal_folds");
    ASSERT_EQ(imported->study.models.size(), 2U);
    EXPECT_EQ(imported->study.models[1].name, "net 3 fold");
    EXPECT_EQ(imported->study.models[1].folds.size(), 3U);
}

TEST(LabelledLists, AreNotOutvotedByClassesNorFoundInADataTable) {
    EXPECT_THAT(guessIn("accuracy = [0.81, 0.82, 0.83]\nper-class scores:\n  oak  f1=0.8 recall=0.7\n  elm  f1=0.9 "
                        "recall=0.6\nmacro_f1=0.85\n"),
                ElementsAre("/accuracy: 0.81 0.82 0.83"));
    EXPECT_THAT(outcomeOf("Key: <fold>\n    fold gamma   auc\n   <int> <num> <num>\n1:     1   0.5  0.81\n2:     2   "
                          "0.1  0.82\n3:     3   0.5  0.83\n"),
                ElementsAre("/auc: 0.81 0.82 0.83"));
}

TEST(LabelledLists, MayFollowTheirMeanAndAreRefusedForATypo) {
    EXPECT_THAT(outcomeOf("SVM: mean=0.82, folds=[0.81, 0.82, 0.83]\nRF: mean=0.72, folds=[0.71, 0.72, 0.73]\n"),
                ElementsAre("SVM/: 0.81 0.82 0.83", "RF/: 0.71 0.72 0.73"));
    EXPECT_THAT(refusalOf("a: 0.5, 0.6, 0.7\nb: 0.4, O.5, 0.6\n"), HasSubstr("O.5"));
}

TEST(Logs, ACountWithinALabelIsNoScore) {
    for (const std::string label : {"Accuracy of the network on the 240 test images", "Accuracy on 240 samples"}) {
        const Study study =
            studyFrom(cat("Fold 1\n", label, ": 84.5 %\nFold 2\n", label, ": 80.5 %\nFold 3\n", label, ": 82.5 %\n"));
        EXPECT_EQ(study.metrics.size(), 1U) << label;
        EXPECT_NEAR(*summaryOf(study).mean, 0.825, 1e-12) << label;
    }
}

TEST(Logs, SettingsInAHeadingDoNotHideItsModel) {
    for (const std::string opening : {">>> Training ", "Model: "}) {
        EXPECT_THAT(outcomeOf(cat(opening, "resnet (lr=0.001, bs=32)\nFold 1: auc=0.83\nFold 2: auc=0.84\n", opening,
                                  "vgg (lr=0.01, bs=32)\nFold 1: auc=0.7\nFold 2: auc=0.75\n")),
                    testing::ElementsAre("resnet/auc: 0.83 0.84", "vgg/auc: 0.7 0.75"));
    }
}

TEST(Logs, ScriptsMayNameTheirModelsAndScoresInDifferentWays) {
    std::vector<std::string> scripts{"=== SVM ===\n" + threeFolds("Fold #: val AUC = 0.5#, test AUC = 0.8#\n"),
                                     "Model: MLP (12,481 parameters)\n" + threeFolds("Fold # test_auc=0.6#\n"),
                                     "Training XGBoost\n" +
                                         threeFolds("--- Fold #/3 ---\nBest iteration: 10#\nFold # AUC: 0.7#\n")};
    std::ranges::sort(scripts);
    for (bool isNewOrder = true; isNewOrder; isNewOrder = std::ranges::next_permutation(scripts).found) {
        std::vector<std::string> series = outcomeOf(join(scripts, "\n"));
        std::ranges::transform(series, series.begin(), [](const std::string& text) { return lowerCase(text); });
        EXPECT_THAT(series, testing::UnorderedElementsAre("svm/auc: 0.81 0.82 0.83", "xgboost/auc: 0.71 0.72 0.73",
                                                          "mlp (12,481 parameters)/auc: 0.61 0.62 0.63"))
            << join(scripts, "\n");
    }
}

TEST(Logs, FoldsWithoutNumbersAreNotLostBesideNumberedOnes) {
    const std::string log = "Training ResNet\n" + threeFolds("Fold #: accuracy=0.8#\n") + "Training RandomForest\n" +
                            threeFolds("[CV] END ...... accuracy: (test=0.7#) total time=   0.4s\n");
    EXPECT_THAT(outcomeOf(log), ElementsAre("unexplained_numbers"));
}

TEST(Logs, CountsGiveTheDigitsThatTheirPercentageLacks) {
    // 8123/10000 and 8279/10000 by hand. PyTorch's tutorial rounds, and "%d" cuts. The last counts are of something
    // else.
    EXPECT_THAT(outcomeOf("Fold 1: Accuracy: 8123/10000 (81%)\nFold 2: Accuracy: 8279/10000 (82%)\n"
                          "Fold 3: Accuracy: 1/3 (80%)\n"),
                ElementsAre("/Accuracy: 0.8123 0.8279 0.8"));
}

/// Three folds of Keras, of which the second lacks its last epoch and has `ending` in its place.
std::string logWithShortFold(std::string_view ending) {
    return replaceAll(
        threeFolds("Fold #\nEpoch 1/3 - loss: 0.9 - val_acc: 0.6#\nEpoch 2/3 - loss: 0.5 - val_acc: 0.7#\n"
                   "Epoch 3/3 - loss: 0.3 - val_acc: 0.8#\n"),
        "Epoch 3/3 - loss: 0.3 - val_acc: 0.82\n", ending);
}

TEST(TrainingLogs, AFoldThatEndsInAnErrorHasFailed) {
    for (const char* ending :
         {"Traceback (most recent call last):\nRuntimeError: CUDA out of memory\n", "Fold 2 failed, skipping\n",
          "Killed\n", "RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB\n",
          "slurmstepd: error: *** JOB 41 ON gpu CANCELLED DUE TO TIME LIMIT ***\n"}) {
        const ImportedStudy read = orRefuse(tryToRead(logWithShortFold(ending), {.epoch = EpochChoice::Last}));
        EXPECT_THAT(seriesOf(read.study), ElementsAre("/acc: 0.81  0.83")) << ending;
        EXPECT_EQ(read.questions.at(0).code, "training_crashed");
    }
}

TEST(TrainingLogs, TheOnlyShortFoldIsAskedAboutUnlessItStoppedEarly) {
    EXPECT_THAT(outcomeOf(logWithShortFold(""), {.epoch = EpochChoice::Last}), ElementsAre("training_cut_short"));
    EXPECT_THAT(outcomeOf(logWithShortFold("Early stopping\n"), {.epoch = EpochChoice::Last}),
                ElementsAre("/acc: 0.81 0.72 0.83"));
}

TEST(TrainingLogs, MessagesAndTracebacksNameNoModel) {
    for (const char* message :
         {"Restoring model weights from the end of the best epoch: 5.\n", "Saving model...\n", "Best model saved\n"}) {
        EXPECT_THAT(outcomeOf(threeFolds(cat("Fold #\n", message, "Test accuracy: 0.8#\n"))),
                    ElementsAre("/accuracy: 0.81 0.82 0.83"))
            << message;
    }
    const std::string crash =
        "Traceback (most recent call last):\n  File \"a.py\", line 8\n    model.fit(x)\nKeyError: 'x'\n";
    EXPECT_THAT(outcomeOf(cat("Fold 1\nauc: 0.81\nFold 2\n", crash, "Fold 3\nauc: 0.83\n")),
                ElementsAre("/auc: 0.81  0.83"));
}

TEST(TrainingLogs, AFoldThatBreaksOffWhereTheOthersStopEarlyHasFailed) {
    const std::string stopped =
        threeFolds("Fold #\nEpoch 1 val_auc=0.6\nEpoch 2 val_auc=0.7\nEpoch 3 val_auc=0.8#\nEarly stopping\n");
    const ImportedStudy read = orRefuse(
        tryToRead(stopped + "Fold 4\nEpoch 1 val_auc=0.6\nEpoch 2 val_auc=0.7\n", {.epoch = EpochChoice::Last}));
    EXPECT_THAT(seriesOf(read.study), ElementsAre("/auc: 0.81 0.82 0.83 "));
    EXPECT_EQ(read.questions.at(0).code, "training_crashed");
}

TEST(Logs, AFailedFoldDoesNotMakeTablesOfTheOthers) {
    const std::string box =
        "┏━━━━━━━━━━━━━┳━━━━━━━━━━━━━━┓\n┃ Test metric ┃ DataLoader 0 ┃\n┡━━━━━━━━━━━━━╇━━━━━━━━━━━━━━┩\n"
        "│  test_acc   │     0.8#     │\n│  test_loss  │     0.4#     │\n└─────────────┴──────────────┘\n";
    EXPECT_THAT(outcomeOf("Fold 0\nKilled\n" + threeFolds("Fold #\n" + box)),
                ElementsAre("/acc:  0.81 0.82 0.83", "/loss:  0.41 0.42 0.43"));
}

TEST(Logs, FoldsThatWereNotReachedStayInTheDesign) {
    EXPECT_THAT(guessIn(threeFolds("Fold #/5\nauc: 0.8#\n")), ElementsAre("/auc: 0.81 0.82 0.83  "));
}

TEST(Logs, TheFoldInWhichALogEndsHasFailed) {
    for (const char* ending : {"Fold 4\n", "Fold 4\nKilled\n", "Fold 4\nEpoch 1 loss=0.5\nEpoch 2 loss=0.4\n"}) {
        EXPECT_THAT(guessIn(threeFolds("Fold #\nauc: 0.8#\n") + ending), ElementsAre("/auc: 0.81 0.82 0.83 "))
            << ending;
    }
}

TEST(TrainingLogs, AFoldWithoutAnEpochHasFailed) {
    const std::string epochs = "Epoch 1 val_auc=0.7\nEpoch 2 val_auc=0.8";
    const std::string log = cat("Fold 1\n", epochs, "1\nFold 2\nKilled\nFold 3\n", epochs, "3\nFold 4\n");
    EXPECT_THAT(seriesOf(orRefuse(tryToRead(log, {.epoch = EpochChoice::Last})).study),
                ElementsAre("/auc: 0.81  0.83 "));
}

TEST(TrainingLogs, ALineOfABatchGivesNoScore) {
    const std::string log = threeFolds("Fold #\nTrain Epoch: 1 [80/100 (80%)] Loss: 0.9\nTest loss: 0.7#\n"
                                       "Train Epoch: 2 [80/100 (80%)] Loss: 0.5\nTest loss: 0.6#\n");
    const Study study = orRefuse(tryToRead(log, {.epoch = EpochChoice::Last})).study;
    EXPECT_THAT(seriesOf(study), ElementsAre("/loss: 0.61 0.62 0.63"));
    EXPECT_THAT(columnOf(study, Field::Train), ElementsAre("", "", ""));
}

TEST(TrainingLogs, TheLossOfAnEpochIsOfTheTrainingRows) {
    const std::string history = "fold,epoch,loss,val_auc\n1,1,0.9,0.7\n1,2,0.5,0.81\n2,1,0.8,0.7\n2,2,0.4,0.82\n";
    EXPECT_THAT(seriesOf(orRefuse(tryToRead(history, {.epoch = EpochChoice::Last})).study),
                ElementsAre("/auc: 0.81 0.82"));
}

TEST(Logs, AModelWithOnlyProgressBringsAQuestion) {
    const std::string scored = "Model: SVM\n" + threeFolds("Fold #: accuracy = 0.81#\n");
    for (const std::string& unscored :
         {threeFolds("Fold #\nEpoch 1/2 - val_accuracy: 0.86#\nEpoch 2/2 - val_accuracy: 0.87#\n"),
          threeFolds("Early stopping, best iteration is:\n[73]\tvalid_0's auc: 0.87#\n"),
          std::string("{'fit_time': array([0.31, 0.29, 0.3]), 'test_score': array([0.871, 0.872, 0.873])}\n")}) {
        for (const std::string& log : {cat(scored, "Model: CNN\n", unscored), cat("Model: CNN\n", unscored, scored)}) {
            EXPECT_FALSE(orRefuse(tryToRead(log)).questions.empty()) << log;
        }
    }
}

TEST(Logs, ALabelOfAModelEndsAtTheNextScriptsLabel) {
    EXPECT_THAT(outcomeOf(cat("Classifier: SVM\n", threeFolds("Fold #: auc=0.8#\n"), "arch = densenet\n",
                              threeFolds("Fold #: auc=0.7#\n"))),
                testing::ElementsAre("SVM/auc: 0.81 0.82 0.83", "densenet/auc: 0.71 0.72 0.73"));
}

TEST(Logs, ALearnersNameIsNoPartOfTheMetric) {
    EXPECT_THAT(outcomeOf(threeFolds("Fold #\nLogReg auc: 0.8#\nk-NN auc: 0.7#\n")),
                testing::ElementsAre("LogReg/auc: 0.81 0.82 0.83", "k-NN/auc: 0.71 0.72 0.73"));
}

TEST(Logs, AModelWhoseScoresWouldAllBeLeftOutBringsAQuestion) {
    const std::string table = "model,fold,test_auc,auc\nsvm,1,0.81,\nsvm,2,0.82,\nrf,1,,0.71\nrf,2,,0.72\n";
    EXPECT_THAT(outcomeOf(table), ElementsAre("scores_too"));
}

TEST(Logs, NoBreakSpacesAreSpaces) {
    const std::string log =
        "Model: Random Forest\nFold 1 | auc=0.83\nFold 2 | auc=0.84\nModel: SVM\nFold 1 | auc=0.7\nFold 2 | auc=0.75\n";
    EXPECT_EQ(studyFrom(replaceAll(log, " ", "\u00A0")).models, studyFrom(log).models);
}

} // namespace
} // namespace ncv::test
