#include "core/base/place.h"
#include "core/base/text.h"
#include "core/report/build_report.h"
#include "core/report/charts/chart.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/study/edits/edit.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_marks.h"
#include "ui/charts/chart_style.h"
#include "ui/charts/chart_text.h"
#include "ui/charts/chart_view.h"
#include "ui/common/qt_text.h"
#include "ui/pages/summary/summary_page.h"
#include "ui/render/pdf.h"
#include "ui/render/strip.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QFontMetricsF>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPageRanges>
#include <QPdfWriter>
#include <QPrintPreviewWidget>
#include <QSpinBox>
#include <QString>
#include <QStringList>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

#include <string>
#include <vector>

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
    for (const char* expected : {"Worked example", "0.8506 0.8303 to 0.8689", "Normal 95% CI 0.8415 to 0.8597",
                                 "Tuning-optimism gap 0.0358", "Model fits 155", "Mean and 95% CI",
                                 "5 200 0.918 0.894 0.864 0.030 0.054 max_depth=6, eta=0.05", "Page 1 of"}) {
        EXPECT_THAT(first, HasSubstr(expected));
    }
    EXPECT_THAT(outputOf("pdfimages", {"-list", path}), Not(HasSubstr(" image ")));
}

TEST_F(Export, MarkupStaysTextInThePdf) {
    paste("0.1, 0.2");
    typeInto("Title", "<b>p<0.05</b> & more");
    window.document().edit("Metric", [](StudyEditor& editor) { editor.metric(0).rename("a<b <img src=x>"); });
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
    window.findChild<ui::SummaryPage*>()
        ->tools()
        ->findChildren<QToolButton*>()
        .back()
        ->menu()
        ->actions()
        .front()
        ->trigger();
    EXPECT_THAT(QApplication::clipboard()->mimeData()->html().toStdString(), HasSubstr(">0.8506</td>"));
    showTab("Paper");
    typeInto("Where do the data come from?", "the kidney cohort");
    click(window, "Copy text");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
                testing::AllOf(HasSubstr("on the kidney cohort"), HasSubstr("was 0.8506")));
}

TEST_F(Export, ThePreviewsChoicesHoldForThePdf) {
    chooseFromMenu("Worked example");
    onNextDialog([](QDialog& dialog) {
        click(dialog, "Appendix");
        click(dialog, "Formulas");
        click(dialog, "Export PDF");
    });
    chooseInNextDialog(folder.filePath("a.pdf"));
    chooseFromMenu("Preview and print");
    EXPECT_THAT(pdfText(folder.filePath("a.pdf")),
                testing::AllOf(HasSubstr("Further figures"), Not(HasSubstr("Formulas"))));
}

TEST_F(Export, ThePreviewZooms) {
    chooseFromMenu("Worked example");
    onNextDialog([](QDialog& dialog) {
        const auto& pages = *dialog.findChild<QPrintPreviewWidget*>();
        const double fitted = pages.zoomFactor();
        click(dialog, "Zoom in");
        EXPECT_NEAR(pages.zoomFactor(), 1.25 * fitted, 0.01);
        click(dialog, "Whole page");
        EXPECT_LT(pages.zoomFactor(), fitted);
        dialog.reject();
    });
    chooseFromMenu("Preview and print");
}

TEST_F(Export, ThePaperPageAsksOnlyForWhatIsMissing) {
    chooseFromMenu("Diabetes");
    showTab("Paper");
    EXPECT_FALSE(field("What was the random seed?").isVisible());
    EXPECT_THAT(label("unknown"), HasSubstr("patient or site"));

    choose(field<QComboBox>("Do rows share a patient, a site or another unit?"), "No,");
    EXPECT_THAT(label("unknown"), Not(HasSubstr("patient or site")));
    EXPECT_THAT(label("Methods"), HasSubstr("Each row was an independent case."));
}

TEST_F(Export, TheChartEditorsChoicesAreSavedAndHoldOnTheCommandLine) {
    chooseFromMenu("Worked example");
    onNextDialog([this](QDialog& dialog) {
        QTest::keyClicks(&field<QLineEdit>("Title", &dialog), "Kidney <AUC>");
        QTest::keyClicks(&field<QLineEdit>("Axis from", &dialog), "0.5");
        QTest::keyClicks(&field<QLineEdit>("Axis to", &dialog), "1");
        choose(field<QComboBox>("Width", &dialog), "One column");
        click(dialog, "Greyscale");
        dialog.reject();
    });
    click(window, "Edit chart");
    EXPECT_EQ(field<ui::ChartView>("Scores by fold").chart().y.min, 0.5);
    EXPECT_EQ(window.document().history().count(), 1);

    chooseInNextDialog(folder.filePath("s.ncv"));
    chooseFromMenu("Save");
    const std::string svg = outputOf(NCV_PROGRAM, {"report", folder.filePath("s.ncv"), "--format", "svg"});
    EXPECT_THAT(svg, testing::AllOf(HasSubstr("Kidney &lt;AUC&gt;"), HasSubstr(">0.5<"), HasSubstr("width=\"84.9"),
                                    Not(HasSubstr("#d55e00"))));
    EXPECT_THAT(outputOf(NCV_PROGRAM, {"report", folder.filePath("s.ncv"), "--chart", "gaps", "--format", "svg"}),
                HasSubstr("#d55e00"));
}

