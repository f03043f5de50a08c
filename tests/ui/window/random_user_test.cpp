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
#include "ui/import/review/pattern_list.h"
#include "ui/import/review/review_page.h"
#include "ui/import/review/source_text.h"
#include "ui/run/plan_page.h"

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

#include <QCheckBox>
#include <QDialog>
#include <QMenu>
#include <QPushButton>
#include <QRadioButton>
#include <QSlider>
#include <QTableView>
#include <QTextCursor>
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

    ui::PlanDraft* draft() { return window.findChild<ui::PlanDraft*>(); }

    /// Answers the open question, or else gives some column any role or type that its menus offer.
    void changePlan() {
        if (const auto& open = draft()->obstacles();
            !open.empty() && !open.front().remedy.choices.empty() && below(3) > 0) {
            draft()->answer(open.front().remedy.choices[below(open.front().remedy.choices.size())]);
            return;
        }
        auto& columns = field<QTableView>("Columns");
        columns.selectRow(static_cast<int>(below(columns.model()->rowCount())));
        const QList<QMenu*> menus = columns.parentWidget()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly);
        QMenu* menu = menus[below(4) == 0 ? 1 : 0];
        emit menu->aboutToShow();
        menu->actions()[static_cast<qsizetype>(below(2) == 0 ? 0 : below(menu->actions().size()))]->trigger();
        draft()->edit([](Plan& plan) {
            plan.repeats = plan.roles.time.empty() ? std::optional(1) : std::nullopt;
            plan.grid = "0.1,1";
        });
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

TEST_F(RandomUser, APlanThatCanRunRunsAndItsStudyKeepsIt) {
    const std::string data =
        withColumn(withColumn(dataTable(48, 2, true), "site", [](int row) { return cat("s", row % 6); }), "days",
                   [](int row) { return cat(row * 7 % 31 + 1); });
    chooseInNextDialog(write("cases.csv", QByteArray::fromStdString(data)));
    chooseFromMenu("Run on data");
    int runs = 0;
    for (int step = 0; step < 120; ++step) {
        SCOPED_TRACE(step);
        ASSERT_TRUE(QTest::qWaitFor([&] { return draft() != nullptr && !draft()->isChecking(); }, 60'000));
        ASSERT_EQ(draft()->prepared() != nullptr, draft()->obstacles().empty());
        if (step < 12 * (runs + 1) || !draft()->prepared()) {
            changePlan();
            continue;
        }
        const ColumnRoles roles = draft()->plan().roles;
        const int before = window.document().history().index();
        click(field("Plan"), "Run");
        ASSERT_TRUE(QTest::qWaitFor([&] { return window.document().history().index() > before; }, 120'000)) << banner();
        settle();
        ++runs;
        EXPECT_EQ(study().run->roles().target, roles.target);
        EXPECT_EQ(study().run->roles().group, roles.group);
        ASSERT_TRUE(window.document().analysis() == analyse(study()));
        EXPECT_EQ(orRefuse(fromStudyFile(toStudyFile(study()))).run->plan, study().run->plan);
        chooseFromMenu("Run on data");
    }
    EXPECT_GT(runs, 3);
}

TEST_F(RandomUser, PointingAnywhereImportsOnlyNumbersOfTheText) {
    const QString log = "== oak ==\npart 1 q 0.811 (0.5) n 40\nstep 3 loss 0.31\npart 2 q 0.822 (0.6) n 41\n"
                        "== elm ==\npart 1 q 0.713 (0.7) n 40\nstep 3 loss 0.32\npart 2 q 0.724 (0.4) n 41\n";
    int imports = 0;
    for (int round = 0; round < 25; ++round) {
        SCOPED_TRACE(round);
        window.document().reset(blankStudy(), {});
        paste(log);
        auto* text = window.findChild<ui::SourceText*>();
        ASSERT_NE(text, nullptr);
        for (int count = 0; count < 4; ++count) {
            QTextCursor cursor(text->document());
            cursor.setPosition(
                static_cast<int>(count < 2 ? log.indexOf(count == 0 ? "0.811" : "oak") : below(log.size())));
            text->setTextCursor(cursor);
            QTest::keyClick(text, Qt::Key_Space);
            settle();
            if (auto* role = anyUsable<QComboBox>(*text); role != nullptr && count > 1 && below(3) == 0) {
                QTest::keyClick(role, Qt::Key_Down);
                settle();
            }
        }
        auto* review = window.findChild<ui::ReviewPage*>();
        review->findChild<ui::PatternList*>()->findChild<QCheckBox*>()->setChecked(false);
        for (QPushButton* button : review->findChildren<QPushButton*>()) {
            button->text().startsWith("&Import") ? button->click() : void();
        }
        settle();
        imports += hasData(study()) ? 1 : 0;
        for (const Model& model : study().models) {
            for (const Series& series : model.series) {
                for (const Scores& row : series.rows) {
                    EXPECT_THAT(log.toStdString(), HasSubstr(row.outer.text()));
                }
            }
        }
    }
    EXPECT_GT(imports, 3);
}

TEST_F(RandomUser, AReloadGivesTheFilesScoresWhateverWasEditedBefore) {
    const auto rewrite = [&](int first) {
        return write(
            "scores.csv",
            QString("model,fold,outer_auc\nsvm,1,0.%1\nsvm,2,0.82\nrf,1,0.9\nrf,2,0.91\n").arg(first).toUtf8());
    };
    window.open({rewrite(50)});
    settle();
    for (int round = 1; round <= 6; ++round) {
        SCOPED_TRACE(round);
        for (int step = 0; step < 10; ++step) {
            moveCursor();
            below(2) == 0 ? type(QString("0.%1\n").arg(below(1000)))
                          : trigger(oneOf({"Next model", "Insert row above", "Fill down"}));
        }
        const Study before = study();
        rewrite(50 + round);
        ASSERT_TRUE(QTest::qWaitFor([&] { return banner().find("has changed") != std::string::npos; }, 60'000));
        click(window, "Reload");
        settle();
        ASSERT_EQ(study().models.size(), 2U);
        EXPECT_EQ(study().models[0].series[0].rows.at(0).outer.text(), cat("0.", 50 + round));
        EXPECT_EQ(study().models[1].folds.size(), 2U);
        ASSERT_NO_FATAL_FAILURE(expectFreshFigures());
        window.document().history().undo();
        EXPECT_EQ(study(), before);
        window.document().history().redo();
    }
}

} // namespace
} // namespace ncv::test
