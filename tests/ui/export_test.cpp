#include "tests/ui/window_fixture.h"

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
          "Outer mean", "5 200 0.918 0.894 0.864 0.030 0.054 max_depth=6, eta=0.05", "Page 1 of 2"}) {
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
    // In the headline, the axis title and both captions.
    EXPECT_EQ(ui::qs(text).simplified().remove(' ').count("a<b<imgsrc=x>"), 5); // And in the note on its direction.
}

TEST_F(Export, TheCsvOpensAgainAndNamesTheWindow) {
    chooseFromMenu("Worked example");
    const std::vector<std::string> params = column(Field::Params);
    chooseInNextDialog(folder.filePath("again.csv"));
    chooseFromMenu("Export CSV");
    press(Qt::Key_Z, Qt::ControlModifier);
    chooseInNextDialog(folder.filePath("again.csv"));
    chooseFromMenu("Open…");
    EXPECT_EQ(column(Field::Params), params);
    EXPECT_EQ(label("Model fits"), "155");
    EXPECT_THAT(window.windowTitle().toStdString(), HasSubstr("again.csv"));
}

} // namespace
} // namespace ncv::test
