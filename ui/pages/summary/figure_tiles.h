#pragma once

#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <QWidget>

#include <vector>

namespace ncv::ui {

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
