#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/pointing/pattern_reader.h"
#include "core/import/pointing/pointing.h"
#include "core/import/read_options.h"
#include "core/study/file/study_file.h"
#include "tests/core/import/outcomes.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

using Patterns = std::vector<std::string>;

constexpr std::string_view twoRuns =
    "== run resnet18 ==\n  epoch 20  loss 0.3021\nsplit 1 finished | holdout dice 0.8297 | hd95 6.69 | 454s\n"
    "  epoch 20  loss 0.3138\nsplit 2 finished | holdout dice 0.8412 | hd95 6.31 | 412s\n"
    "== run conv next ==\nsplit 1 finished | holdout dice 0.8534 | hd95 5.67 | 736s\n"
    "split 2 finished | holdout dice 0.8619 | hd95 5.44 | 314s\n";

/// The patterns after a click on the first place where the text has that part.
Patterns clicked(std::string_view text, std::string_view part, const Patterns& before = {}) {
    return withPointed(text, valueAt(text, text.find(part), before), before);
}

TEST(Pointing, OneClickProposesThePatternWithItsFoldAndMetric) {
    const Patterns score = clicked(twoRuns, "8412");
    EXPECT_THAT(score, ElementsAre("split {fold} finished | holdout dice {outer:dice} {}"));

    const Patterns both = clicked(twoRuns, "net18", score);
    EXPECT_THAT(both, ElementsAre(score.front(), "== run {model} =="));
    EXPECT_THAT(outcomeOf(twoRuns, {.patterns = both}),
                ElementsAre("resnet18/dice: 0.8297 0.8412", "conv next/dice: 0.8534 0.8619"));
}

TEST(Pointing, SeveralScoresUnderAFoldsHeadingAreItsEpochs) {
    const std::string text = "-- Fold 1 --\nq 0.61\nq 0.81\n-- Fold 2 --\nq 0.62\nq 0.82\n";
    EXPECT_THAT(outcomeOf(text, {.patterns = clicked(text, "0.61")}), ElementsAre("only_progress"));
    EXPECT_THAT(outcomeOf(text, {.epoch = EpochChoice::Last, .patterns = clicked(text, "0.61")}),
                ElementsAre("/q: 0.81 0.82"));
}

TEST(Pointing, NamesThatCloseTheirScoresAreAGuess) {
    const std::string text = "q 0.81\nq 0.82\noak is done\nq 0.71\nq 0.72\nelm is done\n";
    const ImportedStudy read = orRefuse(tryToRead(text, {.patterns = clicked(text, "oak", clicked(text, "0.81"))}));
    EXPECT_THAT(seriesOf(read.study), ElementsAre("oak/q: 0.81 0.82", "elm/q: 0.71 0.72"));
    EXPECT_EQ(read.questions.at(0).code, "names_below_scores");
}

TEST(Pointing, ScoresOfOneLineAreNamedByTheirHeaderOrNumbered) {
    const std::string rows = "Totals 0.81 0.61\nTotals 0.82 0.62\n";
    const auto bothOf = [](const std::string& text) {
        return outcomeOf(text, {.patterns = clicked(text, "0.61", clicked(text, "0.81"))});
    };
    EXPECT_THAT(bothOf("Entity precision recall\n" + rows), ElementsAre("/precision: 0.81 0.82", "/recall: 0.61 0.62"));
    EXPECT_THAT(bothOf(rows), ElementsAre(testing::EndsWith(": 0.81 0.82"), testing::EndsWith(": 0.61 0.62")));
}

TEST(Pointing, ASecondClickOnALineExtendsItsPatternAndIgnoringTakesItBack) {
    const Patterns one = clicked(twoRuns, "8412");
    const Patterns two = clicked(twoRuns, "6.69", one);
    EXPECT_THAT(two, ElementsAre("split {fold} finished | holdout dice {outer:dice} | hd95 {outer:hd95} {}"));

    PointedValue value = valueAt(twoRuns, twoRuns.find("5.44"), two);
    value.slot = {Role::Ignore};
    EXPECT_EQ(withPointed(twoRuns, value, two), one);
}

