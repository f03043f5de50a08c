#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/import_study.h"
#include "core/table/grid.h"
#include "core/table/markup/html.h"
#include "core/table/markup/latex.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

/// Each row that has text, as "a|b|c".
std::vector<std::string> shownRows(const std::vector<Grid>& grids, std::size_t index = 0) {
    const Grid& grid = grids.at(index);
    std::vector<std::string> rows;
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        std::vector<std::string> cells;
        for (std::size_t column = 0; column < grid.width(row); ++column) {
            cells.emplace_back(grid.text(row, column));
        }
        if (const std::string text = join(cells, "|"); !text.empty()) {
            rows.push_back(text);
        }
    }
    return rows;
}

std::string htmlCell(std::string_view content) {
    return std::string(readHtml(cat("<table><tr><td>", content, "</td><td>x</td></tr></table>")).at(0).text(0, 0));
}

std::string latexCell(std::string_view content) {
    return std::string(readLatex(cat("\\begin{tabular}{ll}", content, " & x \\\\ \\end{tabular}")).at(0).text(0, 0));
}

std::vector<std::string> outerScoresOf(std::string_view text) {
    return columnOf(studyFrom(text), Field::Outer);
}

TEST(Html, TellsFootnotesFromExponentsAndNames) {
    EXPECT_EQ(htmlCell("0.73<sup>2</sup>"), "0.73");
    EXPECT_EQ(htmlCell("0.10<sup><a href=#n>[12]</a></sup>"), "0.10");
    EXPECT_EQ(htmlCell("73%<sup>a,b</sup>"), "73%");
    EXPECT_EQ(htmlCell("0.73<span style='vertical-align: super'>4</span>"), "0.73");
    EXPECT_EQ(htmlCell("0.73<sub>4</sub>"), "0.73");
    EXPECT_EQ(htmlCell("0.73**"), "0.73");
    EXPECT_EQ(htmlCell("0.73&dagger;"), "0.73");
    EXPECT_EQ(htmlCell("0.73&sup1;"), "0.73");
    EXPECT_EQ(htmlCell("<sup>1</sup>"), "");
    EXPECT_EQ(htmlCell("RMSE<sup>a</sup>"), "RMSE");
    EXPECT_EQ(htmlCell("<i>R</i><sup>2</sup>"), "R2");
    EXPECT_EQ(htmlCell("F<sub>1</sub>"), "F1");
    EXPECT_EQ(htmlCell("1.2 &times; 10<sup>&minus;3</sup>"), "1.2e-3");
    EXPECT_EQ(htmlCell("10<sup>2</sup>"), "10^2");
    EXPECT_EQ(htmlCell("0.73<sup>0.02</sup>"), "0.73^0.02");
}

TEST(Html, KeepsAMarkThatTellsTwoNamesApart) {
    const auto grids = readHtml("<table><tr><td>SVM<td>SVM<sup>*</sup><td>RF<sup>a</sup><td>RF</table>");
    EXPECT_THAT(shownRows(grids), ElementsAre("SVM|SVM^*|RF|RF"));
    EXPECT_EQ(grids[0].info.findings.notes.at(0).code, "marked_name");
}

TEST(Html, LeavesOutWhatIsHiddenOrStruckOut) {
    EXPECT_EQ(htmlCell("<span hidden>9</span>0.73"), "0.73");
    EXPECT_EQ(htmlCell("<span style='VISIBILITY:hidden !important'>9</span>0.73"), "0.73");
    EXPECT_EQ(htmlCell("<del><b>0.61</b></del> <ins>0.73</ins>"), "0.73");
    EXPECT_EQ(htmlCell("<s>0.61</s><sup>1</sup>"), "");

    const std::string page = "<style><!-- /* cells */ .old {text-decoration: line-through} td.key {display:none}"
                             "@media print {.x {display:none}} --></style><table><tr><th>fold<th>auc"
                             "<tr><td>1<td class=key>0.99<td class=x>0.71<tr class=old><td>2<td>0.52"
                             "<tr><td>2<td>0.74<tr style='display:none'><td>9<td>0.66<tr><td>3<td>0.78</table>";
    EXPECT_THAT(outerScoresOf(page), ElementsAre("0.71", "0.74", "0.78"));
    const std::vector<Grid> grids = readHtml(page);
    EXPECT_EQ(grids[0].info.findings.dismissals.size(), 5);
    EXPECT_EQ(grids[0].info.findings.notes.size(), 2);
}

TEST(Html, KeepsTheCellsOfAHiddenTable) {
    const auto grids = readHtml("<div hidden><table><tr><td>1<td>2</table></div>");
    EXPECT_THAT(shownRows(grids), ElementsAre("1|2"));
    EXPECT_TRUE(grids[0].info.isHidden);
}

