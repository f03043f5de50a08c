#pragma once

#include "core/report/data_sets/across_view.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/pages/blocks/chart_card.h"
#include "ui/pages/compare/verdict_page.h"

#include <QComboBox>

#include <optional>

namespace ncv::ui {

/// The models across all data sets: the verdict, the critical-difference diagram, the means and the pairs.
class RanksPage : public VerdictPage {
    Q_OBJECT

public:
    explicit RanksPage(Document& document);

protected:
    void refresh() override;

private:
    /// Absent while the shown metric has nothing to compare.
    std::optional<AcrossView> view() const;

    ChartCard* diagram_ = new ChartCard(document());
    TableCard* means_ = new TableCard;
    QWidget* against_ = widgetOf(rowOf({plainLabel(tr("Show the pairs of")), reference(), Stretch()}));
};

} // namespace ncv::ui
