#include "tests/ui/window_fixture.h"
#include "ui/render/pdf.h"
#include "ui/render/strip.h"

#include <QClipboard>
#include <QDialog>
#include <QMimeData>
#include <QPdfWriter>

namespace ncv::test {
namespace {

using Export = Window;

TEST_F(Export, PageOneOfThePdfTellsTheStoryInVectors) {
    chooseFromMenu("Worked example");
    const QString path = folder.filePath("report.pdf");
    chooseInNextDialog(path);
    chooseFromMenu("Export PDF");
    const std::string text = pdfText(path);
    const std::string first = text.substr(0, text.find('\f'));
    for (const char* expected :
         {"Worked example", "0.8506 95% CI 0.8415 to 0.8597 (normal)", "Tuning-optimism gap 0.0358", "Model fits 155",
          "Outer mean", "5 200 0.918 0.894 0.864 0.030 0.054 max_depth=6, eta=0.05", "Page 1 of "}) {
        EXPECT_THAT(first, HasSubstr(expected));
    }
    EXPECT_THAT(outputOf("pdfimages", {"-list", path}), Not(HasSubstr(" image ")));
}

TEST_F(Export, MarkupStaysTextInThePdf) {
    paste("0.1, 0.2");
    typeInto("Title", "<b>p<0.05</b> & more");
    typeInto("Metric", "a<b <img src=x>");
    chooseInNextDialog(folder.filePath("report"));
    chooseFromMenu("Export PDF");
    const std::string text = outputOf("pdftotext", {"-raw", folder.filePath("report.pdf"), "-"});
    EXPECT_THAT(text, HasSubstr("<b>p<0.05</b> & more"));
    // On page one: in the headline, the axis title and both captions.
    EXPECT_GE(ui::qs(text).section('\f', 0, 0).simplified().remove(' ').count("a<b<imgsrc=x>"), 4);
}

TEST_F(Export, AParagraphATableAndAFigureGoToTheClipboard) {
    chooseFromMenu("Worked example");
    chooseFromMenu("Copy as picture");
    EXPECT_GT(QApplication::clipboard()->image().width(), 2000);
    chooseFromMenu("Copy as cells");
    EXPECT_THAT(QApplication::clipboard()->mimeData()->html().toStdString(), HasSubstr(">0.8506</td>"));
    showTab("Paper");
    typeInto("Data set", "the kidney cohort");
    click(window, "Copy text");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
                testing::AllOf(HasSubstr("on the kidney cohort"), HasSubstr("was 0.8506")));
}

TEST_F(Export, ThePreviewsChoicesHoldForThePdf) {
    chooseFromMenu("Worked example");
    onNextDialog([](QDialog& dialog) {
        click(dialog, "Formulas");
        click(dialog, "Export PDF");
    });
    chooseInNextDialog(folder.filePath("a.pdf"));
    chooseFromMenu("Preview and print");
    EXPECT_THAT(pdfText(folder.filePath("a.pdf")),
                testing::AllOf(HasSubstr("Methods and results"), Not(HasSubstr("Formulas"))));
}

TEST_F(Export, PrintingKeepsToTheChosenPages) {
    chooseFromMenu("Worked example");
    QPdfWriter printer(folder.filePath("printed.pdf"));
    printer.setPageRanges(QPageRanges::fromString("2"));
    ASSERT_TRUE(ui::printReport(buildReport(study(), window.document().analysis()), printer));
    EXPECT_THAT(pdfText(folder.filePath("printed.pdf")),
                testing::AllOf(HasSubstr("Page 2 of"), Not(HasSubstr("Page 1 of"))));
}

TEST(Pagination, AChartShrinksALittleRatherThanLeaveAGap) {
    const auto pagesWith = [](double height) {
        return ui::paginate({{.height = 500}, {.height = height, .mayShrink = true}}, 1000);
    };
    EXPECT_NEAR(pagesWith(600).at(0).at(1).scale, 500.0 / 600, 1e-4);
    EXPECT_EQ(pagesWith(700).at(1).at(0).scale, 1);
}

TEST_F(Export, TheCsvOpensAgainAndNamesTheWindow) {
    chooseFromMenu("Worked example");
    const std::vector<std::string> params = column(Field::Params);
    chooseInNextDialog(folder.filePath("again.csv"));
    chooseFromMenu("Export CSV");
    chooseFromMenu("New");
    chooseInNextDialog(folder.filePath("again.csv"));
    chooseFromMenu("Open…");
    EXPECT_EQ(column(Field::Params), params);
    EXPECT_EQ(label("Model fits"), "155");
    EXPECT_THAT(window.windowTitle().toStdString(), HasSubstr("again.csv"));
}

} // namespace
} // namespace ncv::test
