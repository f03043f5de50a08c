#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/study/cell.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/param_set.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <optional>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

TEST(Numbers, ReadsWhatPeopleWrite) {
    const auto point = [](std::string_view text) { return parseNumber(text, DecimalMark::Point); };
    EXPECT_EQ(point("85.1%"), 0.851);
    EXPECT_EQ(point("−1,234.5"), -1234.5);
    EXPECT_EQ(point("+.5"), 0.5);
    EXPECT_EQ(point("3.1E-05"), 3.1e-5);
    EXPECT_EQ(parseNumber("1.234,5", DecimalMark::Comma), 1234.5);
    EXPECT_EQ(parseNumber("1\u202F234,5 %", DecimalMark::Comma), 12.345);
    for (const char* text : {"0,85", "1,23", "0.9x1", "nan", "1.2.3", "--1", "%", "e5", "0x10", "1e"}) {
        EXPECT_EQ(point(text), std::nullopt) << text;
    }
}

TEST(Numbers, TypingTakesEitherMarkButNeverGuessesAThousand) {
    for (const DecimalMark habit : {DecimalMark::Point, DecimalMark::Comma}) {
        EXPECT_EQ(typedScoreCell("0,851", habit), Cell(0.851));
        EXPECT_EQ(typedScoreCell("0.851", habit), Cell(0.851));
        EXPECT_EQ(typedScoreCell("1.763", habit), Cell(1.763));
        EXPECT_TRUE(typedScoreCell("inf", habit).isInvalid());
        EXPECT_TRUE(typedScoreCell("NaN", habit).isEmpty());
        EXPECT_TRUE(typedSizeCell("12.5", habit).isInvalid());
        EXPECT_TRUE(typedSizeCell("0", habit).isInvalid());
    }
    EXPECT_EQ(typedScoreCell("1,763", DecimalMark::Comma), Cell(1.763));
    EXPECT_TRUE(typedScoreCell("1,763", DecimalMark::Point).isInvalid());
    EXPECT_THAT(whyNotScore("1,763").message(), HasSubstr("Write 1.763 or 1763"));
}

TEST(MetricCatalogue, KnowsDirectionsByAnySpelling) {
    for (const char* name :
         {"roc_auc", "F1_Macro", "R²", "Dice", "mIoU", "C-index", "Pearson r", "Brier skill score"}) {
        EXPECT_EQ(metricKindOf(name).direction, Direction::Higher) << name;
    }
    for (const char* name : {"RMSE (USD)", "classif.ce", "LogLoss", "brier_class", "Dice loss", "Error Rate"}) {
        EXPECT_EQ(metricKindOf(name).direction, Direction::Lower) << name;
    }
    for (const char* name : {"cost per case", "accuracy drop", "1-AUC"}) {
        EXPECT_EQ(metricKindOf(name).direction, std::nullopt) << name;
    }
    EXPECT_FALSE(metricKindOf("negative predictive value").namedNegative);
    EXPECT_EQ(metricLabel("neg_root_mean_squared_error"), "RMSE");
    EXPECT_EQ(metricLabel("f1_macro"), "Macro F1");
    EXPECT_EQ(metricLabel("recall_weighted"), "Weighted recall");
}

TEST(FoldLabels, SpellingsOfOneNumberAreOneLabel) {
    for (const char* label : {"1", "1.0", "Fold01", "fold 1", "1/5", "outer_fold_1"}) {
        EXPECT_EQ(labelNumber(label), 1) << label;
    }
    for (const char* label : {"Site 1", "1.5", "2021/22", "1a", ""}) {
        EXPECT_EQ(labelNumber(label), std::nullopt) << label;
    }
}

TEST(FoldEditing, LabelsStayWithTheirRows) {
    Study numbered = studyOfScores({{0.1, 0.2, 0.3}});
    removeRows(numbered.models[0], {0});
    insertRows(numbered.models[0], 1, 1);
    EXPECT_THAT(columnOf(numbered, Field::Fold), ElementsAre("2", "4", "3"));
    EXPECT_THAT(columnOf(numbered, Field::Outer), ElementsAre("0.2", "", "0.3"));

    Study named = studyFrom("site,outer\nOslo,0.1\nRome,0.2");
    insertRows(named.models[0], 0, 1);
    EXPECT_THAT(columnOf(named, Field::Fold), ElementsAre("3", "Oslo", "Rome"));
}

TEST(FoldEditing, ReshapingKeepsEachRepeatsScores) {
    Study study = studyOfScores({{0.1, 0.2, 0.3, 0.4}});
    regroup(study.models[0], 2);
    reshape(study.models[0], {3, 2});
    EXPECT_THAT(columnOf(study, Field::Outer), ElementsAre("0.1", "0.2", "", "0.3", "0.4", ""));
    EXPECT_EQ(rowsLostByReshape(study.models[0], {2, 2}), 0U);
    EXPECT_EQ(rowsLostByReshape(study.models[0], {1, 1}), 3U);
}

TEST(FoldEditing, AStatedDesignRegroupsOrRefuses) {
    const Study six = studyOfScores({{0.1, 0.2, 0.3, 0.4, 0.5, 0.6}});
    EXPECT_THAT(columnOf(*withDesign(six, 3, 2), Field::Repeat), ElementsAre("1", "1", "1", "2", "2", "2"));
    EXPECT_THAT(withDesign(six, 5, {}).error().message(), HasSubstr("has 6 folds, but 5 folds were stated"));
    EXPECT_THAT(choicesOf(withDesign(six, 3, {}).error(), Setting::Repeats), ElementsAre("2"));
    EXPECT_FALSE(withDesign(six, {}, 4));
}

TEST(ParamSet, ParsesOnceAndKeepsTheSpelling) {
    const ParamSet set("{'C': 1.0, 'kernel': 'rbf', 'depth': None}");

    EXPECT_EQ(set.text(), "{'C': 1.0, 'kernel': 'rbf', 'depth': None}");
    EXPECT_THAT(std::vector(set.parameters().begin(), set.parameters().end()),
                ElementsAre(Parameter{"C", "1.0"}, Parameter{"kernel", "rbf"}, Parameter{"depth", "None"}));
    EXPECT_EQ(set.parameters()[0].valueKey(), ParamSet("C=1").parameters()[0].valueKey());
    EXPECT_EQ(set.parameters()[2].valueKey(), ParamSet(R"({"depth": null})").parameters()[0].valueKey());
    EXPECT_TRUE(ParamSet("the defaults").parameters().empty());
}

TEST(Metric, ItsKindFollowsItsNameAndAChosenDirectionStaysApart) {
    Metric metric("val_rmse");
    metric.chosenDirection = Direction::Higher;
    EXPECT_EQ(metric.kind.direction, Direction::Lower);
    EXPECT_EQ(metric.kind.bounds.low, 0);

    metric.rename("profit");

    EXPECT_EQ(metric.kind, MetricKind());
    EXPECT_EQ(metric.chosenDirection, Direction::Higher);
}

} // namespace
} // namespace ncv::test
