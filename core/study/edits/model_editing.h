#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>

namespace ncv::inline study {

// Changes to a study's lists of data sets, models and metrics. Each keeps a series for every model and metric.

/// `wanted`, or "wanted 2" if a model on that data set has that name.
std::string freeModelName(const Study& study, std::size_t dataSet, const std::string& wanted);
/// An empty model on the same data set and folds as model `like`, at the end.
void addModel(Study& study, std::size_t like);
void duplicateModel(Study& study, std::size_t model);
/// Renames the model on every data set. It stays the reference model if it was that.
void renameModel(Study& study, std::size_t model, const std::string& name);
/// Whether renaming would give two models of one data set the same name.
bool isModelNameTaken(const Study& study, std::size_t model, const std::string& name);
/// The study must have another model. A data set goes with its last model.
void removeModel(Study& study, std::size_t model);
/// From now on each model keeps its colour and marker, whichever others go.
void fixMarks(Study& study);

void addMetric(Study& study, const std::string& name);
/// The index of the study's metric of that name in any spelling. The metric is added if there is none.
std::size_t findOrAddMetric(Study& study, const Metric& metric);

/// The study must have another metric.
void removeMetric(Study& study, std::size_t metric);
void keepOnlyMetric(Study& study, std::size_t metric);
void keepOnlyDataSet(Study& study, std::size_t dataSet);

/// Drops the data sets that have no model left, and the reference if its model is gone.
void dropUnusedDataSetsAndReference(Study& study);

/// What becomes of a model that waits for its scores, when one of its name is added. If it stays, so do all indices.
enum class EmptyNamesake { GivesWay, Stays };

/// The study with the models of `added`, at its end. Metrics and data sets match by name. A lone unnamed metric, or an
/// unnamed data set, is taken for that of `beside`.
Result<Study> withModelsAdded(Study study, Study added, SeriesId beside,
                              EmptyNamesake namesake = EmptyNamesake::GivesWay);

/// Why the study is too large to analyse, if it is.
std::optional<Diagnostic> limitPassedBy(const Study& study);

/// Why an export cannot hold the pairs of models within every data set, if it cannot.
std::optional<Diagnostic> limitPassedByAllPairs(const Study& study);

} // namespace ncv::inline study