TEST(ChartText, TheLastOfManyFoldsHasItsWholeLabel) {
    for (const int folds : {100, 1000, 10'000}) {
        Model model;
        for (int fold = 1; fold <= folds; ++fold) {
            model.folds.push_back({.label = cat(fold)});
        }
        const Chart chart{.x = foldAxis(model), .y = valueAxis("AUC", 0, 1)};
        const ui::ChartStyle style = ui::ChartStyle::forScreen();
        const ui::PlotScale scale{chart, ui::plotAreaOf(chart, style, {500, 300})};

        const Tick& last = chart.x.ticks.back();
        ASSERT_EQ(last.label, cat(folds));
        EXPECT_LE(scale({last.value, 0}).x() + QFontMetricsF(style.font).horizontalAdvance(ui::qs(last.label)) / 2,
                  500);
    }
}

TEST_F(Export, ChoicesMadeInTheWindowAreSavedAsTheFlagsAre) {
    const QString table = write("models.csv", "fold,A,B,C\n1,0.81,0.79,0.70\n2,0.79,0.78,0.72\n3,0.84,0.80,0.71\n");
    window.open({table});
    settle();
    onNextDialog([this](QDialog& dialog) {
        choose(field<QComboBox>("Error bars", &dialog), "SE");
        dialog.reject();
    });
    click(*field<ui::ChartView>("Ranking").parentWidget(), "Edit chart");
    choose(field<QComboBox>("Differences against"), "B");
    onNextDialog([this](QDialog& dialog) {
        field<QSpinBox>("Decimals", &dialog).setValue(2);
        dialog.reject();
    });
    chooseFromMenu("Preview and print");
    const QString saved = folder.filePath("s.ncv");
    chooseInNextDialog(saved);
    chooseFromMenu("Save");

    outputOf(NCV_PROGRAM, {"report", table, "--error-bars", "se", "--against", "B", "--decimals", "2", "-o",
                           folder.filePath("flags.ncv")});
    EXPECT_EQ(contentsOf(saved).toStdString(), contentsOf(folder.filePath("flags.ncv")).toStdString());

    chooseFromMenu("New");
    window.open({saved});
    showTab("Compare");
    EXPECT_EQ(field<ui::ChartView>("Ranking").chart().gist, "Mean ± 1 SE");
    EXPECT_EQ(field<QComboBox>("Differences against").currentText(), "B");
}

TEST_F(Export, WhatTheReaderLeftOutReachesThePdf) {
    paste("fold,auc,fit_time\n1,0.7,3.5\n2,0.9,3.6");
    chooseInNextDialog(folder.filePath("a.pdf"));
    chooseFromMenu("Export PDF");

    EXPECT_THAT(pdfText(folder.filePath("a.pdf")), HasSubstr("\"fit_time\" (a duration)"));
}

TEST_F(Export, TheTabsAndThePreviewFollowTheListOfSections) {
    chooseFromMenu("Diabetes");
    QStringList titles;
    QStringList pages;
    for (const Section& section : allSections()) {
        if (!section.suits(study())) {
            continue;
        }
        titles << ui::qs(section.title);
        if (section.page) {
            pages << ui::qs(section.page->title);
        }
    }

    const auto& tabs = field<QTabBar>("Results");
    ASSERT_EQ(tabs.count(), pages.size());
    for (int tab = 0; tab < tabs.count(); ++tab) {
        EXPECT_EQ(tabs.tabText(tab), pages[tab]);
    }
    onNextDialog([&](QDialog& dialog) {
        QStringList boxes;
        for (const QCheckBox* box : dialog.findChildren<QCheckBox*>()) {
            boxes << box->text();
        }
        EXPECT_EQ(boxes, titles << "Appendi&x");
        dialog.reject();
    });
    chooseFromMenu("Preview and print");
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
        return ui::paginate({{.height = 500}, {.height = height, .role = ui::StripRole::Chart}}, 1000);
    };
    EXPECT_NEAR(pagesWith(550).at(0).at(1).scale, 500.0 / 550, 1e-4);
    EXPECT_EQ(pagesWith(700).at(1).at(0).scale, 1);
}

TEST(Pagination, TextFillsThePageThatAChartDoesNotFitButAHeadingNeverPassesIt) {
    const auto stripsOnFirstPage = [](ui::StripRole third) {
        const ui::Strip chart{.height = 700, .role = ui::StripRole::Chart};
        return ui::paginate({{.height = 500}, chart, {.height = 100, .role = third}}, 1000).front().size();
    };
    EXPECT_EQ(stripsOnFirstPage(ui::StripRole::Text), 2U);
    EXPECT_EQ(stripsOnFirstPage(ui::StripRole::Heading), 1U);
}

TEST_F(Export, TheCsvOpensAgainAndNamesTheWindow) {
    chooseFromMenu("Worked example");
    const std::vector<std::string> params = column(Field::Params);
    onNextDialog([](QDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
    chooseInNextDialog(folder.filePath("summary.csv"));
    chooseFromMenu("Export CSV");
    EXPECT_EQ(contentsOf(folder.filePath("summary.csv")).count('\n'), 2);

    onNextDialog([](QDialog& dialog) {
        click(dialog, "Several tables");
        click(dialog, "Export");
    });
    chooseInNextDialog(folder.filePath("again.csv"));
    chooseFromMenu("Export CSV");
    chooseFromMenu("New");
    chooseInNextDialog(folder.filePath("again.csv"));
    chooseFromMenu("Open…");
    EXPECT_EQ(column(Field::Params), params);
    EXPECT_THAT(label("size"), HasSubstr("155 fits"));
    EXPECT_THAT(window.windowTitle().toStdString(), HasSubstr("again.csv"));
}

} // namespace
} // namespace ncv::test
