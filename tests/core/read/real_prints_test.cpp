#include "core/base/limits.h"
#include "core/read/formats/sheet_dates.h"
#include "tests/core/support.h"

#include <filesystem>

// The files in fixtures/imports were printed by pandas, polars, tabulate, NumPy, Python's own modules and R from
// the two lists below. A name says what the file holds: one model, two, or something to refuse.
namespace ncv::test {
namespace {

Result<Reading> readFixture(const std::filesystem::path& path) {
    return readStudy(std::vector{orRefuse(loadFile(path, limits::tableBytes))});
}

void expectKnownScores(const Study& study, bool twoModels) {
    ASSERT_EQ(study.models.size(), twoModels ? 2U : 1U);
    ASSERT_EQ(study.metrics.size(), 1U);
    EXPECT_THAT(columnOf(study, Field::Outer), ElementsAre("0.812", "0.775", "0.843", "0.791", "0.866"));
    if (twoModels) {
        EXPECT_THAT(columnOf(study, Field::Outer, {1, 0}), ElementsAre("0.702", "0.731", "0.689", "0.744", "0.718"));
        EXPECT_THAT(study.models[0].name, HasSubstr("Forest"));
        EXPECT_EQ(study.models[1].name, "SVM");
    }
}

TEST(RealPrints, ReadAsTheScoresThatWerePrinted) {
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(NCV_FIXTURES "/imports")) {
        const std::string name = entry.path().filename().string();
        SCOPED_TRACE(name);
        const auto reading = readFixture(entry.path());
        ++files;
        if (name.starts_with("refuse")) {
            EXPECT_THAT(reading ? "" : reading.error().message,
                        testing::AnyOf(HasSubstr("truncated"), HasSubstr("summaries")));
        } else {
            ASSERT_TRUE(reading) << reading.error().message;
            EXPECT_TRUE(reading->doubts.empty());
            expectKnownScores(reading->study, name.starts_with("two"));
        }
    }
    EXPECT_GE(files, 50);
}

// Printed by scikit-learn for three folds of 40 rows with 4, 6 and 8 errors. Two files close with a pooled report.
TEST(RealPrints, ClassificationReportsGiveTheAccuracyOfEachFold) {
    for (const char* name : {"folds", "unlabelled", "models"}) {
        SCOPED_TRACE(name);
        const Reading reading = orRefuse(readFixture(cat(NCV_FIXTURES "/reports/", name, ".txt")));
        EXPECT_THAT(columnOf(reading.study, Field::Outer), ElementsAre("0.9", "0.85", "0.8"));
        EXPECT_THAT(columnOf(reading.study, Field::Size), testing::Each("40"));
        EXPECT_EQ(reading.study.metrics.size(), 7U);
        EXPECT_EQ(reading.study.models.back().name, name == std::string("models") ? "Forest" : "");
        EXPECT_EQ(reading.notes.at(0).code, "classification_reports");
    }
}

TEST(RealPrints, AGapInASingleColumnIsAFailedFoldOrIsNoted) {
    EXPECT_THAT(columnOf(studyFrom("auc\n0.8\n\"\"\n0.9\n"), Field::Outer),
                ElementsAre("0.8", "", "0.9")); // pandas' to_csv
    EXPECT_THAT(tryToRead("auc\n0.8\n\n0.9\n0.7\n")->notes.at(0).text, HasSubstr("empty row after line 2"));
    EXPECT_TRUE(tryToRead("auc\n0.8\n\n0.9\n\n0.7\n")->notes.empty());
}

TEST(RealPrints, ATableOfCasesIsNotTakenForScores) {
    for (const char* path : {"/engine/clinic.xlsx", "/../../resources/examples/diabetes.csv",
                             "/../../resources/examples/breast-cancer.csv"}) {
        EXPECT_THAT(readFixture(cat(NCV_FIXTURES, path)).error().message, HasSubstr("table of cases")) << path;
    }
    std::string scores = "SVM,Forest\n";
    for (int row = 0; row < 50; ++row) {
        scores += cat("0.8", row, ",0.6", row, "\n");
    }
    EXPECT_EQ(studyFrom(scores).models.size(), 2U);
}

// Codes and counts of days from ECMA-376, part 1, sections 18.8.30 and 18.17.4.
TEST(RealPrints, ASpreadsheetsDatesAreToldByTheirFormat) {
    EXPECT_TRUE(isDateFormat(14, ""));
    EXPECT_TRUE(isDateFormat(164, "[$-407]d/\\ mmm"));
    EXPECT_FALSE(isDateFormat(10, ""));
    EXPECT_FALSE(isDateFormat(164, "0.00\" days\";[Red]-0.00"));
    EXPECT_EQ(dateText(38749, false), "2006-02-01");
    EXPECT_EQ(dateText(37287.5, true), "2006-02-01");
}

TEST(RealPrints, TheHelpSnippetsGiveFullTables) {
    for (const char* library : {"scikit-learn", "mlr3", "tidymodels"}) {
        const Study study = orRefuse(readFixture(cat(NCV_FIXTURES "/snippets/", library, ".csv"))).study;
        const Summary summary = summaryOf(study);
        EXPECT_EQ(summary.n, 5U) << library;
        EXPECT_TRUE(summary.weightedMean && summary.optimismGap && summary.trainGap) << library;
        EXPECT_NE(columnOf(study, Field::Params).front(), "") << library;
    }
}

} // namespace
} // namespace ncv::test
