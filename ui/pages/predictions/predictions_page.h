#pragma once

#include "core/report/charts/chart.h"
#include "core/report/predictions/prediction_view.h"
#include "core/stats/predictions/pooled.h"
#include "ui/common/labels.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/pages/blocks/check_list.h"
#include "ui/pages/blocks/table_card.h"
#include "ui/pages/predictions/confusion_tiles.h"
#include "ui/pages/result_page.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QLabel>
#include <QWidget>

#include <array>
#include <optional>

namespace ncv::ui {

class ChartCard;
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

    QLabel* absence_ = titleLabel(tr("This model has fold scores, but no predictions."), Type::Figure);
    QWidget* content_ = new QWidget;
    std::array<ChartCard*, 4> charts_{};
    std::optional<Chart> roc_;
    ThresholdBar* threshold_;
    ThresholdBar* horizon_;
    ConfusionTiles* confusion_ = new ConfusionTiles;
    TableCard* performance_ = new TableCard;
    BlockList* tables_ = new BlockList(document());
    CheckList* checks_ = new CheckList;
};

} // namespace ncv::ui
