#include "core/base/place.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"
#include "ui/common/qt_text.h"
#include "ui/common/scrolling_page.h"
#include "ui/theme/tokens.h"

#include <QAbstractScrollArea>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QPoint>
#include <QScrollArea>
#include <QScrollBar>
#include <QSize>
#include <QSpontaneKeyEvent>
#include <QString>
#include <QTabBar>
#include <QWheelEvent>
#include <QWidget>
#include <Qt>
#include <gmock/gmock.h>

#include <functional>
#include <optional>

namespace ncv::test {
namespace {

class Frame : public Window {
protected:
    /// Twelve models with long names, on four metrics.
    void openLargeStudy() {
        QString csv = "model,fold,size,train_auc,inner_auc,auc,accuracy,brier,log_loss,params\n";
        for (int model = 0; model < 12; ++model) {
            for (int fold = 1; fold <= 5; ++fold) {
                const double score = 0.6 + 0.02 * model + 0.003 * ((fold * 7 + model * 3) % 11);
                csv +=
                    QString(
                        "Gradient boosting with a long name %1,%2,200,0.97,0.9,%3,%3,%4,%4,\"depth=%2, rate=0.05\"\n")
                        .arg(model)
                        .arg(fold)
                        .arg(score)
                        .arg(1 - score);
            }
        }
        paste(csv);
    }

    void onEveryTab(const std::function<void()>& look) {
        auto& tabs = field<QTabBar>("Results");
        for (int tab = 0; tab < tabs.count(); ++tab) {
            showTab(tabs.tabText(tab));
            settle();
            SCOPED_TRACE(tabs.tabText(tab).toStdString());
            look();
        }
    }
};

TEST_F(Frame, NothingLiesBeyondTheWindowsSideAtAnySize) {
    openLargeStudy();
    for (const QSize size : {QSize(960, 540), QSize(1100, 600), QSize(1280, 720)}) {
        window.resize(size);
        settle();
        ASSERT_EQ(window.size(), size);
        onEveryTab([&] {
            for (const QWidget* widget : window.centralWidget()->findChildren<QWidget*>()) {
                if (widget->isVisible() && !widget->isWindow()) {
                    EXPECT_LE(widget->mapTo(&window, widget->rect().topRight()).x(), size.width())
                        << widget->metaObject()->className();
                }
            }
            for (const QAbstractScrollArea* area : window.findChildren<ui::ScrollingPage*>()) {
                EXPECT_TRUE(!area->isVisible() || area->horizontalScrollBar()->maximum() == 0) << size.width();
            }
        });
    }
}

TEST_F(Frame, InANarrowWindowTheInputsAreTheFirstTabAndTypingStaysThere) {
    window.resize(960, 600);
    settle();
    auto& tabs = field<QTabBar>("Results");
    type("0.8\n0.9\n");
    EXPECT_EQ(tabs.tabText(tabs.currentIndex()), "Inputs");
    press(Qt::Key_F6);
    EXPECT_EQ(label("Mean"), "0.8500");

    window.resize(1280, 720);
    settle();
    EXPECT_EQ(tabs.tabText(0), "Summary");
    EXPECT_TRUE(table().isVisible());
}

TEST_F(Frame, F9HidesTheInputsAndF6BringsThemBack) {
    chooseFromMenu("Worked example");
    press(Qt::Key_F9);
    EXPECT_FALSE(table().isVisible());
    press(Qt::Key_F6);
    EXPECT_TRUE(table().hasFocus());
}

TEST_F(Frame, F6MarksThePageThatItGoesTo) {
    chooseFromMenu("Worked example");
    auto& page = field("Summary");
    const auto edge = [&] { return page.grab().toImage().pixelColor(0, 50); };
    EXPECT_EQ(edge(), ui::colours().page);
    press(Qt::Key_F6);
    EXPECT_TRUE(page.hasFocus());
    EXPECT_EQ(edge(), ui::colours().accent);
}

TEST_F(Frame, TheWheelScrollsThePageUnlessTheBoxHasTheFocus) {
    openLargeStudy();
    auto& box = field<QComboBox>("Differences against");
    const auto turnWheel = [&] {
        const QPoint at = box.mapTo(&window, box.rect().center());
        QWheelEvent wheel(at, window.mapToGlobal(at), {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QSpontaneKeyEvent::setSpontaneous(&wheel); // Only then does Qt pass it on to the parents.
        QApplication::instance()->notify(window.windowHandle(), &wheel);
    };

    auto& page = field<QScrollArea>("Compare");
    settle();
    page.ensureWidgetVisible(&box);
    const int before = page.verticalScrollBar()->value();
    turnWheel();
    EXPECT_EQ(study().presentation.reference, std::nullopt);
    EXPECT_GT(page.verticalScrollBar()->value(), before);

    box.setFocus();
    turnWheel();
    EXPECT_NE(study().presentation.reference, std::nullopt);
}

TEST_F(Frame, ABannerGoesWithItsCause) {
    type("0.8\n0.9x\n");
    chooseFromMenu("Export PDF");
    EXPECT_THAT(banner(), HasSubstr("Nothing was exported"));
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(banner(), "");

    press(Qt::Key_Y, Qt::ControlModifier);
    chooseFromMenu("Export PDF");
    table().showCell(1, Field::Outer);
    type("0.9\n");
    EXPECT_EQ(banner(), "");
}

TEST_F(Frame, EverythingThatTakesTheFocusHasANameAndEveryChartATextAlternative) {
    chooseFromMenu("Diabetes");
    onEveryTab([&] {
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            const bool isPartOfAField = widget->focusProxy() != nullptr;
            if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 && !isPartOfAField) {
                EXPECT_NE(QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name), "")
                    << widget->metaObject()->className();
            }
        }
        for (const ui::ChartView* chart : window.findChildren<ui::ChartView*>()) {
            if (chart->isVisible()) {
                EXPECT_GT(chart->accessibleDescription().size(), ui::qs(chart->chart().caption).size());
            }
        }
    });
}

} // namespace

} // namespace ncv::test
