#pragma once

#include "core/base/place.h"
#include "core/base/result.h"
#include "core/study/cell.h"
#include "core/study/fold_labels.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// Changes to a model's rows. Each keeps the folds and every metric's scores in step.

namespace ncv::inline study {

/// Sets a size or a score.
void setCell(Model& model, std::size_t metric, std::size_t row, Field field, Cell cell);
/// Sets a label or the hyperparameters. Other metrics that shared those hyperparameters keep sharing them.
void setText(Model& model, std::size_t metric, std::size_t row, Field field, std::string text);

/// Labels pair the folds of two models, so each stays with its row. A new row takes a number that no row has: the one
/// that is missing at its place, if one is.
void insertRows(Model& model, std::size_t at, std::size_t count);
void removeRows(Model& model, const std::vector<std::size_t>& rows);

/// Gives the model an empty row for each of `all` that it skips, if its folds are some of those and in their order. A
/// model that only ends early stays as it is, since folds without labels are numbered so too. Returns the skipped
/// folds.
std::vector<Fold> addSkippedFolds(Model& model, const std::vector<Fold>& all);
/// Appends rows up to `count`; with repeats, whole further repeats.
void growTo(Model& model, std::size_t count);

/// How many rows with data `reshape` would drop.
std::size_t rowsLostByReshape(const Model& model, Shape shape);
/// Lengthens or shortens every repeat, and adds or drops repeats at the end.
void reshape(Model& model, Shape shape);
/// Takes the rows, in order, as repeats of `folds` folds each.
void regroup(Model& model, std::size_t folds);

/// Checks the study against the stated numbers of folds and repeats, regrouping rows that have no repeat label.
Result<Study> withDesign(Study study, std::optional<std::size_t> folds, std::optional<std::size_t> repeats);

} // namespace ncv::inline study