TEST(Pointing, TakesNoLineThatOnlyEndsOrStartsAlike) {
    for (const std::string_view text :
         {"val acc 0.5\nacc 0.81\nval acc 0.6\nacc 0.82\n", "acc 0.5 so far\nacc 0.81\nacc 0.6 so far\nacc 0.82\n"}) {
        EXPECT_THAT(outcomeOf(text, {.patterns = clicked(text, "0.81")}), ElementsAre("/acc: 0.81 0.82")) << text;
    }
}

// The first model fails in round 1, and the last round is on another day and machine.
TEST(Pointing, TakesTheFoldFromAHeadingAndNoDateOrHostFromTheLine) {
    const std::string text =
        "== round 0 ==\nDec 31 23:03:59 gpu2 <Tiny UNet> unseen q 0.75\nDec 31 23:06:59 gpu2 <Swin> unseen q 0.84\n"
        "== round 1 ==\nDec 31 23:09:59 gpu2 <Tiny UNet> out of memory\nDec 31 23:12:59 gpu2 <Swin> unseen q 0.83\n"
        "== round 2 ==\nJan 01 00:15:59 gpu5 <Tiny UNet> unseen q 0.76\nJan 01 00:18:59 gpu5 <Swin> unseen q 0.85\n";
    const Patterns patterns = clicked(text, "Tiny", clicked(text, "0.75"));
    EXPECT_THAT(patterns, testing::UnorderedElementsAre("<{model}> unseen q {outer:q}", "== round {fold} =="));
    const Study study = orRefuse(tryToRead(text, {.patterns = patterns})).study;
    EXPECT_EQ(study.models.at(0).name, "Tiny UNet");
    EXPECT_THAT(seriesOf(study), ElementsAre("Tiny UNet/q: 0.75  0.76", "Swin/q: 0.84 0.83 0.85"));
}

TEST(Pointing, AFoldInAHeadingReplacesTheEpochAndTheBestOfAFallingScoreIsItsLowest) {
    const std::string text = "turn 1\nsweep#1 miss 4.9\nsweep#2 miss 4.1\nsweep#3 miss 4.3\nturn 2\nsweep#1 miss "
                             "4.8\nsweep#2 miss 4.5\nsweep#3 miss 4.2\n";
    const Patterns patterns = clicked(text, "4.3", clicked(text, "1\n", clicked(text, "4.1")));
    const ImportedStudy read = orRefuse(tryToRead(text, {.epoch = EpochChoice::Best, .patterns = patterns}));
    EXPECT_THAT(seriesOf(read.study), ElementsAre("/miss: 4.1 4.2"));
    EXPECT_EQ(read.questions.at(0).code, "best_epoch");
}

TEST(Patterns, AFoldWithAHeadingButNoScoreHasFailed) {
    const ImportedStudy read = orRefuse(
        tryToRead("turn 1\nq 0.5\nturn 2\nturn 3\nq 0.6\nturn 4\n", {.patterns = {"turn {fold}", "q {outer:q}"}}));
    EXPECT_THAT(seriesOf(read.study), ElementsAre("/q: 0.5  0.6 "));
    EXPECT_EQ(read.questions.at(0).code, "fold_without_score");
}

TEST(Patterns, AFoldThatEndsAfterOneEpochIsAskedAbout) {
    const std::string text = "turn 1\nq 0.5\nq 0.7\nq 0.8\nturn 2\nq 0.4\nturn 3\nq 0.5\nq 0.6\nq 0.9\n";
    const ImportedStudy read =
        orRefuse(tryToRead(text, {.epoch = EpochChoice::Last, .patterns = {"turn {fold}", "q {outer}"}}));
    EXPECT_EQ(read.questions.at(0).code, "training_cut_short");
}

TEST(Pointing, AStrayClickOrASecondCountChangesNoModelOrFold) {
    const std::string text =
        ">> cooking oak (lr 0.1, wd 0.2)\nslice 1 of 162 rows\nwrapped up, rate came to 0.81\nslice 2 of 162 rows\n"
        "wrapped up, rate came to 0.82\n>> cooking elm (lr 0.3)\nslice 1 of 162 rows\nwrapped up, rate came to 0.71\n"
        "slice 2 of 162 rows\nwrapped up, rate came to 0.72\n";
    const Patterns patterns = clicked(text, "162", clicked(text, "up,", clicked(text, "oak", clicked(text, "0.81"))));
    EXPECT_THAT(outcomeOf(text, {.patterns = patterns}), ElementsAre("oak/rate: 0.81 0.82", "elm/rate: 0.71 0.72"));
}

