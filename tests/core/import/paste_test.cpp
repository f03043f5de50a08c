#include "core/base/place.h"
#include "core/import/paste.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace ncv::test {
namespace {

std::optional<CellBlock> pasted(std::string_view text, Field at) {
    constexpr std::array fields{Field::Repeat, Field::Fold,  Field::Size,  Field::Train,
                                Field::Inner,  Field::Outer, Field::Params};
    return cellsToPaste(text, std::span(fields).subspan(static_cast<std::size_t>(at)));
}

TEST(Paste, AListRunsDownTheColumn) {
    const CellBlock three{{"0.842"}, {"0.857"}, {"0.851"}};
    for (const char* list : {"0.842, 0.857, 0.851", "0.842,0.857,0.851", "[0.842 0.857\n 0.851]", "0.842; 0.857; 0.851",
                             "0.842\r\n0.857\r\n0.851\r\n", "0.842\t0.857\t0.851", "array([0.842, 0.857, 0.851])"}) {
        EXPECT_EQ(pasted(list, Field::Outer), three) << list;
    }
    EXPECT_EQ(pasted("200,200,200,200,200", Field::Size), CellBlock(5, {"200"}));
    EXPECT_EQ(pasted("200,200", Field::Size), CellBlock(2, {"200"}));
}

TEST(Paste, ADecimalCommaIsNoSeparator) {
    EXPECT_EQ(pasted("0,85", Field::Outer), (CellBlock{{"0,85"}}));
    for (const char* list : {"0,85\n0,86", "0,85; 0,86", "0,85, 0,86", "0,85 0,86"}) {
        EXPECT_EQ(pasted(list, Field::Outer), (CellBlock{{"0,85"}, {"0,86"}})) << list;
    }
}

TEST(Paste, ABlockKeepsItsShapeAndItsBadCells) {
    EXPECT_EQ(pasted("0.9\t0.8\n0.7\t0.6x", Field::Inner), (CellBlock{{"0.9", "0.8"}, {"0.7", "0.6x"}}));
    EXPECT_EQ(pasted("0.9\n\n0.7", Field::Outer), (CellBlock{{"0.9"}, {""}, {"0.7"}}));
}

TEST(Paste, HyperparametersGoOneFoldALine) {
    EXPECT_EQ(pasted("C=1, gamma=0.1\n{'C': 2, 'k': 3}\n", Field::Params),
              (CellBlock{{"C=1, gamma=0.1"}, {"{'C': 2, 'k': 3}"}}));
}

TEST(Paste, AnythingWithHeadersIsAWholeTable) {
    for (const Field at : {Field::Fold, Field::Outer, Field::Params}) {
        EXPECT_EQ(pasted(workedExampleCsv, at), std::nullopt);
        EXPECT_EQ(pasted("Fold\tOuter\n1\t0.8", at), std::nullopt);
    }
    EXPECT_EQ(pasted("SVM\tForest\n0.7\t0.8", Field::Inner), std::nullopt);
    EXPECT_EQ(pasted("{'test_score': array([0.8, 0.9]), 'fit_time': array([1.5, 2.5])}", Field::Outer), std::nullopt);
}

TEST(Paste, CopiedCellsComeBackAsTheyWere) {
    const CellBlock block{{"-0.5", "=SUM(A1)"}, {"", "a\tb \"c\"\nd"}};
    EXPECT_THAT(clipboardText(block), HasSubstr("-0.5\t'=SUM"));
    EXPECT_EQ(pasted(clipboardText(block), Field::Outer), block);
}

} // namespace
} // namespace ncv::test