TEST(Html, LaysOutSpansAndInnerTables) {
    EXPECT_THAT(shownRows(readHtml("<table><thead><tr><th rowspan=5>m<th colspan=2>s</thead>"
                                   "<tbody><tr><td rowspan=0>A<td>1<td>2<tr><td>3<td>4</tbody></table>")),
                ElementsAre("m|s|", "A|1|2", "|3|4"));
    const auto grids = readHtml("<table><tr><td><table><tr><td>1<td>2</table></td><td>b</td></tr></table>");
    EXPECT_THAT(shownRows(grids, 0), ElementsAre("1|2"));
    EXPECT_THAT(shownRows(grids, 1), ElementsAre("|b"));
}

TEST(Html, ReadsWhatProgramsPutOnTheClipboard) {
    const std::string rows = "<tr><td>fold</td><td>auc</td></tr><tr><td>1</td><td>0.71</td></tr>"
                             "<tr><td>2</td><td>0.74</td></tr><tr><td>3</td><td>0.78</td></tr>";
    for (const std::string& page :
         {cat("<meta charset='utf-8'>", rows),
          cat("Version:1.0\r\nStartHTML:0000000105\r\n<html><head><title>0.75</title><!--[if gte mso "
              "9]><xml>0.76</xml><![endif]-->"
              "</head><body><table><!--StartFragment--><col width=64>",
              rows,
              "<![if supportMisalignedColumns]><tr "
              "style='display:none'><td></td></tr><![endif]><!--EndFragment--></table></body></html>"),

          cat("<table>",
              replaceAll(rows, "0.74",
                         "<p class=MsoNormal>0.74<a href='#_ftn1'><span style='mso-special-character:footnote'>"
                         "<![if !supportFootnotes]>[1]<![endif]></span></a><o:p></o:p></p>"),
              "</table>")}) {
        EXPECT_THAT(outerScoresOf(page), ElementsAre("0.71", "0.74", "0.78")) << page;
    }
}

TEST(Markup, AsksAboutAScoreOutsideTheTable) {
    for (const char* text :
         {"<table><tr><th>fold<th>auc<tr><td>1<td>0.71<tr><td>2<td>0.74</table><p>The last gave 0.69.</p>",
          "\\begin{tabular}{ll}fold & auc\\\\1 & 0.71\\\\2 & 0.74\\end{tabular}\nThe last gave $0.69$."}) {
        const ImportedStudy imported = orRefuse(tryToRead(text));
        ASSERT_EQ(imported.questions.size(), 1) << text;
        EXPECT_THAT(imported.questions[0].sentence, HasSubstr("0.69"));
    }
}

TEST(Latex, TellsFootnotesFromExponentsAndNames) {
    for (const char* mark :
         {"$^2$", "$^{a,b}$", "$^\\dagger$", "\\textsuperscript{\\dag}", "\\tnote{1}", "\\footnotemark[3]",
          "\\footnote{Run 2 times.}", "*", "$^{**}$", "\\phantom{0}", " \\sout{\\textbf{0.61}}", "$_{2}$"}) {
        EXPECT_EQ(latexCell(cat("0.73", mark)), "0.73") << mark;
    }
    EXPECT_EQ(latexCell("$R^2$"), "R2");
    EXPECT_EQ(latexCell("$1.2 \\cdot 10^{-3}$"), "1.2e-3");
    EXPECT_EQ(latexCell("$2^{-5}$"), "2^-5");
    EXPECT_EQ(latexCell("\\makecell[l]{Outer\\\\AUC}"), "Outer AUC");
    EXPECT_EQ(latexCell("\\begin{tabular}[c]{@{}l@{}}Outer\\\\AUC\\end{tabular}"), "Outer AUC");
    EXPECT_EQ(latexCell("\\rule{0pt}{2.5ex}0.73"), "0.73");
}

TEST(Latex, PutsAMergedCellInItsFirstRow) {
    EXPECT_THAT(
        shownRows(readLatex("\\begin{tabular}{ll}\\multicolumn{2}{c}{s}\\\\ \\multirow[t]{2}*{A} & 1\\\\ & 2\\\\"
                            " & 3\\\\ \\multirow{-2}{*}{B} & 4\\\\\\end{tabular}")),
        ElementsAre("s|", "A|1", "|2", "B|3", "|4"));
}

TEST(Latex, TakesNoLayoutOrCommentForAScore) {
    EXPECT_THAT(outerScoresOf(R"(\begin{table}[h]\renewcommand{\arraystretch}{0.85}\setlength\tabcolsep{0.75em}
% \begin{tabular}{ll} 1 & 0.61 \\ 2 & 0.62 \end{tabular}
\begin{minipage}{0.65\textwidth}\scalebox{0.80}{\begin{tabular}{ll}
fold & auc \\
1 & 0.71 \\
% 2 & 0.63 \\
2 & 0.74 \\
\sout{3} & \sout{0.64} \\
3 & 0.78 \\
\end{tabular}}\end{minipage}\end{table})"),
                ElementsAre("0.71", "0.74", "0.78"));
}

} // namespace

} // namespace ncv::test
