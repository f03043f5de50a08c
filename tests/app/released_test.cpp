#include "tests/app/json_match.h"
#include "tests/app/program_fixture.h"

#include <QDir>
#include <QFile>
#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>
#include <QRegularExpression>
#include <QString>
#include <gmock/gmock.h>

// What a release wrote must mean the same to every later one.
namespace ncv::test {
namespace {

class Released : public Program, public testing::WithParamInterface<const char*> {
protected:
    static QString fixture(const QString& name) { return NCV_FIXTURES "/released-" + name; }

    /// Without the notes that came later, and those that the one interval has made needless.
    static QJsonObject withLastingNotes(QJsonObject report, const QString& name) {
        QStringList changed{"normal_interval_narrow", "interval_out_of_bounds", "pooled_auc", "folds_assumed",
                            "shares_ignore_groups"};
        if (name.startsWith("1/")) {
            changed << "too_few_data_sets";
        }
        if (report["predictions"].isObject()) {
            changed << "r2_small_folds" << "few_groups" << "plain_test_too_eager" << "close_call_with_repeats"
                    << "no_better_than_baseline" << "unequal_sizes";
        }
        QJsonArray notes;
        for (const QJsonValue note : std::as_const(report)["notes"].toArray()) {
            if (!changed.contains(note["code"].toString())) {
                notes.append(note);
            }
        }
        report["notes"] = notes;
        return report;
    }

    /// The figures that CHANGELOG.md lists as changed.
    static QRegularExpression changedFigures(const QJsonObject& report) {
        QStringList places{R"(^\.interval )"};
        if (report["predictions"].isObject()) {
            places
                << R"(\.recommended[./ ]|\.difference |^\.predictions\.comparisons|\.pooled\.(\w+\.interval|[pn]pv))";
        }
        if (QJsonDocument(report).toJson().contains("\"name\": \"baseline\"")) {
            places << R"(\.p_holm )";
        }
        return QRegularExpression(places.join('|'));
    }

    /// Sentences may be reworded, so only the figures, the names and the notes' codes are compared.
    void expectReleasedReport(const QString& input, const QString& name) const {
        const Outcome done = run("ncv report '" + input + "' --format json");
        ASSERT_EQ(done.status, 0) << done.err;
        JsonMatch match{.tolerance = 1e-13, .ignoredKeys = {"text", "verdict", "data_folder"}};
        if (name == "2/run-in-time") {
            match.ignoredKeys << "grid" << "grid_values"; // No model used them.
        }
        const QJsonObject released = withLastingNotes(jsonIn(fixture(name + ".json")), name);
        QStringList found = departures(released, withLastingNotes(done.json(), name), match);
        found.removeIf([changed = changedFigures(released)](const QString& line) { return line.contains(changed); });
        EXPECT_EQ(linesOf(found), "");
    }
};

// Saving again drops inner folds that no model used. A run's record becomes a plan, whose values the next test checks.
TEST_P(Released, SavingAgainLosesNoValue) {
    const QString name = GetParam();
    ASSERT_EQ(run("ncv report '" + fixture(name + ".ncv") + "' -o again.ncv").status, 0);
    JsonMatch match{.ignoredKeys = {"version", "data_folder"}};
    match.ignoredKeys << "run" << "parameter";
    if (name == "2/run-in-time") {
        match.ignoredKeys << "inner_folds";
    } else if (name.startsWith("1/data-sets")) {
        match.ignoredKeys << "models" << "metrics"; // Their names held the data sets.
    }
    EXPECT_EQ(linesOf(departures(jsonIn(fixture(name + ".ncv")), jsonIn(folder.filePath("again.ncv")), match)), "");
    EXPECT_THAT(run("cat again.ncv").out, Not(HasSubstr("\"/tmp/")));
}

TEST_P(Released, AStudyGivesTheSameReportAlsoAfterSavingAgain) {
    const QString name = GetParam();
    expectReleasedReport(fixture(name + ".ncv"), name);
    ASSERT_EQ(run("ncv report '" + fixture(name + ".ncv") + "' -o once.ncv && ncv report once.ncv -o twice.ncv").status,
              0);
    expectReleasedReport("twice.ncv", name);
    EXPECT_EQ(run("cmp once.ncv twice.ncv").status, 0);
}

INSTANTIATE_TEST_SUITE_P(Format1, Released,
                         testing::Values("1/one-model", "1/models-metrics-repeats", "1/data-sets",
                                         "1/data-sets-by-metric", "1/run-regression", "1/run-classes",
                                         "1/run-grouped"));

INSTANTIATE_TEST_SUITE_P(Format2, Released,
                         testing::Values("2/one-model", "2/models", "2/data-sets", "2/data-sets-with-folds",
                                         "2/predictions-two-classes", "2/predictions-classes", "2/predictions-values",
                                         "2/predictions-no-folds", "2/run-regression", "2/run-two-classes",
                                         "2/run-classes", "2/run-grouped", "2/run-in-time"));

TEST_F(Released, TheCommandOfAStudyStillGivesItsScores) {
    for (const QString name :
         {"2/run-regression", "2/run-two-classes", "2/run-classes", "2/run-grouped", "2/run-in-time"}) {
        const Outcome again = run("cp $FIXTURES/released-2/trial.csv . && eval $(ncv report '" +
                                  fixture(name + ".ncv") + "' | sed -n 's/^Command *//p') --format json");
        const QJsonObject released = jsonIn(fixture(name + ".json"));
        for (const QJsonValue model : released["metrics"][0]["models"].toArray()) {
            const QJsonObject folds{{model["name"].toString(), QJsonObject{{"folds", model["folds"]}}}};
            // The SVM's tolerance is now in units of the target's SD.
            const JsonMatch match{.tolerance = 2e-3, .ignoredKeys = {"optimism_gap", "train_gap"}};
            EXPECT_EQ(linesOf(departures(folds, again.json().value("metrics")[0]["models"], match, name)), "");
        }
    }
}

TEST_F(Released, TablesOfSeveralDataSetsKeepTheirNamesAndOrder) {
    for (const QString name : {"1/data-sets", "1/data-sets-by-metric"}) {
        expectReleasedReport(fixture(name + ".csv"), name);
    }
}

TEST_F(Released, OptionsTakeTheNamesThatHoldADataSet) {
    const Outcome done =
        run("ncv report $FIXTURES/released-1/data-sets.ncv --metric 'rmse (wine (red))' --against 'svm (wine (red))' "
            "--candidates 'svm (wine (red))=0' --non-nested 'svm (wine (red))=1.1' --format json");
    ASSERT_EQ(done.status, 0) << done.err;
    EXPECT_EQ(done.json().value("metrics").toArray().size(), 1);
    EXPECT_EQ(done.json().value("metrics")[0]["name"], "rmse (wine (red))");
    EXPECT_EQ(done.model()["name"], "svm (wine (red))");
    EXPECT_EQ(done.model()["non_nested"], 1.1);
    EXPECT_EQ(done.model()["fits"]["total"], 4);
}

TEST_F(Released, AnInvalidCellStillWithholdsTheReport) {
    const Outcome done = run("ncv report $FIXTURES/released-1/invalid-cell.ncv -o again.ncv && ncv report again.ncv");
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("Fold 1, size: \"2oo\" is not a fold size"));
}

} // namespace
} // namespace ncv::test
