#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "ui/theme/tokens.h"

#include <QLabel>
#include <QPaintEvent>
#include <QWidget>
#include <Qt>

#include <vector>

namespace ncv::ui {

/// A figure that explains itself in a tooltip, and can be copied by Ctrl+C or from its menu. A long one is set smaller.
class FigureLabel : public QLabel {
    Q_OBJECT

public:
    explicit FigureLabel(Type type, Qt::Alignment side = Qt::AlignLeft);

    void setFigure(const FigureLine& figure);

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// The few figures that a reader looks for after the estimate. One that the study cannot give has no tile.
class FigureTiles : public QWidget {
    Q_OBJECT
public:
    FigureTiles();

    void present(const MetricView& view, const ModelAnalysis& model);

private:
    class Tile;
    std::vector<Tile*> tiles_;
};

} // namespace ncv::ui
