#pragma once

#include "core/report/charts/chart.h"
#include "core/report/predictions/prediction_view.h"
#include "core/stats/predictions/pooled.h"
#include "ui/document/document.h"
#include "ui/pages/result_page.h"

#include <QLabel>
#include <QWidget>

#include <array>
#include <optional>

namespace ncv::ui {

class BlockList;
class ChartCard;
class CheckList;
class ConfusionTiles;
class TableCard;
class ThresholdBar;

/// What the rows themselves show: curves, the confusion at a threshold, and the pooled figures.
class PredictionsPage : public ResultPage {
    Q_OBJECT
public:
    explicit PredictionsPage(Document& document);

protected:
    void refresh() override;

private:
    void arrange();
    PredictionView predictionView() const;
    void showCharts(const PredictionView& view);
    void showFigures(const PredictionView& view, const PooledModel& model);
    void showTables(const PredictionView& view);
    /// Shows what that threshold would give, and leaves the study as it is.
    void preview(double threshold);

    QLabel* absence_;
    QWidget* content_;
    std::array<ChartCard*, 4> charts_{};
    std::optional<Chart> roc_;
    ThresholdBar* threshold_;
    ThresholdBar* horizon_;
    ConfusionTiles* confusion_;
    TableCard* performance_;
    BlockList* tables_;
    CheckList* checks_;
};

} // namespace ncv::ui
