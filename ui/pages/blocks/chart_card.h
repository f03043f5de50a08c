#pragma once

#include "core/report/charts/chart.h"
#include "ui/charts/chart_view.h"
#include "ui/common/labels.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/heading_row.h"

#include <QString>
#include <QWidget>

#include <string>

class QLabel;

namespace ncv::ui {

/// A chart under its heading, with a button to edit it and one to export it.
class ChartCard : public QWidget {
    Q_OBJECT
public:
    explicit ChartCard(Document& document);

    /// The chart gets the look that the study has for it.
    void setChart(Chart chart);

    /// The chart then takes whatever height the page has left.
    void letStretch();

    /// Under the chart: what its reader must know.
    void setRemark(const QString& remark);

    /// The heading then has this title and the control, whatever the chart is called.
    void headWith(const QString& title, QWidget* control);

    ChartView* view() const { return view_; }

private:
    Chart exported() const;

    Document& document_;
    HeadingRow* heading_ = new HeadingRow;
    ChartView* view_ = new ChartView;
    QLabel* remark_ = captionLabel();
    std::string ownTitle_; ///< The user's. It stands in the heading, so that charts side by side stay level.
    bool hasOwnHeading_ = false;
};

} // namespace ncv::ui
