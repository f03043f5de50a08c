#include "tests/app/program_fixture.h"

#include <gmock/gmock.h>

#include <QJsonArray>

namespace ncv::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A script's outputs, as it writes them again and again.
class Rerunning : public Program {
protected:
    void SetUp() override {
        Program::SetUp();
        write("scores.csv",
              "model,fold,outer_auc\nSVM,1,0.80\nSVM,2,0.82\nSVM,3,0.84\nTrees,1,0.90\nTrees,2,0.91\nTrees,3,0.95\n");
        // Counted by hand: 3 of 4 are right in the first fold, and 2 of 4 in the second.
        write("rows.csv", "fold,y_true,y_pred\n1,a,a\n1,b,b\n1,a,a\n1,b,a\n2,a,b\n2,b,b\n2,a,a\n2,b,a\n");
        write("folds.csv", "fold,train_accuracy,outer_accuracy,params\n1,0.9,0.75,C=1\n2,0.8,0.5,C=10\n");
    }

    QJsonValue firstModel(const QString& command) {
        const Outcome done = run(command + " --format json");
        EXPECT_EQ(done.status, 0) << done.err;
        return done.json().value("metrics")[0]["models"][0];
    }
};

TEST_F(Rerunning, ScoresAndPredictionsJoinInAnyOrder) {
    for (const QString command : {"ncv report folds.csv rows.csv", "ncv report rows.csv folds.csv",
                                  "ncv report folds.csv -o a.ncv && ncv report a.ncv --update rows.csv",
                                  "ncv report rows.csv -o b.ncv && ncv report b.ncv --update folds.csv"}) {
        SCOPED_TRACE(command.toStdString());
        const QJsonValue fold = firstModel(command + " --metric accuracy")["folds"][1];
        EXPECT_EQ(fold["train"].toDouble(), 0.8);
        EXPECT_EQ(fold["outer"].toDouble(), 0.5);
        EXPECT_THAT(run(command + " --format csv --table folds").out, HasSubstr("C=10"));
        EXPECT_THAT(run(command + " --format csv --table predictions").out, HasSubstr("y_true"));
    }
}

TEST_F(Rerunning, ScoresOfNoNameLeaveNoEmptyMetricBesideTheirPredictions) {
    write("plain.csv", "fold,train_score,test_score\n1,0.9,0.75\n2,0.8,0.5\n");
    for (const QString command : {"ncv report plain.csv rows.csv -o a.ncv",
                                  "ncv report rows.csv -o a.ncv && ncv report a.ncv --update plain.csv -o a.ncv"}) {
        const QJsonValue metrics = run(command + " && cat a.ncv").json().value("metrics");
        EXPECT_EQ(metrics[0]["name"].toString(), "accuracy") << command.toStdString();
        for (const auto& metric : metrics.toArray()) {
            EXPECT_NE(metric.toObject().value("name").toString(), "") << command.toStdString();
        }
    }
}

TEST_F(Rerunning, AnUpdateNamesWhatItDrops) {
    write("less.csv", "fold,train_accuracy,outer_accuracy\n1,0.9,0.7\n2,0.8,0.6\n");
    EXPECT_THAT(run("ncv report folds.csv -o a.ncv && ncv report a.ncv --update less.csv").err,
                HasSubstr("The old hyperparameters are dropped"));
}

TEST_F(Rerunning, ScoresThatAreNotThoseOfThePredictionsAreAskedAbout) {
    write("other.csv", "fold,outer_accuracy\n1,0.75\n2,0.7\n");
    for (const QString command :
         {"ncv report other.csv rows.csv", "ncv report rows.csv -o a.ncv && ncv report a.ncv --update other.csv"}) {
        const Outcome done = run(command);
        EXPECT_EQ(done.status, 1);
        EXPECT_THAT(done.err, HasSubstr("0.7, but its predictions give 0.5"));
    }
}

