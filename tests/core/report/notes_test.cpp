#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/prose/notes.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

std::string noteIn(const Study& study, std::string_view code) {
    const Analysis analysis = analyse(study);
    const std::vector<Diagnostic> notes = studyNotes(viewsOf(study, analysis));
    const auto found = std::ranges::find(notes, code, &Diagnostic::code);
    return found == notes.end() ? "" : found->message();
}

Study withNonNested(double score) {
    Study study = studyOfScores({{0.5, 0.7}});
    study.models[0].series[0].nonNested = score;
    return study;
}

Study withNormalInterval(Study study) {
    study.settings.headline = IntervalKind::Normal;
    return study;
}

Study manyFolds(std::size_t count) {
    std::vector<double> scores(count, 0.5);
    scores[0] = scores[1] = 0.6;
    return studyOfScores({scores});
}

struct Case {
    std::string code;
    Study with;
    std::string says;
    Study without;
};

std::vector<Case> oneModelCases() {
    const Study plain = studyFrom("fold,size,auc\n1,100,0.70\n2,101,0.72\n3,100,0.71\n4,100,0.69\n5,100,0.73");
    const Study gaps = studyFrom(workedExampleCsv);
    return {
        {"optimism_gap", gaps, "0.0358 better", plain},
        {"optimism_gap", studyFrom("inner,outer\n0.5,0.6\n0.6,0.7"), "negative tuning-optimism gap is ordinary", plain},
        {"train_gap", gaps, "0.0608 better", plain},
        {"partial_gap", studyFrom("inner,outer\n0.5,0.6\n,0.7"), "only 1 has an inner best score", gaps},
        {"non_nested_gap", withNonNested(0.65), "0.0500 better", plain},
        {"non_nested_gap", withNonNested(0.55), "0.0500 worse", plain},
        {"normal_interval_narrow", withNormalInterval(plain), "takes the 5 folds for independent", plain},
        {"interval_out_of_bounds", withNormalInterval(studyOfScores({{1, 0.9, 1}})), "would pass 1", plain},
        {"same_splits", *withDesign(studyOfScores({{0.5, 0.7, 0.6, 0.5, 0.7, 0.6}}), 3, 2), "look like seeds",
         *withDesign(studyOfScores({{0.5, 0.7, 0.6, 0.7, 0.55, 0.6}}), 3, 2)},
        {"scores_out_of_bounds", studyOfScores({{85, 86}}), "percentages", plain},
        {"scores_out_of_bounds", studyOfScores({{-0.3, -0.4}}), "negated loss", studyOfScores({{-0.3, -0.4}}, "R2")},
        {"negated_loss", studyOfScores({{-3, -4}}, "MSE"), "sign turned back", studyOfScores({{3, 4}}, "MSE")},
        {"direction_assumed", studyOfScores({{3, 4}}, "cost"), "higher is taken", plain},
        {"failed_folds", studyFrom("fold,auc\n1,0.5\n2,\n3,0.6"), "2 of 3 folds", plain},
        {"unequal_sizes", studyFrom("size,auc\n10,0.5\n90,0.6"), "from 10 to 90", plain},
        {"no_spread", studyOfScores({{0.5, 0.5}}), "no width", plain},
        {"far_fold", studyOfScores({{0.70, 0.72, 0.71, 0.69, 0.2}}), "Fold 5", plain},
        {"r2_small_folds", studyFrom("size,r2\n29,0.5\n30,0.6"), "at most 30 rows",
         studyFrom("size,r2\n30,0.5\n30,0.6")},
        {"r2_small_folds", studyFrom("size,r2\n6,0.5\n6,0.6"), "biased low", studyFrom("size,rmse\n6,0.5\n6,0.6")},
        {"no_better_than_baseline", studyOfScores({{0.45, 0.52, 0.48}}, "AUC"), "no better than chance", plain},
        {"no_better_than_baseline", studyOfScores({{0.45, 0.7, 0.55}}, "AUC"), "not shown to do better than chance",
         studyOfScores({{0.45, 0.7, 0.55}}, "accuracy")},
        {"no_better_than_baseline", studyOfScores({{-0.2, 0.1, -0.1}}, "R2"), "always predicting the mean",
         studyOfScores({{0.5, 0.51, 0.52}}, "R2")},
        {"one_row_folds", studyFrom("size,auc\n1,1\n1,0"), "no meaning", studyFrom("size,accuracy\n1,1\n1,0")},
        {"maybe_repeats", manyFolds(21), "21 folds", manyFolds(19)},
        {"maybe_repeats", manyFolds(50), "50 folds", *withDesign(manyFolds(50), 25, 2)},
        {"inner_equals_outer", studyFrom("inner,outer\n0.5,0.5\n0.6,0.6"), "same column", gaps},
        {"settings_differ", gaps, "4 different", studyFrom("auc,params\n0.5,C=1\n0.6,C=1.0")},
        {"data_size", studyFrom("size,auc\n99,0.5\n100,0.6"), "Repeats would steady it",
         studyFrom("size,auc\n100,0.5\n100,0.6")},
        {"data_size", studyFrom("size,auc\n50000,0.5\n50001,0.6"), "single hold-out",
         studyFrom("size,auc\n50000,0.5\n50000,0.6")},
    };
}

