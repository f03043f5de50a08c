#pragma once

#include "core/report/view.h"
#include "ui/pages/blocks/chart_card.h"
#include "ui/pages/blocks/table_card.h"
#include "ui/pages/compare/verdict_page.h"

#include <QResizeEvent>
#include <QVBoxLayout>
#include <QWidget>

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

    QWidget* evidence_;
    ChartCard* ranking_;
    ChartCard* differences_;
    QLabel* adjustment_;
    QVBoxLayout* overviewColumn_;
    std::vector<TableCard*> overview_;
    std::size_t shownMetricsInRow_ = 0;
};

} // namespace ncv::ui
