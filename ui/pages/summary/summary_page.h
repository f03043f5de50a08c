#pragma once

#include "core/report/prose/figures.h"
#include "ui/charts/chart_view.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/note_list.h"
#include "ui/pages/direction_question.h"
#include "ui/pages/result_page.h"
#include "ui/pages/summary/figure_label.h"

#include <QLabel>

#include <array>
#include <utility>
#include <vector>

class QRadioButton;

namespace ncv::ui {

/// The current model's estimate, intervals, figures, fold graph and notes.
class SummaryPage : public ResultPage {
    Q_OBJECT

public:
    explicit SummaryPage(Document& document);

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
    DirectionQuestion* question_;
    std::array<std::pair<QRadioButton*, FigureLabel*>, intervalKinds.size()> intervals_{};
    std::vector<std::pair<QLabel*, FigureLabel*>> figures_;
    ChartView* chart_;
    NoteList* notes_;
};

} // namespace ncv::ui
