#pragma once

#include "core/report/view.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/pages/blocks/chart_card.h"
#include "ui/pages/blocks/table_card.h"
#include "ui/pages/compare/verdict_page.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QResizeEvent>

#include <cstddef>
#include <vector>

namespace ncv::ui {

/// All models on the current metric.
class ComparePage : public VerdictPage {
    Q_OBJECT
public:
    explicit ComparePage(Document& document);

protected:
    void refresh() override;

    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();
    /// The metrics on the current data set.
    std::vector<MetricView> shownViews() const;
    void addOverviewCard();
    void showCharts(const MetricView& view);
    /// As many as the table of all metrics can hold without scrolling sideways.
    std::size_t metricsInRow() const;
    void showOverview();

    QWidget* evidence_ = new QWidget;
    ChartCard* ranking_ = new ChartCard(document());
    ChartCard* differences_ = new ChartCard(document());
    QLabel* adjustment_ = captionLabel();
    QVBoxLayout* overviewColumn_ = columnOf({}, space::apart);
    std::vector<TableCard*> overview_;
    std::size_t shownMetricsInRow_ = 0;
};

} // namespace ncv::ui
