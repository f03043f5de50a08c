#include "tests/app/program_fixture.h"

#include <QRegularExpression>
#include <QString>
#include <gmock/gmock.h>

#include <array>
#include <string>

namespace ncv::test {
namespace {

using Report = Program;

// Bounds from scipy.stats.t.interval.
TEST_F(Report, WritesTheDocumentedJsonFromStandardInput) {
    const Outcome done =
        run("ncv report - --metric roc_auc --interval t --inner-folds 3 --candidates 10 --format json < scores.csv");
    ASSERT_EQ(done.status, 0) << done.err;
    EXPECT_EQ(done.json().value("format"), "ncv-report");
    EXPECT_EQ(done.json().value("interval"), "t");
    EXPECT_NEAR(done.model()["intervals"]["t"][0].toDouble(), 0.8377381349066353, 1e-12);
    EXPECT_EQ(done.model()["fits"]["total"], 155);
    EXPECT_TRUE(done.model()["train_gap"].isNull());
}

TEST_F(Report, StatedRepeatsAreTakenInOrderWhetherLabelsRunOnOrRecur) {
    write("on.csv", "fold,outer\n1,0.1\n2,0.2\n3,0.3\n4,0.5\n");
    write("recur.csv", "fold,outer\n1,0.1\n2,0.2\n1,0.3\n2,0.5\n");
    const Outcome done = run("ncv report recur.csv --outer-folds 2 --repeats 2 --format json");
    EXPECT_EQ(done.model()["repeats"], 2);
    EXPECT_EQ(done.model(), run("ncv report on.csv --outer-folds 2 --repeats 2 --format json").model());
    EXPECT_EQ(run("ncv report recur.csv").status, 1);
}

TEST_F(Report, WritesAPdfWithNoDisplay) {
    const Outcome done = run("ncv report scores.csv --title 'Kidney study' -o out.pdf && pdftotext out.pdf -");
    EXPECT_THAT(done.out, testing::AllOf(HasSubstr("Kidney study"), HasSubstr("0.8506")));
}

TEST_F(Report, ABadCellIsNamedByFileLineColumnAndValue) {
    write("bad.csv", "fold,outer\n1,0.8\n2,0.9x1\n");
    const Outcome done = run("ncv report bad.csv");
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("bad.csv: Line 3, column 2 (outer): \"0.9x1\" is not a number"));
    EXPECT_EQ(done.out, "");
}

TEST_F(Report, AQuestionListsTheFlagsThatAnswerIt) {
    write("marks.csv", "fold\trmse\n1\t1,763\n2\t1,801\n");

    const Outcome asked = run("ncv report marks.csv");

    EXPECT_EQ(asked.status, 1);
    EXPECT_THAT(asked.err, testing::AllOf(HasSubstr("\n  --decimal comma"), HasSubstr("\n  --decimal point")));
    EXPECT_EQ(run("ncv report marks.csv --decimal point --format json").model()["mean"], 1782);
}

TEST_F(Report, EveryQuestionHasFlagsThatSettleIt) {
    const std::array inputs{
        "fold,auc\n1,0.71\n2,0.78\n\nfold 3 0.62\n",  "subject,auc\nAnn,0.8\nBob,0.7\nMax,0.8\n",
        "fold,auc,quux\n1,0.8,0.7\n2,0.9,0.6\n",      "fold,svm,knn,time\n1,0.5,0.7,0.45\n2,0.55,0.65,0.52\n",
        "fold,loss,val_loss\n1,0.2,0.4\n2,0.3,0.5\n", "0.9,0.8\n0.6,0.5\n0.7,0.4\n",
        "fold,auc\n1,0.5\n2,0.6\n1,0.7\n2,0.8\n"};
    for (const char* input : inputs) {
        write("in.txt", input);
        const Outcome asked = run("ncv report in.txt");
        ASSERT_EQ(asked.status, 1) << input;

        auto flags =
            QRegularExpression(R"(\n  (--accept|--(?!pattern)\S+ \S+))").globalMatch(QString::fromStdString(asked.err));
        EXPECT_TRUE(flags.hasNext()) << asked.err;
        while (flags.hasNext()) {
            const QString flag = flags.next().captured(1);
            EXPECT_EQ(run("ncv report in.txt " + flag).status, 0) << input << flag.toStdString();
        }
    }
}

TEST_F(Report, AGuessShowsWhatWouldBeReadAndWaitsForAYes) {
    write("in.txt", "Fold 1: auc=0.81\nFold 2: auc=0.85\nHold-out auc=0.795\n");
    const Outcome asked = run("ncv report in.txt");
    EXPECT_EQ(asked.status, 1);
    EXPECT_EQ(asked.out, "");
    EXPECT_THAT(asked.err, testing::AllOf(HasSubstr("Line 3: 0.795"), HasSubstr("auc: 2 scores, mean 0.83"),
                                          HasSubstr("--accept")));
    EXPECT_THAT(run("ncv report in.txt --accept").out, HasSubstr("guess"));
}

TEST_F(Report, AStatedEncodingIsUsedAndNamed) {
    write("polish.csv", "site,auc\n\xA3\xF3"
                        "d\x9F,0.8\nKrak\xF3w,0.9\n");

    EXPECT_THAT(run("ncv report polish.csv --encoding Windows-1250").out, HasSubstr("Łódź"));
    EXPECT_EQ(run("ncv report polish.csv --format json").json().value("reading")["sources"][0]["encoding"],
              "Windows-1252");
    EXPECT_THAT(run("ncv report polish.csv --encoding UTF-8").err, HasSubstr("polish.csv: Line 2"));
    EXPECT_EQ(run("ncv report polish.csv --encoding Klingon").status, 2);
}

TEST_F(Report, WhatWasLeftOutIsInTheReportOfASavedStudy) {
    write("timed.csv", "fold,auc,fit_time\n1,0.7,3.5\n2,0.9,3.6\n");

    EXPECT_THAT(run("ncv report timed.csv -o s.ncv && ncv report s.ncv").out, HasSubstr("\"fit_time\" (a duration)"));
}

TEST_F(Report, WrongUsageExitsWithTwo) {
    for (const char* arguments :
         {"", "scores.csv --level 95", "scores.csv --level nan", "scores.csv --format odt", "scores.csv -o x.odt",
          "scores.csv --column outer", "scores.csv --z 2 --level 0.9", "scores.csv --nonsense"}) {
        EXPECT_EQ(run(QString("ncv report ") + arguments).status, 2) << arguments;
    }
}

TEST_F(Report, AFailedWriteIsReportedAndSparesTheOldFile) {
    EXPECT_THAT(run("ncv report scores.csv -o missing/out.csv").err, HasSubstr("the folder missing does not exist"));
    EXPECT_EQ(run("ncv report scores.csv > /dev/full").status, 1);
    EXPECT_EQ(run("ncv report scores.csv -o scores.csv").status, 1);
    for (const QString name : {"old.pdf", "old.json"}) {
        write(name, "old");
        // A limit on the size of files stands in for a full disk.
        const Outcome done = run("(ulimit -f 1; ncv report scores.csv -o " + name + "); echo $? $(cat " + name +
                                 ") $(ls " + name + "*)");
        EXPECT_EQ(done.out, "1 old " + name.toStdString() + "\n");
        EXPECT_THAT(done.err, HasSubstr("The old file is unchanged"));
    }
}

TEST_F(Report, NoInputIsOverwrittenHoweverItArrives) {
    const std::string before = run("cat scores.csv").out;
    for (const char* command : {"ncv report scores.csv -o ./scores.csv", "ncv report - -o scores.csv < scores.csv"}) {
        EXPECT_THAT(run(command).err, HasSubstr("is an input, and would be lost"));
        EXPECT_EQ(run("cat scores.csv").out, before);
    }
}

TEST_F(Report, FileNamesNeedNotBeUtf8) {
    const QString latin = R"(name=$(printf 'r\351sultat'); cp scores.csv $name.csv; )";
    EXPECT_EQ(run(latin + "ncv report $name.csv -o $name.json && cat $name.json").model()["n"], 5);
    EXPECT_THAT(run(latin + "ncv report $name.csv -o $name.md").err, HasSubstr("is not UTF-8"));
}

TEST_F(Report, AControlCharacterInANameLeavesTheXmlValid) {
    write("names.csv", "fold,a\x01z,c\xEF\xBF\xBFz\n1,0.8,0.7\n2,0.82,0.72\n3,0.85,0.71\n");
    EXPECT_EQ(run("ncv report names.csv --chart ranking -o a.svg && xmllint --noout a.svg").status, 0);
    EXPECT_EQ(run("ncv report names.csv -o a.docx && unzip -p a.docx word/document.xml | xmllint --noout -").status, 0);
}

// The SD of 1, 2 and 3 is 1.
TEST_F(Report, TinyScoresKeepTheirSd) {
    write("tiny.csv", "fold,mse\n1,1e-200\n2,2e-200\n3,3e-200\n");
    EXPECT_NEAR(run("ncv report tiny.csv --format json").model()["sd"].toDouble() * 1e200, 1, 1e-12);
}

TEST_F(Report, AMillionEmptyRowsUnderTheFoldsAreNoRows) {
    EXPECT_EQ(run("yes ,, | head -n 1048570 >> scores.csv; ncv report scores.csv --format json").model()["n"], 5);
}

// By hand: the means are 0.82 and 0.71.
TEST_F(Report, TheOptionsOfAComparisonReachTheFigures) {
    write("two.csv", "fold,svm,forest\n1,0.80,0.70\n2,0.82,0.72\n3,0.84,0.71\n");
    const auto metricOf = [&](const QString& options) {
        return run("ncv report two.csv --format json " + options).json().value("metrics")[0];
    };
    EXPECT_TRUE(metricOf("")["verdict"].toString().startsWith("svm"));
    EXPECT_TRUE(metricOf("--direction lower")["verdict"].toString().startsWith("forest"));
    EXPECT_GT(metricOf("--rope 0.5")["comparisons"][0]["bayes"]["equivalent"].toDouble(), 0.99);
    EXPECT_NEAR(run("ncv report scores.csv --non-nested 0.9 --format json").model()["non_nested_gap"].toDouble(),
                0.9 - 0.8506, 1e-12);
    EXPECT_THAT(run("ncv report two.csv --table comparison --format csv").out, HasSubstr("svm,forest,3,0.1"));
}

TEST_F(Report, AGermanLocaleChangesNothing) {
    ASSERT_EQ(run("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8").status, 0);
    const QString german = "export LOCPATH=$PWD LC_ALL=de_DE.UTF-8; ";
    ASSERT_EQ(run(german + "locale decimal_point").out, ",\n");
    for (const QString command : {"ncv report scores.csv --level 0.9 --format json",
                                  "ncv report scores.csv -o x.pdf && pdftotext -f 1 -l 1 -raw x.pdf - | head -20"}) {
        EXPECT_EQ(run(german + command).out, run(command).out);
    }
}

} // namespace
} // namespace ncv::test
