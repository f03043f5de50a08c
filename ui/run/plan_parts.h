#pragma once

#include "core/study/plan/plan.h"

#include <QString>

#include <cstddef>
#include <string>
#include <vector>

class QWidget;

// What the plan's page and its summary both show.

namespace ncv::ui {

/// The colour and marker of the model at that place in its study.
QWidget* markLabel(std::size_t model);

/// "5 outer × 3 inner folds, 10 repeats".
QString foldsText(const Plan& plan, std::size_t repeats, bool hasInnerFolds);

/// "Tuned on log loss", and the other choices that are not the usual ones.
QStringList designRemarks(const Plan& plan, const std::vector<std::string>& tunedMetrics);

/// "604 rows · 20 columns".
QString tableSizeText(std::size_t rows, std::size_t columns);

/// Empty if the user picks none.
QString chooseDataTable(QWidget* parent, const QString& caption);

} // namespace ncv::ui