TEST(Pointing, TakesAWholeListEvenIfItWraps) {
    const std::string text = "warm-up [0.1, 0.2]\nfirst got [0.71 0.72\n 0.73] ok\n";
    EXPECT_THAT(outcomeOf(text, {.patterns = clicked(text, "0.72")}), ElementsAre(HasSubstr(": 0.71 0.72 0.73")));
}

TEST(Pointing, AtATreeGoesByItsLeaves) {
    const std::string json =
        R"({"runs": {"tree": {"q": [0.81, 0.82], "t": [0.5, 0.6]}, "net": {"q": [0.71, 0.72], "t": [0.4, 0.3]}}})";
    const std::string leaves = textForPatterns(json, {});
    const Patterns patterns = clicked(leaves, "tree", clicked(leaves, "0.82"));
    EXPECT_THAT(patterns, ElementsAre("runs.{model}.q[{fold}] = {outer}"));
    EXPECT_THAT(outcomeOf(json, {.patterns = patterns}), ElementsAre("tree/: 0.81 0.82", "net/: 0.71 0.72"));
}

TEST(Patterns, TakeNumbersAsTheTextWritesThem) {
    const ReadOptions options{.patterns = {"q={outer}"}};
    EXPECT_THAT(outcomeOf("q=0,81\nq=0,82\n", options), ElementsAre("/: 0.81 0.82"));
    EXPECT_THAT(outcomeOf("q= 81.5 %\nq=nan\nq=82.5%\n", options), ElementsAre("/: 0.815  0.825"));
    EXPECT_THAT(outcomeOf("q=-1.5e-3, n=4\nq=1,204.5\n", options), ElementsAre("/: -0.0015 1204.5"));
    EXPECT_THAT(outcomeOf("{q: 0.81}\n{q: 0.82}\n", {.patterns = {"{{q: {outer}}}"}}), ElementsAre("/: 0.81 0.82"));
}

TEST(Patterns, FoldsOfTwoRunsAreNoEpochs) {
    EXPECT_THAT(outcomeOf(twoRuns, {.epoch = EpochChoice::Last, .patterns = clicked(twoRuns, "8412")}),
                ElementsAre("repeated_fold"));
}

TEST(Patterns, ThatCannotServeAreRefusedAndQuoted) {
    for (const std::string pattern : {"dice {outer", "dice {truth}", "no slot", "{size*}", "jaccard {outer}"}) {
        EXPECT_THAT(refusalOf(twoRuns, {.patterns = {pattern}}), HasSubstr(cat("\"", pattern, "\"")));
    }
    EXPECT_THAT(refusalOf(twoRuns, {.patterns = {"run {model} =="}}), HasSubstr("{outer}"));
}

TEST(Patterns, AreKeptInTheStudyWithTheOtherAnswers) {
    const Study study = orRefuse(tryToRead(twoRuns, {.patterns = {"dice {outer}"}, .lines = LineRange{1, 5}})).study;
    EXPECT_THAT(seriesOf(study), ElementsAre("/: 0.8297 0.8412"));
    EXPECT_THAT(orRefuse(fromStudyFile(toStudyFile(study))).reading.arguments,
                ElementsAre("--pattern", "dice {outer}", "--lines", "1-5"));
}

TEST(Lines, LimitWhatEveryReaderSees) {
    const std::string text = "fold,auc\n1,0.61\n2,0.67\n\nfold,auc\n1,0.71\n2,0.77\n";
    EXPECT_THAT(outcomeOf(text, {.lines = LineRange{5, 99}}), ElementsAre("/auc: 0.71 0.77"));
    EXPECT_THAT(refusalOf(text, {.lines = LineRange{50, 60}}), HasSubstr("no line 50"));
}

} // namespace
} // namespace ncv::test
