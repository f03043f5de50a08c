#include "tests/app/program_fixture.h"

#include <QDir>
#include <QFile>
#include <QIODevice>
#include <QJsonDocument>
#include <QJsonObject>
#include <QString>
#include <QStringList>
#include <gmock/gmock.h>

#include <string>

namespace ncv::test {
namespace {

using Running = Program;

TEST_F(Running, ItsStudyFileGivesTheSameReportAndItsCommandTheSameRun) {
    const QString direct =
        "ncv run $FIXTURES/cases/engine/visits.csv --target target --group patient --model ridge,baseline --seed 3";
    const std::string report = run(direct).out;
    EXPECT_THAT(report, HasSubstr("grouped by patient"));
    EXPECT_EQ(run(direct + " -o study.ncv && ncv report study.ncv").out, report);
    EXPECT_EQ(
        run("cp $FIXTURES/cases/engine/visits.csv . && eval $(ncv report study.ncv | sed -n 's/^Command *//p')").out,
        report);
}

TEST_F(Running, TheCommandRepeatsEveryOptionInTheDatasFolder) {
    const Outcome first =
        run("mkdir 'my data' && cp $FIXTURES/clinic.xlsx 'my data' && cd 'my data' && "
            "ncv run clinic.xlsx --target Outcome --drop-missing --model logistic_l1,svm,xgboost --param "
            "xgboost.n_estimators=5,10 --param svm.C=1 "
            "--select 1,2 --class-weight balanced --also f1 --tune mcc --permutations 2 --seed 4 --level 0.9 "
            "--threshold 0.3 -o "
            "../study.ncv && ncv report ../study.ncv");
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_EQ(run("cd 'my data' && eval $(ncv report ../study.ncv | sed -n 's/^Command *//p')").out, first.out);
}

TEST_F(Running, TheCommandRunsAsItIsCopiedFromThePdf) {
    const Outcome first =
        run("data=\"it's a file with a name so long that it cannot fit on one line of the page, however wide the "
            "column.csv\" && cp $FIXTURES/cases/engine/visits.csv \"$data\" && "
            "ncv run \"$data\" --target target --group patient --model ridge,lasso -o study.ncv && "
            "ncv report study.ncv --sections run --no-appendix -o run.pdf && ncv report study.ncv");
    ASSERT_EQ(first.status, 0) << first.err;
    const Outcome again = run("eval \"$(pdftotext -raw run.pdf - | sed -n 's/^Command *//; /^ncv run/,/[^\\\\]$/p')\"");
    EXPECT_EQ(again.out, first.out) << again.err;
}

// A quick run has no progress to show, so this only sees the line being cleared.
TEST_F(Running, AQuickRunTouchesTheProgressLineOnlyOnATerminal) {
    const QString command =
        "'" NCV_PROGRAM "' run $FIXTURES/cases/engine/visits.csv --target target --group patient -o a.txt";
    EXPECT_THAT(run("script -qec \"" + command + "\" /dev/null").out, HasSubstr("\r\033[K"));
    EXPECT_EQ(run(command).err, "");
}

TEST_F(Running, AHeavyPenaltyThatSuitsTheAucIsSaidToFlattenTheProbabilities) {
    const QString command = "ncv run $FIXTURES/../../resources/examples/breast-cancer.csv --target target --tune "
                            "roc_auc --format json --grid ";
    EXPECT_THAT(run(command + "0.00001").out, HasSubstr("flat_probabilities"));
    EXPECT_THAT(run(command + "1").out, Not(HasSubstr("flat_probabilities")));
}

TEST_F(Running, NoOutputNamesAFolderOrAGroupUnlessAsked) {
    const QString start = "ncv run $FIXTURES/cases/awkward-tables/names-stay-private.csv --target y --group patient ";
    for (const QString end : {"--appendix -o a.pdf && pdftotext a.pdf - && pdfdetach -saveall a.pdf && cat folds.csv",
                              "--format json", "--format csv --table predictions"}) {
        const Outcome done = run(start + end);
        ASSERT_EQ(done.status, 0) << done.err;
        EXPECT_THAT(done.out, testing::AllOf(Not(HasSubstr("Surname")), Not(HasSubstr("awkward-tables"))));
    }
    EXPECT_THAT(run(start + "--show-groups").out, HasSubstr("Surname"));

    // A study names its table relative to itself.
    const Outcome saved = run("cp $FIXTURES/cases/awkward-tables/names-stay-private.csv a.csv; ncv run $PWD/a.csv "
                              "--target y --group patient --format ncv");
    EXPECT_THAT(saved.out, testing::AllOf(HasSubstr(R"("path": "a.csv")"), Not(HasSubstr("Surname"))));
}

TEST_F(Running, AModelThatTunesNothingIsNotCalledNested) {
    const QString start = "ncv run $FIXTURES/cases/engine/wide.csv --target target --sections methods,run --model ";
    EXPECT_THAT(run(start + "ols").out, testing::AllOf(HasSubstr("estimated by cross-validation with 5 folds"),
                                                       Not(HasSubstr("inner")), Not(HasSubstr("nested"))));
    EXPECT_THAT(run(start + "ridge").out, HasSubstr("nested cross-validation (Varma and Simon 2006)"));
}

// The run would take longer than a test may.
TEST_F(Running, WhatCannotBeDeliveredIsRefusedBeforeAnyFit) {
    run("cp $FIXTURES/cases/engine/wide.csv data.csv");
    const std::vector<std::pair<QString, std::string>> faults{
        {"-o nowhere/r.pdf", "nowhere does not exist"}, {"-o data.csv", "is an input"},
        {"--against lasso", "no model \"lasso\""},      {"--chart-model svm -o a.svg", "no model \"svm\""},
        {"--chart roc -o a.svg", "no chart \"roc\""},   {"--table comparison", "no table \"comparison\""},
        {"--threshold 0.3", "needs probabilities"}};
    for (const auto& [options, message] : faults) {
        EXPECT_THAT(run("ncv run data.csv --target target --model xgboost --repeats 1000 " + options).err,
                    HasSubstr(message));
    }
}

TEST_F(Running, ItsResultsOutliveAFailureToWriteThem) {
    const Outcome failed =
        run("export TMPDIR=$PWD; ncv run $FIXTURES/cases/engine/wide.csv --target target -o /dev/full");
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.err, HasSubstr("ncv report "));
    EXPECT_EQ(run("ncv report run-*.ncv").out, run("ncv run $FIXTURES/cases/engine/wide.csv --target target").out);
}

TEST_F(Running, WithAllThatAReviewerAsksThePdfHasAtMostSixPages) {
    const Outcome done =
        run("cd $FIXTURES/cases/validation; ncv run cohort.csv --target died --model logistic,logistic_l1,baseline "
            "--importance --by sex --validate later.csv --paper a4 --format pdf | pdfinfo - | sed -n 's/^Pages: *//p'");
    EXPECT_THAT(done.out, testing::MatchesRegex("[3-6]\n"));
}

TEST_F(Running, ExportedRisksKeepTheirHorizon) {
    ASSERT_EQ(run("ncv run $FIXTURES/cases/survival/cox-with-tied-times.csv --target days --event died --horizon 200 "
                  "-o a.ncv")
                  .status,
              0);
    const auto brierOf = [&](const QString& command) {
        return run(command + " --format json")
            .json()["predictions"]
            .toObject()
            .value("models")[0]["pooled"]["brier"]["value"]
            .toDouble(-1);
    };
    const double own = brierOf("ncv report a.ncv");
    EXPECT_GT(own, 0);
    EXPECT_NEAR(brierOf("ncv report a.ncv --table predictions -o p.csv; ncv report p.csv"), own, 1e-9);
    EXPECT_EQ(run("ncv predict a.ncv $FIXTURES/cases/survival/later.csv --horizon 1e6").status, 1);
}

TEST_F(Running, ChartsComeAsSvgPngAndPdf) {
    ASSERT_EQ(run("ncv run $FIXTURES/cases/engine/visits.csv --target target --group patient --model ridge,baseline "
                  "-o study.ncv")
                  .status,
              0);
    EXPECT_THAT(run("ncv report study.ncv -o a.svg && cat a.svg").out, HasSubstr(">Estimate and 95% CI<"));
    EXPECT_THAT(run("ncv report study.ncv --chart tuning -o a.pdf && pdftotext a.pdf -").out, HasSubstr("Chosen"));
    // A pHYs chunk of 11811 dots a metre.
    EXPECT_THAT(run("ncv report study.ncv --chart means -o a.png && head -c 100 a.png").out,
                HasSubstr(std::string("pHYs\0\0\x2E\x23", 8)));
    EXPECT_THAT(
        run("ncv report study.ncv --chart pie -o a.png").err,
        HasSubstr("Choose among folds, ranking, means, all-folds, differences, observed, residuals, gaps, non-nested, "
                  "param:alpha and tuning"));
}

TEST_F(Running, NotesGoToStandardErrorWhereTheOutputHasNoRoomForThem) {
    ASSERT_EQ(run("sed '2s/east/East./' $FIXTURES/cases/engine/visits.csv > visits.csv").status, 0);
    EXPECT_THAT(run("ncv run visits.csv --target target --group patient --format csv").err,
                HasSubstr("count as different categories"));
}

TEST_F(Running, ANamedDataSetKeepsItsTuningChart) {
    ASSERT_EQ(run("ncv run $FIXTURES/cases/engine/visits.csv --target target --group patient -o study.ncv").status, 0);
    ASSERT_EQ(run(R"(sed '/"data_sets"/,/]/s/"name": *""/"name":"iris"/' study.ncv > named.ncv)").status, 0);
    ASSERT_EQ(run("grep iris named.ncv").status, 0);
    EXPECT_THAT(run("ncv report named.ncv --chart tuning -o a.svg && cat a.svg").out, HasSubstr("Chosen"));
}

TEST_F(Running, ThePdfCarriesItsTitleAndTheFoldTable) {
    const Outcome done =
        run("ncv report scores.csv --title Kidney --paper letter --sections summary --decimals 2 -o a.pdf && pdfinfo "
            "a.pdf && pdfdetach -saveall a.pdf && cat folds.csv && pdftotext a.pdf -");
    EXPECT_THAT(done.out,
                testing::AllOf(testing::ContainsRegex("Title: +Kidney"), HasSubstr("(letter)"),
                               HasSubstr(",0.882,0.842,"), HasSubstr("0.84 to 0.86"), Not(HasSubstr("Formulas"))));
}

} // namespace
} // namespace ncv::test
