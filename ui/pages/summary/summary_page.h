#pragma once

#include "core/report/checks/checks.h"
#include "ui/common/callout.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/chart_card.h"
#include "ui/pages/blocks/check_list.h"
#include "ui/pages/direction_question.h"
#include "ui/pages/result_page.h"
#include "ui/pages/summary/figure_tiles.h"
#include "ui/pages/summary/headline.h"

#include <vector>

namespace ncv::ui {

/// The current model's estimate, interval, figures, fold graph and checks.
class SummaryPage : public ResultPage {
    Q_OBJECT
public:
    explicit SummaryPage(Document& document);

protected:
    void refresh() override;

private:
    void addTools();
    void connectChart();
    std::vector<Action> remediesOf(const Check& check);

    Headline* headline_ = new Headline;
    DirectionQuestion* question_ = new DirectionQuestion(document());
    FigureTiles* tiles_ = new FigureTiles;
    ChartCard* chart_ = new ChartCard(document());
    CheckList* checks_;
    bool isFirstRefresh_ = true;
};

} // namespace ncv::ui
