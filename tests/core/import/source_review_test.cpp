#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/corrections.h"
#include "core/import/import_study.h"
#include "core/import/layout/sections.h"
#include "core/import/proposals.h"
#include "core/import/readers/formats.h"
#include "core/import/review/source_review.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

namespace ncv::test {
namespace {

SourceReview reviewOfText(const std::string& text, const Place& focus = {}) {
    return reviewOf(propose({{"input", text}}, {})->front(), {}, focus);
}

/// Corrects the first bad cell as the review does, and reads again.
Study withFirstBadCellAs(const std::string& text, const std::string& after) {
    for (const ReviewRow& row : reviewOfText(text).rows) {
        for (ReviewCell cell : row.cells) {
            if (cell.isInvalid) {
                cell.place.source = "input";
                const std::array corrections{Correction{cell.place, cell.text, after}};
                const ImportedStudy imported =
                    orRefuse(importStudy(*propose({{"input", text}}, {}, allReaders(), corrections)));
                EXPECT_THAT(imported.questions, testing::IsEmpty()) << text;
                return imported.study;
            }
        }
    }
    throw std::runtime_error("No bad cell in " + text);
}

TEST(SourceReviews, ShowEveryRowWithItsFate) {
    const SourceReview review = reviewOfText("My results\nfold,auc,fit_time\n1,0.70,3.5\n2,0.90,3.6\nmean,0.80,3.55\n");
    std::vector<ReviewRow::Kind> kinds;
    std::ranges::transform(review.rows, std::back_inserter(kinds), &ReviewRow::kind);
    using enum ReviewRow::Kind;
    EXPECT_THAT(kinds, ElementsAre(LeftOut, Header, Read, Read, LeftOut));
    EXPECT_EQ(review.rows.back().whyLeftOut, OmissionReason::Summary);
    EXPECT_EQ(review.columns[2].whyLeftOut, OmissionReason::Duration);

    std::vector<std::string> read;
    for (const ReviewNumber& number : review.numbers) {
        if (!number.whyLeftOut) {
            read.push_back(review.text.substr(number.offset, number.length));
        }
    }
    EXPECT_THAT(read, ElementsAre("1", "0.70", "2", "0.90"));
}

TEST(SourceReviews, OfALongTableShowThePartWithTheTrouble) {
    std::string text = "fold,auc\n";
    for (int fold = 1; fold <= 5000; ++fold) {
        text += cat(fold, ",0.", 500 + fold % 97, "\n");
    }
    const SourceReview review = reviewOfText(text, {.line = 4000});
    EXPECT_EQ(std::ranges::count(review.rows, 4000U, &ReviewRow::line), 1);
    EXPECT_GT(review.rowsNotShown, 4000U);
    EXPECT_THAT(review.text, HasSubstr("\n3999,0."));
}

TEST(Corrections, ReachTheStudyFromEveryKindOfSource) {
    for (const char* text :
         {"fold,auc\n1,0.81\n2,0.8.2\n3,0.83\n", "fold;auc\n1;0.81\n2;O.82\n3;0.83\n",
          "model,fold1,fold2,fold3\nsvm,0.81,0.8.2,0.83\n", "[0.81, 0.8.2, 0.83]",
          "| fold | auc |\n|--|--|\n| 1 | 0.81 |\n| 2 | 0.8.2 |\n| 3 | 0.83 |\n",
          "<table><tr><th>fold<th>auc<tr><td>1<td>0.81<tr><td>2<td>0.8.2<tr><td>3<td>0.83</table>"}) {
        EXPECT_THAT(columnOf(withFirstBadCellAs(text, "0.82"), Field::Outer), ElementsAre("0.81", "0.82", "0.83"))
            << text;
        EXPECT_THAT(columnOf(withFirstBadCellAs(text, ""), Field::Outer), ElementsAre("0.81", "", "0.83")) << text;
    }
}

} // namespace

} // namespace ncv::test
