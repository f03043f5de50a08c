#include "ui/pages/blocks/chart_card.h"

#include "core/report/charts/chart_look.h"
#include "ui/common/buttons.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/export/chart_editor.h"
#include "ui/export/share_menus.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QMenu>
#include <QToolButton>
#include <Qt>

#include <utility>

namespace ncv::ui {

ChartCard::ChartCard(Document& document) : document_(document) {
    const auto chart = [this] { return exported(); };
    auto* menu = new QMenu(this);
    addChartCommands(*menu, this, chart);
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    view_->addActions(menu->actions());

    QToolButton* edit = iconButton(Icon::Sliders, tr("Edit chart"));
    connect(edit, &QToolButton::clicked, this, [this, chart] { editChart(document_, chart, this); });
    heading_->addAtEnd(edit);
    heading_->addAtEnd(withMenu(iconButton(Icon::Download, tr("Export chart")), menu));

    setLayout(columnOf({heading_, view_, remark_, Stretch()}, space::tight));
    remark_->hide();
}

void ChartCard::setChart(Chart chart) {
    chart = withLook(std::move(chart), document_.study().presentation);
    ownTitle_ = std::exchange(chart.look.title, {});
    if (!hasOwnHeading_) {
        heading_->setTexts(qs(ownTitle_.empty() ? chart.title : ownTitle_),
                           chart.isCut ? tr("Some values lie beyond the axis") : qs(chart.gist));
    }
    view_->setChart(std::move(chart));
}

void ChartCard::letStretch() {
    constexpr int lowestChart = 200;
    auto* column = static_cast<QVBoxLayout*>(layout());
    column->setStretchFactor(view_, 1);
    column->setStretch(column->count() - 1, 0);
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view_->setMinimumHeight(scaled(lowestChart));
}

void ChartCard::setRemark(const QString& remark) {
    showText(remark_, remark);
}

void ChartCard::headWith(const QString& title, QWidget* control) {
    hasOwnHeading_ = true;
    heading_->setTexts(title, {});
    heading_->addControl(control);
}

Chart ChartCard::exported() const {
    Chart chart = view_->chart();
    chart.look.title = ownTitle_;
    return chart;
}

} // namespace ncv::ui
