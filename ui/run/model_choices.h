#pragma once

#include "core/learn/learners/learner.h"
#include "core/learn/run_options.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "ui/run/grid_field.h"

#include <QString>
#include <QWidget>

#include <optional>
#include <string>
#include <utility>
#include <vector>

class QCheckBox;
class QGridLayout;
class QLabel;

namespace ncv::ui {

/// A tick for each learner that suits the problem, with the grids of those that are ticked, and the steps before them.
class ModelChoices : public QWidget {
    Q_OBJECT

public:
    ModelChoices();

    /// For another problem, it ticks the usual model and the baseline.
    void setScale(const DataScale& scale);
    void takeChoicesOf(const Study& study);
    void addTo(RunOptions& options) const;

    /// Empty if a run can start with these choices.
    QString complaint() const;

signals:
    void changed();

private:
    struct ParameterRow {
        std::string name;
        QLabel* label = nullptr;
        GridField* grid = nullptr;
        bool applies = false; ///< To this problem.
    };
    struct LearnerRows {
        const Learner* learner = nullptr;
        QCheckBox* tick = nullptr;
        std::vector<ParameterRow> parameters;
    };

    void addLearner(QGridLayout& grid, const Learner& learner);
    void announce();
    /// The grids of the ticked learners, each with its learner's and its parameter's name.
    std::vector<std::pair<ParameterGrid, const GridField*>> gridsInUse() const;

    std::vector<LearnerRows> learners_;
    std::vector<ParameterGrid> furtherGrids_; ///< Of an earlier run's parameters that have no field here.
    std::optional<ProblemType> problem_;
    QCheckBox* selects_;
    GridField* selection_;
    QCheckBox* balances_;
};

} // namespace ncv::ui
