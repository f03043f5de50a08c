#include "ui/pages/ranks/ranks_page.h"

#include "core/report/charts/chart.h"
#include "core/report/checks/check.h"
#include "core/report/data_sets/across_notes.h"
#include "core/report/data_sets/across_tables.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/data_sets/rank_diagram.h"
#include "core/report/prose/faults.h"
#include "core/report/report.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/blocks_dialog.h"
#include "ui/pages/blocks/chart_card.h"
#include "ui/pages/blocks/check_list.h"
#include "ui/pages/blocks/table_card.h"
#include "ui/pages/blocks/table_view.h"
#include "ui/pages/direction_question.h"
#include "ui/pages/result_page.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QToolButton>
#include <QVBoxLayout>

#include <optional>
#include <utility>
#include <vector>

namespace ncv::ui {

RanksPage::RanksPage(Document& document)
    : ResultPage(document),
      verdict_(titleLabel({}, Type::Figure)),
      detail_(wrappingLabel({}, Tone::Muted)),
      question_(new DirectionQuestion(document)),
      diagram_(new ChartCard(document)),
      means_(new TableCard),
      pairs_(new TableCard(TableView::BoldCells::Shaded)),
      checks_(new CheckList) {
    verdict_->setObjectName("verdict");
    detail_->setObjectName("detail");
    arrange();
    addTools();
}

void RanksPage::arrange() {
    auto* answer = new QVBoxLayout;
    answer->setSpacing(space::close);
    answer->addWidget(verdict_);
    answer->addWidget(detail_);

    column()->addLayout(answer);
    column()->addWidget(question_);
    column()->addWidget(diagram_);
    column()->addWidget(checks_);
    column()->addWidget(means_);
    column()->addWidget(pairs_);
    column()->addStretch(1);
}

void RanksPage::addTools() {
    QToolButton* all = textButton(tr("All tests…"), Emphasis::Link);
    all->setFont(fontOf(Type::Caption));
    connect(all, &QToolButton::clicked, this, [this] {
        showBlocks(document(), tr("All tests"), {ranksTable(*view()), pairsAcrossTable(*view(), PairChoice::All)},
                   this);
    });
    pairs_->addBesideFootnote(all);

    QToolButton* copy = textButton(tr("Copy verdict"), Emphasis::Plain, Icon::Copy);
    connect(copy, &QToolButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(verdict_->text() + " " + detail_->text()); });
    addTool(copy);
}

std::optional<AcrossView> RanksPage::view() const {
    const AcrossDataSets* across = document().analysis().acrossOf(document().current().metric);
    if (across == nullptr) {
        return std::nullopt;
    }
    return AcrossView{document().study(), document().analysis(), *across};
}

void RanksPage::refresh() {
    // An invalid cell would pass for a missing model, and change the ranks in silence.
    const auto fault = document().analysis().faults.empty()
                           ? std::nullopt
                           : obstacleToReport(document().study(), document().analysis());
    const std::optional<AcrossView> shown = fault ? std::nullopt : view();
    const bool isRanked = shown && shown->isRanked();
    means_->setVisible(shown.has_value());
    diagram_->setVisible(isRanked);
    pairs_->setVisible(isRanked);

    std::vector<Check> checks = isRanked ? checksAcross(*shown) : std::vector<Check>();
    question_->takeFrom(checks);
    checks_->setChecks(std::move(checks));
    if (!shown) {
        verdict_->setText(fault ? tr("A cell needs correcting first.") : tr("There is nothing to rank yet."));
        detail_->setText(fault ? qs(fault->message())
                               : tr("Ranks need the scores of two models on two data sets, by this metric."));
        return;
    }

    const Verdict verdict = verdictAcross(*shown);
    verdict_->setText(qs(verdict.text));
    detail_->setText(qs(verdict.detail));
    means_->setTable(meansTable(*shown));
    if (isRanked) {
        diagram_->setChart(rankDiagram(*shown));
        diagram_->setRemark(qs(meaningOfBars(*shown)));
        pairs_->setTable(pairsAcrossTable(*shown, PairChoice::Brief));
    }
}

} // namespace ncv::ui
