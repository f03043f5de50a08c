#include "ui/pages/summary/summary_page.h"

#include "core/base/diagnostic.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/tables/tables.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/edits/edit.h"
#include "core/study/study.h"
#include "ui/charts/chart_view.h"
#include "ui/common/buttons.h"
#include "ui/export/share_menus.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/settings/design_change.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QMenu>
#include <QToolButton>

#include <functional>
#include <utility>

namespace ncv::ui {

SummaryPage::SummaryPage(Document& document)
    : ResultPage(document), checks_(new CheckList([this](const Check& check) { return remediesOf(check); })) {
    add({headline_, question_, tiles_, stretched(chart_), checks_});
    chart_->letStretch();
    checks_->foldAllButCautions();
    addTools();
    connectChart();

    connect(headline_, &Headline::intervalChosen, this, [&document](IntervalKind kind) {
        const auto choice = kind == IntervalKind::Recommended ? std::nullopt : std::optional(kind);
        document.edit(tr("Interval"), [&](StudyEditor& editor) { editor.settings().headline = choice; });
    });
}

void SummaryPage::addTools() {
    const auto figures = [this] { return allFiguresTable(document().view(), *document().result()); };
    QToolButton* all = textButton(tr("All figures"), Emphasis::Plain, Icon::List);
    connect(all, &QToolButton::clicked, this,
            [this, figures] { showBlocks(document(), tr("All figures"), {figures()}, this); });
    addTool(all);

    addTableCommands(addCopyMenu(), [this] { return presentFiguresTable(document().view(), *document().result()); });
}

void SummaryPage::connectChart() {
    chart_->view()->describeFoldsWith(
        [this](std::size_t row) { return foldDetails(document().view(), *document().result(), row); });
    connect(chart_->view(), &ChartView::foldClicked, this, &SummaryPage::foldClicked);
    connect(chart_->view(), &ChartView::foldPointedAt, this, &SummaryPage::foldPointedAt);
}

std::vector<Action> SummaryPage::remediesOf(const Check& check) {
    if (check.code == "left_out") {
        return {{tr("Review the reading…"), [this] { emit reviewRequested(); }}};
    }
    if (check.code == "same_splits") {
        return {{tr("They are different splits"), [this] {
                     document().edit(tr("Different splits"),
                                     [](StudyEditor& editor) { editor.settings().sameSplits = false; });
                 }}};
    }
    return actionsFor({.choices = check.choices}, [this](const Choice& choice) -> std::function<void()> {
        if (choice.setting != Setting::Repeats) {
            return {};
        }
        return [this, repeats = std::stoul(choice.value)] { takeAsRepeats(document(), repeats); };
    });
}

void SummaryPage::refresh() {
    const ModelAnalysis* model = document().result();
    if (!model) {
        return;
    }
    const MetricView view = document().view();
    headline_->present(view, *model);
    tiles_->present(view, *model);
    chart_->setChart(foldChart(view, *model));

    std::vector<Check> checks = estimateChecks(view, *model);
    question_->takeFrom(checks);
    checks_->setChecks(std::move(checks));
    if (std::exchange(isFirstRefresh_, false)) {
        checks_->openFirstCaution();
    }
}

} // namespace ncv::ui
