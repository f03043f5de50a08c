#include "core/base/place.h"
#include "core/learn/data/data_file.h"
#include "core/learn/nested_cv.h"
#include "core/report/build_report.h"
#include "core/report/prose/faults.h"
#include "core/report/prose/figures.h"
#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/file/study_file.h"
#include "core/study/study.h"
#include "tests/core/learn/run_support.h"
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

#include <QDialog>
#include <QPushButton>
#include <QRadioButton>
#include <QSlider>
#include <QTableView>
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

    template <typename Widget>
    Widget* anyUsable(QWidget& within) {
        QList<Widget*> widgets = within.findChildren<Widget*>();
        widgets.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return widgets.empty() ? nullptr : widgets[static_cast<qsizetype>(below(widgets.size()))];
    }

    void onUnexpectedDialog(QDialog& dialog) override {
        if (auto* name = anyUsable<QLineEdit>(dialog)) {
            name->setText(oneOf({"iris", "wine", "svm", "RMSE", "<i>"}));
        }
        if (auto* button = anyUsable<QPushButton>(dialog)) {
            button->click();
        }
        if (dialog.isVisible()) {
            dialog.reject();
        }
    }

    /// Scores, predictions, and models on several data sets.
    void importSomething() {
        QApplication::clipboard()->setText(
            oneOf({"fold,svm,rf\n1,0.9,0.8\n2,0.7,0.75\n3,0.8,0.6\n",
                   "fold,y_true,probability\n1,0,0.1\n1,0,0.4\n1,1,0.35\n1,1,0.8\n2,0,0.2\n2,1,0.6\n2,1,0.9\n",
                   "fold,y_true,y_pred\n1,1.5,1.1\n1,2.5,2.8\n2,3.5,3.1\n2,0.5,1.2\n",
                   "dataset,svm,rf\niris,0.95,0.93\nwine,0.81,0.84\nglass,0.66,0.72\n",
                   "dataset,fold,svm,rf\niris,1,0.9,0.8\niris,2,0.8,0.7\nwine,1,0.6,0.7\nwine,2,0.5,0.8\n"}));
        trigger("Paste table");
        settle();
    }

    /// Whatever is shown of the inputs and the results, which depends on what the study holds.
    void useAnyControl() {
        if (auto* slider = anyUsable<QSlider>(window); slider != nullptr && below(2) == 0) {
            slider->setValue(static_cast<int>(below(101)));
        } else if (auto* choice = anyUsable<QRadioButton>(window); choice != nullptr && below(3) == 0) {
            choice->click();
        } else if (auto* box = anyUsable<QComboBox>(window); box != nullptr && below(2) == 0) {
            QTest::keyClick(box, below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        } else if (auto* text = anyUsable<QLineEdit>(window)) {
            text->setFocus();
            text->selectAll();
            QTest::keyClicks(text, oneOf({"3", "90", "x & y"}));
        }
    }

    void typeIntoAnyTable() {
        auto* view = anyUsable<QTableView>(window);
        if (view == nullptr || view->model()->rowCount() == 0) {
            return;
        }
        const auto row = static_cast<int>(below(view->model()->rowCount()));
        const auto column = static_cast<int>(below(view->model()->columnCount()));
        view->setFocus();
        view->setCurrentIndex(view->model()->index(row, column));
        type(score() + "\n");
    }

    void actAnywhere() {
        const std::size_t kind = below(20);
        if (kind < 2) {
            importSomething();
        } else if (kind < 6) {
            trigger(oneOf({"Add data set…", "Rename data set…", "Remove data set", "Next data set", "Next data set",
                           "Add metric…", "Remove metric", "Add model", "Duplicate model", "Rename model…",
                           "Remove model", "Next model", "Remove rows", "Insert row above", "Fill down", "Cut"}));
        } else if (kind < 10) {
            useAnyControl();
        } else if (kind < 13) {
            typeIntoAnyTable();
        } else if (kind < 15) {
            QUndoStack& history = window.document().history();
            history.setIndex(history.index() + (below(3) == 0 ? 1 : -1));
        } else if (auto* tabs = anyUsable<QTabBar>(window); tabs != nullptr && tabs->count() > 0) {
            if (const auto tab = static_cast<int>(below(tabs->count())); tabs->isTabVisible(tab)) {
                tabs->setCurrentIndex(tab);
            }
        }
        settle();
    }

    void expectUndoToRestore(const Study& start, int fewestSteps) {
        const Study end = study();
        QUndoStack& history = window.document().history();
        const int steps = history.index();
        EXPECT_GT(steps, fewestSteps);
        window.hide();
        history.setIndex(0);
        EXPECT_EQ(study(), start);
        history.setIndex(steps);
        EXPECT_EQ(study(), end);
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
            ASSERT_EQ(shown, estimate.interval.bounds);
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
    expectUndoToRestore(start, 500);
}

TEST_F(RandomUser, RunsPredictionsAndDataSetsStayFreshAndCanBeSavedAndUndone) {
    const Study start =
        orRefuse(run(dataTable(40, 2, true), {.models = modelsOf({"logistic", "baseline"}), .grid = "0.1,1"}));
    window.document().reset(start, {});
    for (int step = 0; step < 600; ++step) {
        SCOPED_TRACE(step);
        actAnywhere();
        const Analysis fresh = analyse(study());
        ASSERT_TRUE(window.document().analysis() == fresh);
        const Result<Study> reopened = fromStudyFile(toStudyFile(study()));
        ASSERT_TRUE(reopened) << reopened.error().message();
        ASSERT_TRUE(analyse(*reopened) == fresh);
        if (!obstacleToReport(study(), fresh)) {
            buildReport(study(), fresh);
        }
    }
    expectUndoToRestore(start, 50);
}

} // namespace
} // namespace ncv::test
