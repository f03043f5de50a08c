#include "tests/app/json_match.h"
#include "tests/app/program_fixture.h"

#include <QDir>
#include <QFile>
#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>
#include <QString>
#include <gmock/gmock.h>

// What the release of format 1 wrote must mean the same to every later one.
namespace ncv::test {
namespace {

class Released : public Program, public testing::WithParamInterface<const char*> {
protected:
    static QString fixture(const QString& name) { return NCV_FIXTURES "/released-1/" + name; }

    static QJsonObject jsonIn(const QString& path) {
        QFile file(path);
        EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << path.toStdString();
        return QJsonDocument::fromJson(file.readAll()).object();
    }

    /// Notes on figures that the release did not have are additions.
    static QJsonObject withoutLaterNotes(QJsonObject report) {
        QJsonArray notes;
        for (const QJsonValue note : std::as_const(report)["notes"].toArray()) {
            if (note["code"] != "too_few_data_sets") {
                notes.append(note);
            }
        }
        report["notes"] = notes;
        return report;
    }

    /// Sentences may be reworded, so only the figures, the names and the notes' codes are compared.
    void expectReleasedReport(const QString& input, const QString& name) const {
        const Outcome done = run("ncv report '" + input + "' --format json");
        ASSERT_EQ(done.status, 0) << done.err;
        expectWithin(jsonIn(fixture(name + ".json")), withoutLaterNotes(done.json()), name,
                     {.tolerance = 1e-13, .ignoredKeys = {"text", "verdict"}});
    }

    /// Later formats only add keys, so a study saved again holds every value of the old file.
    void expectSavedWhole(const QString& name) const {
        ASSERT_EQ(run("ncv report '" + fixture(name + ".ncv") + "' -o again.ncv").status, 0);
        expectWithin(jsonIn(fixture(name + ".ncv")), jsonIn(folder.filePath("again.ncv")), name,
                     {.ignoredKeys = {"version"}});
    }
};

TEST_P(Released, AStudyGivesTheSameReportAlsoAfterSavingAgain) {
    const QString name = GetParam();
    expectReleasedReport(fixture(name + ".ncv"), name);
    ASSERT_EQ(run("ncv report '" + fixture(name + ".ncv") + "' -o once.ncv && ncv report once.ncv -o twice.ncv").status,
              0);
    expectReleasedReport("twice.ncv", name);
    EXPECT_EQ(run("cmp once.ncv twice.ncv").status, 0);
}

INSTANTIATE_TEST_SUITE_P(Format1, Released,
                         testing::Values("one-model", "models-metrics-repeats", "data-sets", "data-sets-by-metric",
                                         "run-regression", "run-classes", "run-grouped"));

TEST_F(Released, SavingAgainLosesNoValue) {
    for (const char* name :
         {"one-model", "models-metrics-repeats", "invalid-cell", "run-regression", "run-classes", "run-grouped"}) {
        expectSavedWhole(name);
    }
}

TEST_F(Released, TablesOfSeveralDataSetsKeepTheirNamesAndOrder) {
    for (const QString name : {"data-sets", "data-sets-by-metric"}) {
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
    const Outcome done = run("ncv report $FIXTURES/released-1/invalid-cell.ncv");
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("Fold 1, size: \"2oo\" is not a fold size"));
}

} // namespace
} // namespace ncv::test
