#pragma once

#include "ui/common/scrolling_page.h"
#include "ui/run/column_list.h"
#include "ui/run/plan_draft.h"

class QComboBox;
class QLabel;
class QToolButton;
class QVBoxLayout;

namespace ncv::ui {

/// The outcome, the models, the design and the validations of a plan.
class PlanSidebar : public ScrollingPage {
    Q_OBJECT

public:
    PlanSidebar(PlanDraft& draft, const ColumnList& columns);

private:
    QLayout* outcomeFields();
    QLayout* designFields();
    QLayout* validationFields();
    void follow();
    void followOutcome();
    void followValidations();

    PlanDraft& draft_;
    QComboBox* target_;
    QLabel* link_;
    QComboBox* positive_;
    QLabel* share_;
    QLabel* meaning_;
    QToolButton* otherProblem_;
    QLabel* design_;
    QVBoxLayout* validations_;
    std::vector<PlannedTable> shownValidations_;
};

} // namespace ncv::ui
