#pragma once

#include "core/report/view.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/chart_card.h"
#include "ui/pages/blocks/check_list.h"
#include "ui/pages/blocks/table_card.h"
#include "ui/pages/direction_question.h"
#include "ui/pages/result_page.h"

#include <QResizeEvent>
#include <QVBoxLayout>
#include <QWidget>

#include <cstddef>
#include <vector>

class QComboBox;
class QLabel;

namespace ncv::ui {

/// All models on the current metric.
class ComparePage : public ResultPage {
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
    void addTools();
    void chooseReference();
    void showReference(const MetricView& view);
    void showCharts(const MetricView& view);
    /// As many as the table of all metrics can hold without scrolling sideways.
    std::size_t metricsInRow() const;
    void showOverview();

    DirectionQuestion* question_;
    QLabel* verdict_;
    QLabel* detail_;
    QWidget* evidence_;
    ChartCard* ranking_;
    ChartCard* differences_;
    QComboBox* reference_;
    QLabel* adjustment_;
    QVBoxLayout* overviewColumn_;
    std::vector<TableCard*> overview_;
    std::size_t shownMetricsInRow_ = 0;
    TableCard* pairs_;
    CheckList* checks_;
};

} // namespace ncv::ui
