#include "core/base/text.h"
#include "core/report/prose/methods.h"
#include "core/report/prose/unstated_items.h"
#include "core/report/report.h"
#include "core/report/view.h"
#include "core/report/writers/latex_text.h"
#include "core/report/writers/markup_writers.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <string>

namespace ncv::test {
namespace {

MethodsText methodsOf(const Study& study) {
    const Analysis analysis = analyse(study);
    return methodsText(viewsOf(study, analysis));
}

std::string unstatedIn(const Study& study) {
    const Analysis analysis = analyse(study);
    return join(unstatedItems(viewsOf(study, analysis)), " ");
}

// Figures from SciPy: see tests/core/stats/summary_test.cpp.
TEST(Methods, StatesTheEstimateWithBothIntervalsAndTheGaps) {
    const MethodsText text = methodsOf(studyFrom(workedExampleCsv, "roc_auc"));
    EXPECT_THAT(text.results, HasSubstr("ROC AUC was 0.8506 (5 folds; SD 0.0104; normal 95% CI 0.8415 to 0.8597; "
                                        "corrected t 95% CI 0.8313 to 0.8699)"));
    EXPECT_THAT(text.results, HasSubstr("best inner score was 0.0358 better"));
    EXPECT_THAT(join(text.references, " "), testing::AllOf(HasSubstr("Nadeau"), Not(HasSubstr("Holm"))));
}

TEST(Methods, ClaimsOnlyWhatItWasTold) {
    Study study = studyFrom(workedExampleCsv, "roc_auc");
    for (const char* claim : {"leak", "stratif", "seed", "standardis", "inner folds", "group"}) {
        EXPECT_THAT(methodsOf(study).methods, Not(HasSubstr(claim)));
    }
    EXPECT_THAT(unstatedIn(study), HasSubstr("random seed"));
    study.description.seed = "42";
    EXPECT_THAT(methodsOf(study).methods, HasSubstr("The random seed was 42."));
    EXPECT_THAT(unstatedIn(study), Not(HasSubstr("random seed")));
}

TEST(Markup, TheUsersTextStaysText) {
    const Table table{.columns = {{"Model", Align::Left}, {"Mean"}}, .rows = {{"=a_b|<i>*c*", "−1,234.5"}}};
    EXPECT_THAT(toMarkdown(table), HasSubstr("| =a\\_b\\|\\<i\\>\\*c\\* | −1,234.5 |"));
    EXPECT_THAT(toHtml(table), HasSubstr("'=a_b|&lt;i&gt;*c*</td>"));
    EXPECT_EQ(toCells(table), "Model\tMean\n'=a_b|<i>*c*\t-1234.5\n");
    EXPECT_THAT(toLatex(table), HasSubstr("\\toprule\nModel & Mean \\\\\n\\midrule"));
    EXPECT_EQ(latexText("_ % & # \\ ² α -- é中"),
              "\\_ \\% \\& \\# \\textbackslash{} \\textsuperscript{2} $\\alpha$ -{}- é{[}U+4E2D{]}");
}

} // namespace
} // namespace ncv::test
