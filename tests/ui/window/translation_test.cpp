#include "core/learn/learners/learner.h"
#include "core/learn/param_grid.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/plan.h"
#include "ui/common/qt_text.h"
#include "ui/run/plan_page.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QCoreApplication>
#include <QRegularExpression>
#include <QString>
#include <QStringList>
#include <QTranslator>
#include <QWidget>
#include <gmock/gmock.h>

#include <algorithm>

namespace ncv::test {
namespace {

/// Puts a mark before every text that passes through tr().
class MarkingTranslator : public QTranslator {
public:
    MarkingTranslator() { QCoreApplication::installTranslator(this); }

    bool isEmpty() const override { return false; }
    QString translate(const char* /*context*/, const char* text, const char* /*disambiguation*/,
                      int /*count*/) const override {
        return u'§' + QString::fromUtf8(text);
    }
};

QStringList textsIn(const QWidget& root) {
    QStringList texts{root.windowTitle()};
    for (const QAction* action : root.findChildren<QAction*>()) {
        texts << action->text();
    }
    for (const QWidget* widget : root.findChildren<QWidget*>()) {
        texts << widget->accessibleName() << widget->whatsThis();
        for (const char* property : {"text", "placeholderText"}) {
            texts << widget->property(property).toString();
        }
    }
    return texts;
}

// Without scores, no text in these comes from core or from the user.
TEST(Translation, EveryWordOfTheEmptyWindowAndThePlanPagePassesThroughTr) {
    const MarkingTranslator translator;
    ui::MainWindow window;
    const ui::PlanPage page({}, nullptr);

    const QStringList texts = textsIn(window) + textsIn(page);

    EXPECT_GT(texts.filter("§").size(), 100);
    for (const QString& text : texts) {
        const bool hasWord = text.contains(QRegularExpression("[A-Za-z]{2}"));
        // The learners bring their own names.
        const bool isValue = std::ranges::count(learnerNames(), text.toStdString(), learnerTitle) > 0;
        EXPECT_TRUE(text.contains(u'§') || !hasWord || isValue) << text.toStdString();
    }
}

} // namespace

} // namespace ncv::test