std::vector<Case> comparisonCases() {
    const auto two = [](std::string_view rowsOfB) {
        return acceptedFrom(cat("model,fold,size,auc\na,1,9,0.5\na,2,9,0.6\na,3,9,0.8\n", rowsOfB));
    };
    const Study plain = two("b,1,9,0.6\nb,2,9,0.5\nb,3,9,0.7");
    return {
        {"paired_sizes_differ", two("b,1,8,0.6\nb,2,9,0.5\nb,3,9,0.7"), "same splits", plain},
        {"pairs_dropped", two("b,1,9,\nb,2,9,0.5\nb,3,9,0.9"), "the 2 folds that both", plain},
        {"labels_aligned", two("b,0,9,0.6\nb,1,9,0.5\nb,2,9,0.7"), "b count from 0", plain},
        {"different_folds", two("b,7,9,0.6\nb,8,9,0.5"), "the other lacks", plain},
        {"too_few_pairs", two("b,1,9,0.6\nb,2,9,\nb,3,9,"), "fewer than two", plain},
        {"constant_difference", two("b,1,9,0.4\nb,2,9,0.5\nb,3,9,0.7"), "0.100 in every fold", plain},
        {"close_call_with_repeats", *withDesign(studyOfScores({{0.55, 0.56, 0.57, 0.59}, {0.5, 0.5, 0.5, 0.5}}), 2, 2),
         "weaker than it looks", studyOfScores({{0.55, 0.56, 0.57, 0.59}, {0.5, 0.5, 0.5, 0.5}})},
        {"plain_test_too_eager", two("b,1,9,0.43\nb,2,9,0.5\nb,3,9,0.67"), "would claim a difference", plain},
    };
}

TEST(Notes, EachAppearsWhenItAppliesAndNotOtherwise) {
    for (const auto& cases : {oneModelCases(), comparisonCases()}) {
        for (const Case& note : cases) {
            EXPECT_THAT(noteIn(note.with, note.code), HasSubstr(note.says)) << note.code;
            EXPECT_EQ(noteIn(note.without, note.code), "") << note.code;
        }
    }
}

TEST(Notes, PerfectScoresAreNotTakenForCopies) {
    for (const Study& perfect :
         {studyFrom("inner,outer\n1,1\n1,1", "accuracy"), studyFrom("inner,outer\n100,100\n100,100", "accuracy"),
          studyFrom("inner,outer\n0,0\n0,0", "error rate")}) {
        EXPECT_THAT(noteIn(perfect, "no_spread"), HasSubstr("are perfect"));
        EXPECT_THAT(noteIn(perfect, "no_spread"), Not(HasSubstr("copied")));
        EXPECT_EQ(noteIn(perfect, "inner_equals_outer"), "");
    }
}

TEST(Notes, EqualScoresSuggestACopyOnlyOnLargeFolds) {
    EXPECT_THAT(noteIn(studyFrom("size,accuracy\n100,0.75\n100,0.75"), "no_spread"), HasSubstr("copied"));
    EXPECT_THAT(noteIn(studyFrom("size,accuracy\n12,0.75\n12,0.75"), "no_spread"), Not(HasSubstr("copied")));
}

TEST(Notes, AModelThatPredictsOneClassIsNotTakenForACopy) {
    const Study study = studyFrom("inner,outer\n0,0\n0,0", "F1");
    EXPECT_THAT(noteIn(study, "no_spread"), HasSubstr("always predicts one class."));
    EXPECT_EQ(noteIn(study, "inner_equals_outer"), "");
}

