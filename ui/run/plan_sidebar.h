#pragma once

#include "ui/common/buttons.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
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
    QComboBox* target_ = narrowableBox();
    QLabel* link_ = plainLabel();
    QComboBox* positive_ = narrowableBox();
    QLabel* share_ = plainLabel();
    QLabel* meaning_ = captionLabel();
    QToolButton* otherProblem_ = textButton({}, Emphasis::Link);
    QLabel* design_ = wrappingLabel();
    QVBoxLayout* validations_ = columnOf({});
    std::vector<PlannedTable> shownValidations_;
};

} // namespace ncv::ui
