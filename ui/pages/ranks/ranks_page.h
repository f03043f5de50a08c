#pragma once

#include "core/report/data_sets/across_view.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/chart_card.h"
#include "ui/pages/blocks/check_list.h"
#include "ui/pages/blocks/table_card.h"
#include "ui/pages/direction_question.h"
#include "ui/pages/result_page.h"

#include <optional>

class QLabel;

namespace ncv::ui {

/// The models across all data sets: the verdict, the critical-difference diagram, the means and the pairs.
class RanksPage : public ResultPage {
    Q_OBJECT

public:
    explicit RanksPage(Document& document);

protected:
    void refresh() override;

private:
    void arrange();
    void addTools();
    /// Absent while the shown metric has nothing to compare.
    std::optional<AcrossView> view() const;

    QLabel* verdict_;
    QLabel* detail_;
    DirectionQuestion* question_;
    ChartCard* diagram_;
    TableCard* means_;
    TableCard* pairs_;
    CheckList* checks_;
};

} // namespace ncv::ui
