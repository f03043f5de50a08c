#include "ui/charts/chart_painter.h"

#include "ui/charts/chart_item.h"
#include "ui/charts/chart_style.h"
#include "ui/charts/chart_text.h"

#include <QGraphicsScene>

namespace ncv::ui {

void paintChart(QPainter& painter, const Chart& chart, const QRectF& target) {
    QGraphicsScene scene;
    auto* item = new ChartItem;
    scene.addItem(item);
    item->present(chart, ChartStyle::forPaper(), target.size());
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    scene.render(&painter, target, QRectF({}, target.size()));
    painter.restore();
}

int paperHeight(const Chart& chart, double width) {
    constexpr int heightWithoutRows = 260;
    return heightFor(chart, ChartStyle::forPaper(), width, heightWithoutRows);
}

} // namespace ncv::ui
