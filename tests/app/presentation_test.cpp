#include "tests/app/program_fixture.h"

#include <QString>
#include <gmock/gmock.h>

#include <string>

namespace ncv::test {
namespace {

class Presentation : public Program {
protected:
    void SetUp() override {
        write("models.csv", "fold,A,B,C\n1,0.811,0.792,0.703\n2,0.794,0.785,0.726\n3,0.847,0.808,0.719\n");
    }
};

TEST_F(Presentation, AReopenedStudyGivesTheSameChartsAndTables) {
    const QString choices = " --error-bars se --against B --decimals 2 --paper letter ";
    ASSERT_EQ(run("ncv report models.csv" + choices + "-o s.ncv").status, 0);

    for (const QString output : {"--format md", "--chart means --format svg", "--chart differences --format svg"}) {
        const std::string reopened = run("ncv report s.ncv " + output).out;
        EXPECT_EQ(reopened, run("ncv report models.csv" + choices + output).out) << output.toStdString();
        EXPECT_NE(reopened, run("ncv report models.csv " + output).out) << output.toStdString();
    }
    EXPECT_THAT(run("ncv report s.ncv --sections summary -o short.ncv && ncv report short.ncv").out,
                testing::AllOf(HasSubstr("0.82"), Not(HasSubstr("Formulas"))));
    EXPECT_THAT(run("ncv report s.ncv -o s.pdf && pdfinfo s.pdf").out, HasSubstr("(letter)"));
}

TEST_F(Presentation, FlagsOverrideWhatWasSavedAndCanTakeItBack) {
    ASSERT_EQ(run("ncv report models.csv --against B --decimals 2 --sections notes -o s.ncv").status, 0);

    EXPECT_EQ(run("ncv report s.ncv --against '' --decimals auto --sections default").out,
              run("ncv report models.csv").out);
}

TEST_F(Presentation, AChartIsOfTheDataSetOfTheNamedModel) {
    write("sets.csv", "dataset,fold,A,B\niris,1,0.8,0.7\niris,2,0.9,0.6\nwine,1,0.5,0.4\nwine,2,0.6,0.2\n");

    for (const QString option : {"--chart folds --chart-model", "--chart differences --against"}) {
        EXPECT_THAT(run("ncv report sets.csv --format svg " + option + " 'B (wine)'").out,
                    testing::AllOf(HasSubstr("wine"), Not(HasSubstr("iris"))));
    }
}

TEST_F(Presentation, AReportWithoutSectionsSaysSo) {
    EXPECT_THAT(run("ncv report models.csv --sections run").out, HasSubstr("None of the chosen sections"));
}

TEST_F(Presentation, ChangesNothingThatAScriptReads) {
    ASSERT_EQ(run("ncv report models.csv --decimals 1 --sections notes -o s.ncv").status, 0);

    for (const QString format : {"json", "csv"}) {
        EXPECT_EQ(run("ncv report s.ncv --format " + format).out, run("ncv report models.csv --format " + format).out);
    }
}

} // namespace

} // namespace ncv::test
