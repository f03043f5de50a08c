#include "core/base/place.h"
#include "core/report/prose/figures.h"
#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QString>
#include <QStringList>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QUndoStack>
#include <Qt>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <string>

namespace ncv::test {
namespace {

class RandomUser : public Window {
protected:
    std::size_t below(std::size_t count) { return random_() % count; }
    QString oneOf(const QStringList& texts) { return texts[static_cast<qsizetype>(below(texts.size()))]; }
    QString score() {
        return below(12) == 0 ? oneOf({"x", "-3", "1e9", "NaN", "0,5", "85%", "<b>", "200"})
                              : QString("0.%1").arg(below(1000));
    }

    void trigger(const QString& text) {
        for (QAction* action : window.findChildren<QAction*>()) {
            if (action->text().remove('&') == text) {
                action->trigger();
                return;
            }
        }
        ADD_FAILURE() << "No action is called " << text.toStdString();
    }

    void moveCursor() {
        const auto field = static_cast<Field>(below(3) == 0 ? 2 + below(5) : 5);
        table().setFocus();
        table().showCell(below(window.document().model().folds.size()), field);
    }

    void pasteSomething() {
        moveCursor();
        table().showCell(below(std::min<std::size_t>(window.document().model().folds.size(), 6)), Field::Inner);
        QApplication::clipboard()->setText(
            below(2) == 0 ? QString("0.%1, 0.%2, 0.5").arg(below(99)).arg(below(99))
                          : QString("0.%1\t0.7\tC=%2\n0.6\t0.%3\tC=1").arg(below(99)).arg(below(3)).arg(below(99)));
        press(Qt::Key_V, Qt::ControlModifier);
    }

    void changeSetting() {
        const QString name = oneOf({"Title", "Inner folds", "Candidates", "Level", "z"});
        field(name).setFocus();
        press(Qt::Key_A, Qt::ControlModifier);
        type(oneOf({"3", "90", "2", "x"}));
        QTest::keyClick(&field<QComboBox>(oneOf({"Metric", "Better", "Problem"})),
                        below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
    }

    void act() {
        const std::size_t kind = below(20);
        if (kind < 7) {
            moveCursor();
            type(score() + oneOf({"\n", "\t"}));
        } else if (kind < 9) {
            pasteSomething();
        } else if (kind < 12) {
            moveCursor();
            trigger(oneOf({"Cut", "Delete", "Fill down", "Insert row above", "Remove rows", "Remove rows"}));
        } else if (kind < 15) {
            table().setFocus();
            press(below(3) == 0 ? Qt::Key_Y : Qt::Key_Z, Qt::ControlModifier);
        } else if (kind < 17) {
            trigger(study().models.size() > 3 ? "Remove model"
                                              : oneOf({"Add model", "Duplicate model", "Remove model", "Next model"}));
        } else if (kind < 19) {
            changeSetting();
        } else {
            auto& tabs = field<QTabBar>("Results");
            tabs.setCurrentIndex(static_cast<int>(below(tabs.count())));
        }
    }

    void expectFreshFigures() {
        const Analysis fresh = analyse(study());
        const SeriesId id = window.document().current();
        const ModelAnalysis* model = fresh.of(study(), id).find(id.model);
        ASSERT_TRUE(window.document().analysis() == fresh);
        ASSERT_EQ(column(Field::Outer).size(), study().models[id.model].folds.size());
        if (const std::string shown = label("headline"); shown != "(not shown)") {
            ASSERT_NE(model, nullptr);
            const Estimate estimate = estimateOf(viewOf(study(), fresh, fresh.of(study(), id)), *model);
            ASSERT_EQ(shown, estimate.headline.bounds);
            ASSERT_EQ(label("Mean"), estimate.value);
        }
    }

private:
    std::mt19937 random_{2024};
};

TEST_F(RandomUser, FiguresStayFreshAndUndoRestoresTheStart) {
    const Study start = study();
    for (int step = 0; step < 2000; ++step) {
        act();
        ASSERT_NO_FATAL_FAILURE(expectFreshFigures()) << "after step " << step;
    }
    const Study end = study();
    QUndoStack& history = window.document().history();
    const int steps = history.index();
    EXPECT_GT(steps, 500);
    window.hide();
    history.setIndex(0);
    EXPECT_EQ(study(), start);
    history.setIndex(steps);
    EXPECT_EQ(study(), end);
}

} // namespace
} // namespace ncv::test
