#include "core/base/place.h"
#include "core/base/text.h"
#include "core/stats/analysis.h"
#include "core/study/cell.h"
#include "core/study/edits/edit.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/edits/model_editing.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "tests/core/property.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <array>

namespace ncv::test {
namespace {

std::size_t anyIndex(std::size_t count) {
    return between(0, static_cast<int>(count) - 1);
}

Cell anyScore() {
    const std::array<Cell, 6> cells{Cell(), Cell::invalid("x"), -0.5, between(1, 99) / 100.0, between(1, 99) / 100.0,
                                    0.5};
    return cells.at(anyIndex(cells.size()));
}

/// Three models on one data set and one on another, with a gain and a loss for metrics.
Study someStudy() {
    Study study = studyOfScores({someScores(4), someScores(4), someScores(4), someScores(3)});
    addMetric(study, "rmse");
    study.dataSets = {{"iris"}, {"wine"}};
    study.models.back().dataSet = 1;
    for (Model& model : study.models) {
        model.series[1] = model.series[0];
    }
    return study;
}

void editRowsAnyhow(StudyEditor& editor, SeriesId id) {
    const std::size_t rows = editor.study().models[id.model].folds.size();
    const std::size_t row = anyIndex(rows);
    switch (between(0, 5)) {
    case 0:
        return editor.editRows(id.model, [&](Model& model) { insertRows(model, row, between(0, 2)); });
    case 1:
        return editor.editRows(id.model, [&](Model& model) { removeRows(model, {row}); });
    case 2:
        return editor.editRows(id.model, [&](Model& model) { reshape(model, {anyIndex(4) + 1, anyIndex(2) + 1}); });
    case 3:
        return editor.editRow(id.model, row,
                              [&](Model& model) { setText(model, id.metric, row, Field::Fold, cat(between(1, 5))); });
    default:
        const auto field = static_cast<Field>(between(static_cast<int>(Field::Train), static_cast<int>(Field::Outer)));
        return editor.editRow(id.model, row, [&](Model& model) { setCell(model, id.metric, row, field, anyScore()); });
    }
}

void editAnyhow(StudyEditor& editor) {
    const SeriesId id{anyIndex(editor.study().models.size()), anyIndex(editor.study().metrics.size())};
    switch (between(0, 11)) {
    case 0:
        editor.settings().level = between(8, 9) / 10.0;
        break;
    case 1:
        editor.settings().innerFolds = between(2, 3);
        break;
    case 2:
        editor.presentation().decimals = between(1, 2);
        break;
    case 3:
        editor.metric(id.metric).rope = between(0, 2) / 100.0;
        break;
    case 4:
        editor.metric(id.metric).rename(between(0, 1) == 0 ? "mae" : "auc");
        break;
    case 5:
        editor.setCandidates(id.model, between(0, 3));
        break;
    case 6:
        editor.setNonNested(id, anyScore());
        break;
    default:
        editRowsAnyhow(editor, id);
    }
}

// The reference is a copy of the whole study before each edit, and an analysis from scratch after it.
TEST(Edit, UndoRedoAndReanalysisAgreeWithStartingAfresh) {
    expectAlways([] {
        Study study = someStudy();
        Analysis analysis = analyse(study);
        for (int step = 0; step < 8; ++step) {
            const Study before = study;
            StudyEditor editor(study);
            for (int part = between(1, 2); part > 0; --part) {
                editAnyhow(editor);
            }
            Edit edit = editor.finish();
            const Study after = study;

            edit.undo(study);
            RC_ASSERT(study == before);
            edit.redo(study);
            RC_ASSERT(study == after);
            reanalyse(analysis, study, edit.change());
            RC_ASSERT(analysis == analyse(study));
        }
    });
}

TEST(Edit, NamesOnlyWhatItTouched) {
    Study study = studyOfScores({{0.1, 0.2, 0.3}, {0.4, 0.5, 0.6}});
    StudyEditor editor(study);

    editor.editRows(1, [](Model& model) { setCell(model, 0, 1, Field::Outer, 0.55); });
    EXPECT_EQ(editor.finish().change(), (Change{.series = {{1, 0}}, .rows = RowRange{1, 2}}));

    editor.settings().title = "A title";
    EXPECT_FALSE(editor.finish().change().touchesFigures());

    editor.editRow(1, 1, [](Model& model) { setCell(model, 0, 1, Field::Outer, 0.55); });
    editor.metric(0);
    EXPECT_TRUE(editor.finish().isEmpty());
}

TEST(Edit, KeystrokesJoinAndVanishIfTheyEndWhereTheyBegan) {
    Study study = studyOfScores({{0.1, 0.2}}, "R");
    const Study start = study;
    StudyEditor editor(study);
    editor.metric(0).rename("RM");
    Edit typing = editor.finish();

    editor.metric(0).rename("RMSE");
    editor.settings().problem = ProblemType::Regression;
    ASSERT_TRUE(typing.absorb(editor.finish(), study));
    typing.undo(study);
    EXPECT_EQ(study, start);

    typing.redo(study);
    editor.metric(0).rename("R");
    editor.settings().problem = ProblemType::Classification;
    ASSERT_TRUE(typing.absorb(editor.finish(), study));
    EXPECT_TRUE(typing.isEmpty());
}

} // namespace

} // namespace ncv::test
