#pragma once

#include <QString>

namespace ncv::ui {

/// Whether the file is more likely a table to run on than one of scores: many rows, names that speak of no folds,
/// models or metrics, and a column of a few values or columns on unlike scales.
bool looksLikeCases(const QString& path);

} // namespace ncv::ui
