#pragma once

#include "ui/charts/chart_view.h"
#include "ui/results/figure_label.h"
#include "ui/results/note_list.h"
#include "ui/results/result_page.h"

#include <array>

class QRadioButton;

namespace ncv::ui {

/// The current model's estimate, intervals, figures, fold graph and notes.
class SummaryPage : public ResultPage {
    Q_OBJECT

public:
    explicit SummaryPage(Document& document);

signals:
    void foldClicked(std::size_t row);

protected:
    void refresh() override;

private:
    void addHeadline();
    void addIntervals();
    void addFigures();
    void addShareButtons();

    QLabel* subject_;
    FigureLabel* mean_;
    QLabel* interval_;
    QLabel* remark_;
    std::array<std::pair<QRadioButton*, FigureLabel*>, 3> intervals_{};
    std::vector<std::pair<QLabel*, FigureLabel*>> figures_;
    ChartView* chart_;
    NoteList* notes_;
};

} // namespace ncv::ui
