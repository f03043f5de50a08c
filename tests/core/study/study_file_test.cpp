#include "core/base/limits.h"
#include "core/study/file/study_file.h"
#include "tests/core/property.h"
#include "tests/core/support.h"

namespace ncv::test {
namespace {

std::string anyText() {
    constexpr std::u32string_view characters = U"aZ0 \"\\/\n\t\x01\x7F{}[]:,=²α中😀";
    std::string text;
    for (int count = between(0, 6); count > 0; --count) {
        appendCharacter(text, characters[between(0, static_cast<int>(characters.size()) - 1)]);
    }
    return text;
}

double anyNumber() {
    return std::ldexp(between(-1'000'000'000, 1'000'000'000) / 3.0, between(-400, 400));
}

Cell anyCell() {
    const std::array<Cell, 3> cells{Cell(), anyNumber(), Cell::invalid(anyText())};
    return cells.at(between(0, 2));
}

template <typename T>
std::optional<T> perhaps(T value) {
    return between(0, 1) == 1 ? std::optional(std::move(value)) : std::nullopt;
}

Model anyModel(const Study& study) {
    Model model{
        .name = anyText(), .candidates = perhaps(between(0, 99)), .series = std::vector<Series>(study.metrics.size())};
    for (int row = between(1, 4); row > 0; --row) {
        model.folds.push_back(
            {anyText(), anyText(), between(0, 1) == 1 ? Cell(between(1, 9999)) : Cell::invalid(anyText())});
        for (Series& series : model.series) {
            series.rows.push_back({anyCell(), anyCell(), anyCell(), anyText()});
            series.nonNested = anyCell();
        }
    }
    if (study.run) {
        model.fitting = perhaps(Fitting{anyText(),
                                        anyText(),
                                        {{anyNumber(), anyNumber()}},
                                        {anyText(), anyNumber(), {{anyText(), anyNumber()}}},
                                        between(0, 1) == 1});
    }
    return model;
}

TEST(StudyFile, AnyStudySurvivesSaveAndOpen) {
    expectAlways([] {
        Study study{.settings = {anyText(), static_cast<ProblemType>(between(0, 1)), perhaps(between(2, 9)),
                                 perhaps(between(1, 99) / 7.0), between(2, 999) / 1001.0 * 0.9 + 0.05,
                                 perhaps(between(1, 20) / 3.0), perhaps(static_cast<IntervalKind>(between(0, 2)))},
                    .description = {anyText(), anyText(), anyText(), anyText(), anyText(), anyText()}};
        study.run = perhaps(RunRecord{anyText(),
                                      anyText(),
                                      anyText(),
                                      anyText(),
                                      {anyText()},
                                      anyText(),
                                      anyText(),
                                      442,
                                      3,
                                      10,
                                      5,
                                      4,
                                      2,
                                      UINT32_MAX,
                                      7,
                                      anyText(),
                                      {0.1, 1.0 / 3},
                                      {{anyText(), anyText()}},
                                      anyText()});
        for (int count = between(1, 3); count > 0; --count) {
            study.metrics.push_back({anyText(), perhaps(static_cast<Direction>(between(0, 1))), std::abs(anyNumber())});
        }
        for (int count = between(1, 3); count > 0; --count) {
            study.models.push_back(anyModel(study));
        }
        RC_ASSERT(orRefuse(fromStudyFile(toStudyFile(study))) == study);
    });
}

// The fixture must never change: it stands for the files that users have.
TEST(StudyFile, VersionOneOpensWhole) {
    const Study study =
        orRefuse(fromStudyFile(orRefuse(loadFile(NCV_FIXTURES "/version-1.ncv", limits::tableBytes)).bytes));
    const Study expected{
        .settings = {"Version 1", ProblemType::Regression, 3, 0.25, 0.9, 1.96, IntervalKind::Corrected},
        .metrics = {{"rmse", Direction::Lower, 0.5}, {"R²", {}, 0}},
        .models = {{"ridge",
                    2,
                    {{"1", "Oslo", 89.0}, {"2", "Rome", Cell::invalid("8.5")}},
                    {{{{51.5, 54.25, 0.30000000000000004, "alpha=0.1"}, {{}, Cell::invalid("5x"), {}, ""}}, 53.0},
                     {{{}, {.outer = -0.125}}, {}}},
                    Fitting{"ridge", "alpha", {{54.25, 55}, {56, 57}}, {"alpha=10", -235.5, {{"bmi", 5.5}}}, true}}},
        .description = {"a cohort", "by site", "patient", "7", "alpha", "Notes."},
        .run = RunRecord{"data.xlsx",
                         "Sheet1",
                         "y",
                         "site",
                         {"id"},
                         "",
                         "rmse",
                         442,
                         3,
                         1,
                         2,
                         3,
                         1,
                         42,
                         0,
                         "0.1,10",
                         {0.1, 10},
                         {{"rows_dropped", "3 rows."}},
                         "comma"}};
    EXPECT_EQ(study, expected);
}

TEST(StudyFile, DamageAndNewerVersionsAreRefusedWithTheReason) {
    const std::string good = toStudyFile(studyFrom(workedExampleCsv));
    const auto refusal = [&](std::string_view from, std::string_view to) {
        return fromStudyFile(replaceAll(good, from, to)).error().message;
    };
    EXPECT_THAT(refusal("\"version\": 1", "\"version\": 2"), HasSubstr("newer version"));
    EXPECT_THAT(refusal("\"outer\": 0.851", "\"outer\": true"),
                HasSubstr("models[0].series[0].rows[2].outer should be a number"));
    EXPECT_THAT(refusal("\"level\": 0.95", "\"level\": 95"), HasSubstr("settings.level"));
    EXPECT_THAT(refusal("\"fold\": \"3\", ", ""), HasSubstr("the key \"fold\""));
    EXPECT_THAT(refusal("ncv-study", "other"), HasSubstr("not a study"));
    for (std::size_t length = 0; length + 2 < good.size(); length += 7) {
        EXPECT_THAT(fromStudyFile(good.substr(0, length)).error().message, HasSubstr("cut short"));
    }
}

} // namespace
} // namespace ncv::test
