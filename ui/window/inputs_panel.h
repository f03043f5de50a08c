#pragma once

#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/data_sets/data_set_bar.h"
#include "ui/data_sets/means_grid.h"
#include "ui/document/document.h"
#include "ui/folds/fold_panel.h"
#include "ui/folds/fold_view.h"
#include "ui/folds/prediction_table.h"
#include "ui/folds/series_bar.h"
#include "ui/run/plan_summary.h"
#include "ui/settings/settings_panel.h"
#include "ui/theme/drawing.h"

#include <QResizeEvent>
#include <QToolButton>
#include <QWidget>

#include <array>

class QLabel;

namespace ncv::ui {

/// All that the user enters: the settings, the models' tabs and the fold table, over a line that sums them up.
class InputsPanel : public QWidget {
    Q_OBJECT
public:
    explicit InputsPanel(Document& document);

    SeriesBar* series() const { return series_; }
    DataSetBar* dataSets() const { return dataSets_; }
    FoldView* table() const { return folds_->table(); }
    MeansGrid* means() const { return means_; }
    /// The plan, the fold table or the grid of means, whichever is shown.
    QWidget* shownTable() const;

    /// Takes in whatever is being typed, so that a command sees it.
    void finishTyping();

signals:
    void planEditRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addSwitches();
    void follow();

    Document& document_;
    SettingsPanel* settings_ = new SettingsPanel(document_);
    DataSetBar* dataSets_;
    SeriesBar* series_;
    FoldPanel* folds_ = new FoldPanel(document_);
    QWidget* rows_ = new PredictionTable(document_);
    MeansGrid* means_;
    QWidget* switch_ = nullptr;
    QToolButton* showsRows_ = nullptr;
    PlanSummary* plan_ = new PlanSummary(document_);
    QWidget* runSwitch_ = nullptr;
    std::array<QToolButton*, 3> runViews_{}; ///< The plan, the folds and the predictions.
    QToolButton* budget_ = textButton(tr("Count the fits…"), Emphasis::Link);
    QLabel* size_ = captionLabel();
    QWidget* footer_;
};

} // namespace ncv::ui
