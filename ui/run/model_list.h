#pragma once

#include "ui/common/layouts.h"
#include "ui/run/column_list.h"
#include "ui/run/plan_draft.h"

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

class QMenu;
class QToolButton;

namespace ncv::ui {

/// The plan's models, each with its name, its learner and its predictors.
class ModelList : public QWidget {
    Q_OBJECT

public:
    ModelList(PlanDraft& draft, const ColumnList& columns);

private:
    void follow();
    QWidget* cardOf(std::size_t model);
    void fillLearners(QMenu& menu, const std::function<void(Plan&, const std::string&)>& choose);
    void fillPredictors(QMenu& menu, std::size_t model);
    void rename(std::size_t model);
    void pickPredictors(std::size_t model);
    void setPredictors(std::size_t model, const std::vector<std::size_t>& columns);
    void offerScores(QMenu& menu);
    /// Whether a model can be given the column.
    bool canPredict(std::size_t column) const;

    PlanDraft& draft_;
    const ColumnList& columns_;
    QVBoxLayout* cards_ = columnOf({}, 0, inset(1, 1));
    std::vector<PlannedModel> shown_;
    std::vector<QToolButton*> counts_; ///< Null for a model that has no predictors to choose.
};

} // namespace ncv::ui