std::string farFoldNote(const std::vector<double>& scores, const std::string& metric) {
    return noteIn(studyOfScores({scores}, metric), "far_fold");
}

TEST(Notes, AnImpossibleMeanAmongDataSetsIsNamed) {
    const auto notesOn = [](std::string_view rows) {
        const Study study = acceptedFrom(cat("dataset,svm,rf\n", rows), "accuracy");
        std::string all;
        for (const Diagnostic& note : notesAcross(study, analyse(study))) {
            all += note.message();
        }
        return all;
    };
    EXPECT_THAT(notesOn("iris,0.9,0.8\nwine,89.4,0.7\nglass,0.6,0.5"), HasSubstr("89.40 for svm (wine)"));
    EXPECT_THAT(notesOn("iris,90.1,80.2\nwine,89.4,70.3\nglass,60.5,50.6"), testing::Not(HasSubstr("Not a possible")));
}

// svm leads on 15 data sets, ties on one and trails on four, so the mean ranks are 1.225 and 1.775.
TEST(Notes, MeanRanksThatEndInFiveRoundUp) {
    std::string table = "dataset,svm,rf";
    for (int row = 0; row < 20; ++row) {
        table += cat("\nset", row, ",0.5,", std::clamp(row - 10, 4, 6), "e-1");
    }
    const Study study = studyFrom(table, "accuracy");
    const Analysis analysis = analyse(study);
    const AcrossView view = acrossViewsOf(study, analysis).front();
    EXPECT_EQ(view.meanRankText(0), "1.23");
    EXPECT_EQ(view.meanRankText(1), "1.78");
}

TEST(Notes, AWrongFoldIsFar) {
    EXPECT_THAT(farFoldNote({0.842, 0.857, 0.0851, 0.839, 0.864}, "AUC"), HasSubstr("Fold 3"));
    EXPECT_THAT(farFoldNote({0.842, 0.857, 8.51, 0.839, 0.864}, "AUC"), HasSubstr("Fold 3"));
    EXPECT_THAT(farFoldNote({84.2, 85.7, 50.3, 83.9, 86.4}, "accuracy"), HasSubstr("Fold 3"));
    EXPECT_THAT(farFoldNote({1, 0.99, 0.5, 1, 0.98}, "AUC"), HasSubstr("Fold 3"));
    EXPECT_THAT(farFoldNote({4.1, 3.9, 42, 4.3, 3.8}, "RMSE"), HasSubstr("Fold 3"));
    EXPECT_THAT(farFoldNote({4.1, 3.9, 0, 4.2, 4.0}, "RMSE"), HasSubstr("Fold 3"));
    EXPECT_THAT(farFoldNote({-4.1, -3.9, -42, -4.3, -3.8}, ""), HasSubstr("Fold 3"));
}

// Grubbs's test alone finds an outlier in each of these.
TEST(Notes, CoarseOrSkewedScoresAreNotFar) {
    EXPECT_EQ(farFoldNote({1, 1, 1, 1, 1, 1, 1, 1, 0.9, 0.65}, "accuracy"), "");
    EXPECT_EQ(farFoldNote({1, 0.9999, 1, 0.9998, 0.99}, "AUC"), "");
    EXPECT_EQ(farFoldNote({0.5, 1, 2, 1.5, 0.8, 3, 1.2, 0.6, 2.2, 9}, "MSE"), "");
    EXPECT_EQ(farFoldNote({0.5, 0.3, -0.4, 0.1, 0.6, 0.2, 0.4, -0.1, 0.3, -3}, "R2"), "");
}

TEST(Notes, AZeroAmongCoarseScoresOfARareClassIsOrdinary) {
    EXPECT_EQ(noteIn(studyOfScores({{0.4, 0, 0.4, 0.67, 0}}, "F1"), "zero_scores"), "");
    EXPECT_EQ(noteIn(studyOfScores({{0.5, 0, 0.5, 0.5, 0}}, "recall"), "zero_scores"), "");
    EXPECT_THAT(noteIn(studyOfScores({{0.84, 0, 0.81, 0.86, 0.8}}, "F1"), "zero_scores"), HasSubstr("fold 2"));
}

} // namespace
} // namespace ncv::test
