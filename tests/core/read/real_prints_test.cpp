#include "core/base/limits.h"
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