// By hand, the mean absolute errors of the two folds are 2/3 and 5/6.
TEST_F(Rerunning, ANegatedLossJoinsThePredictionsOwn) {
    write("values.csv", "fold,y_true,y_pred\n1,1.5,2\n1,3,2\n1,4,4.5\n2,1,2\n2,5,4\n2,2.5,2\n");
    const QByteArray header = "fold,train_neg_mean_absolute_error,test_neg_mean_absolute_error\n1,-0.5,-0.6667\n";
    write("right.csv", header + "2,-0.4,-0.8333\n");
    write("wrong.csv", header + "2,-0.4,-0.9333\n");
    EXPECT_EQ(firstModel("ncv report right.csv values.csv")["folds"][1]["train"].toDouble(), 0.4);
    EXPECT_THAT(run("ncv report right.csv values.csv --format json").out, Not(HasSubstr("neg_mean")));
    EXPECT_THAT(run("ncv report wrong.csv values.csv").err, HasSubstr("disagree"));
}

TEST_F(Rerunning, ScoresInPercentJoinThePredictionsOwn) {
    write("right.csv", "Fold,Train accuracy (%),Test accuracy (%)\n1,90,75\n2,80,50\n");
    write("wrong.csv", "Fold,Train accuracy (%),Test accuracy (%)\n1,90,75\n2,80,70\n");
    EXPECT_EQ(firstModel("ncv report right.csv rows.csv")["folds"][1]["train"].toDouble(), 0.8);
    EXPECT_THAT(run("ncv report right.csv rows.csv --format csv --table summary").out, Not(HasSubstr("(%)")));
    EXPECT_THAT(run("ncv report wrong.csv rows.csv").err, HasSubstr("disagree"));
}

TEST_F(Rerunning, AnUpdateChangesOneModelAndKeepsAllElse) {
    ASSERT_EQ(run("ncv report scores.csv --title Mine --decimals 3 -o a.ncv").status, 0);
    write("new.csv", "model,fold,outer_auc\nTrees,1,0.86\nTrees,2,0.87\nTrees,3,0.91\n");
    EXPECT_THAT(run("ncv report a.ncv --update new.csv -o a.ncv").err, HasSubstr("Trees moves from 0.920 to 0.880."));
    EXPECT_THAT(run("ncv report a.ncv").out,
                testing::AllOf(HasSubstr("Mine"), HasSubstr("0.820"), HasSubstr("0.880"), Not(HasSubstr("0.920"))));
    EXPECT_THAT(run("ncv report a.ncv --format json").out, Not(HasSubstr(folder.path().toStdString())));
}

TEST_F(Rerunning, AnUpdateReadsAFileAsItWasReadBefore) {
    write("train.log", "part 1 got q 0.5 in 3s\npart 2 got q 0.7 in 4s\n");
    ASSERT_EQ(run("ncv report train.log --pattern 'part {fold} got q {outer:q} {}' -o a.ncv").status, 0);
    write("train.log", "part 1 got q 0.6 in 3s\npart 2 got q 0.8 in 4s\n");
    EXPECT_NEAR(firstModel("ncv report a.ncv --update train.log")["mean"].toDouble(), 0.7, 1e-12);
}

TEST_F(Rerunning, ARangeOfLinesIsAskedAboutAgainOnceTheScoresHaveMoved) {
    const QByteArray svm = "SVM: [0.80, 0.82, 0.84]\nRidge: [0.70, 0.72, 0.71]\n";
    write("out.txt", "0.33 0.67\n" + svm + "Random forest: [0.90, 0.91, 0.95]\n");
    ASSERT_EQ(run("ncv report out.txt --lines 2-4 --accept -o a.ncv").status, 0);
    write("out.txt", "0.33 0.67\n" + svm + "Random forest: [0.86, 0.87, 0.91]\n");
    EXPECT_THAT(run("ncv report a.ncv").err, HasSubstr("has changed since"));
    EXPECT_THAT(run("ncv report a.ncv --update out.txt").err, HasSubstr("moves from 0.920 to 0.880"));

    write("out.txt", "0.33 0.67\n" + svm + "Fitting\nRandom forest: [0.86, 0.87, 0.91]\n");
    const Outcome moved = run("ncv report a.ncv --update out.txt");
    EXPECT_EQ(moved.status, 1);
    EXPECT_THAT(moved.err, HasSubstr("Only lines 2 to 4 were read"));
    EXPECT_EQ(run("ncv report a.ncv --update out.txt --lines 2-5 --accept").status, 0);
}

TEST_F(Rerunning, AnUpdateNamesTheModelsThatTheFileNoLongerHas) {
    ASSERT_EQ(run("ncv report scores.csv -o a.ncv").status, 0);
    write("scores.csv", "model,fold,outer_auc\nTrees,1,0.86\nTrees,2,0.87\nTrees,3,0.91\n");
    EXPECT_THAT(run("ncv report a.ncv --update scores.csv").err, HasSubstr("SVM is no longer in the file"));
}

