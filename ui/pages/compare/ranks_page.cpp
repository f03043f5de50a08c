#include "ui/pages/compare/ranks_page.h"

#include "core/base/ranges.h"
#include "core/report/data_sets/across_tables.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/data_sets/rank_diagram.h"
#include "core/report/prose/faults.h"
#include "ui/common/qt_text.h"
#include "ui/export/share_menus.h"

#include <QComboBox>
#include <QMenu>

#include <utility>
#include <vector>

namespace ncv::ui {

RanksPage::RanksPage(Document& document)
    : VerdictPage(document, [this] {
          return std::vector<Block>{ranksTable(*view()), pairsAcrossTable(*view(), PairChoice::All)};
      }) {
    add({diagram_, checks(), against_, pairs(), means_, Stretch()});

    addTableCommands(*copyMenu()->addMenu(tr("Table of &means")),
                     [this] { return view() ? std::optional(meansTable(*view())) : std::nullopt; });
    addTableCommands(*copyMenu()->addMenu(tr("Table of &pairs")), [this] {
        return view() && view()->isRanked() ? std::optional(pairsAcrossTable(*view(), PairChoice::Brief))
                                            : std::nullopt;
    });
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
    against_->setVisible(isRanked && shown->hasSeveralPairs());
    pairs()->setVisible(isRanked);

    std::vector<Check> all = isRanked ? checksAcross(*shown) : std::vector<Check>();
    question()->takeFrom(all);
    checks()->setChecks(std::move(all));
    if (!shown) {
        showVerdict(fault ? tr("A cell needs correcting first.") : tr("There is nothing to rank yet."),
                    fault ? qs(fault->message())
                          : tr("Ranks need the scores of two models on two data sets, by this metric."));
        return;
    }

    const Verdict verdict = verdictAcross(*shown);
    showVerdict(qs(verdict.text), qs(verdict.detail));
    means_->setTable(meansTable(*shown));
    if (isRanked) {
        const std::vector<Rival> rivals = transformed(
            shown->across.ranking, [&](std::size_t model) { return Rival{shown->across.models[model].name, ""}; });
        showRivals(rivals.size() > mostModelsWithAllPairs ? tr("the best model") : tr("all models"), rivals);
        diagram_->setChart(rankDiagram(*shown));
        diagram_->setRemark(qs(meaningOfBars(*shown)));
        pairs()->setTable(pairsAcrossTable(*shown, PairChoice::Brief));
    }
}

} // namespace ncv::ui