TEST_F(Rerunning, AnotherTablesColumnCanBeMatchedToTheRuns) {
    QByteArray rows;
    for (int row = 0; row < 30; ++row) {
        rows += QString("%1.5,%2\n").arg(row * 7 % 13).arg(row * 5 % 29).toUtf8();
    }
    write("own.csv", "age,y\n" + rows);
    write("same.csv", "age,y\n3,4\n9,2\n5,5\n");
    write("other.csv", "Age (years),y\n3,4\n9,2\n5,5\n");
    const QString command = "ncv run own.csv --target y --accept --repeats 1 ";
    EXPECT_THAT(run(command + "--validate other.csv").err, HasSubstr("--match 'age=Age (years)'"));
    EXPECT_EQ(run(command + "--validate other.csv --match 'age=Age (years)' -o a.ncv").status, 0);
    ASSERT_EQ(run(command + "-o b.ncv").status, 0);
    const Outcome matched = run("ncv predict b.ncv other.csv --match 'age=Age (years)'");
    EXPECT_EQ(matched.status, 0);
    EXPECT_EQ(matched.out, run("ncv predict b.ncv same.csv").out);
}

TEST_F(Rerunning, ScoresAtTwoThresholdsHaveNoGap) {
    const QString command =
        "ncv run " NCV_FIXTURES
        "/../../resources/examples/breast-cancer.csv --target target --metric recall --repeats 1 --grid 0.1,1 --accept";
    EXPECT_TRUE(firstModel(command)["train_gap"].isDouble());
    EXPECT_TRUE(firstModel(command + " --threshold 0.2")["train_gap"].isNull());
}

TEST_F(Rerunning, RepeatsThatWaitForTheirScoresDoNotWidenTheInterval) {
    const QByteArray first = "repeat,fold,outer_auc\n1,1,0.81\n1,2,0.84\n1,3,0.79\n";
    write("one.csv", first);
    write("two.csv", first + "2,1,NA\n2,2,NA\n2,3,NA\n");
    const QJsonValue interval = firstModel("ncv report one.csv")["intervals"]["recommended"];
    EXPECT_TRUE(interval.isArray());
    EXPECT_EQ(firstModel("ncv report two.csv --accept")["intervals"]["recommended"], interval);
}

// By hand, the scores of SVM have a mean of 0.82 and a sample SD of 0.02.
TEST_F(Rerunning, CellsCanShowTheSd) {
    EXPECT_THAT(run("ncv report scores.csv --table overview --cells sd --decimals 2").out,
                testing::AllOf(HasSubstr("0.82 ± 0.02"), HasSubstr("standard deviation")));
}

TEST_F(Rerunning, AFolderKeepsAFileThatTheUserWrote) {
    const Outcome done =
        run("mkdir paper; echo mine > paper/methods.tex; ncv report scores.csv --out-dir paper; cat paper/*");
    EXPECT_EQ(done.out, "mine\n");
    EXPECT_THAT(done.err, HasSubstr("methods.tex was not written by this program"));
}

TEST_F(Rerunning, AFolderHasFixedNamesAndOnlyWhatChangedIsWrittenAgain) {
    ASSERT_EQ(
        run("ncv report scores.csv --out-dir paper && touch paper/mine.tex && touch -d 2001-01-01 paper/* && sleep 1")
            .status,
        0);
    EXPECT_THAT(run("ls paper").out,
                testing::AllOf(HasSubstr("report.pdf"), HasSubstr("overview.tex"), HasSubstr("ranking.pdf"),
                               HasSubstr("methods.tex"), HasSubstr("references.bib")));
    const QString changed = " --out-dir paper && find paper -name '[a-z]*.*' -newermt 2002-01-01";
    EXPECT_EQ(run("ncv report scores.csv" + changed).out, "");
    EXPECT_THAT(run("ncv report scores.csv --cells sd" + changed).out,
                testing::AllOf(HasSubstr("overview.tex"), Not(HasSubstr("ranking.pdf"))));
    EXPECT_THAT(run("ncv report folds.csv --out-dir paper && ls paper").out,
                testing::AllOf(HasSubstr("mine.tex"), Not(HasSubstr("ranking.pdf"))));
}

} // namespace
} // namespace ncv::test
