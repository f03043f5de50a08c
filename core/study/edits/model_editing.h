#pragma once

#include "core/base/result.h"
#include "core/study/study.h"

// Changes to a study's lists of models and metrics. Each keeps a series for every model and metric.
namespace ncv {

/// `wanted`, or "wanted 2" if a model has that name.
std::string freeModelName(const Study& study, const std::string& wanted);
/// An empty model on the same folds as model `like`, at the end.
void addModel(Study& study, std::size_t like);
void duplicateModel(Study& study, std::size_t model);
/// The study must have another.
void removeModel(Study& study, std::size_t model);
void addMetric(Study& study, const std::string& name);
/// The study must have another.
void removeMetric(Study& study, std::size_t metric);

/// The study with the models of `added`. Metrics match by name; a lone unnamed one is taken for `metric`.
Result<Study> withModelsAdded(Study study, Study added, std::size_t metric);
/// Why the study is too large to analyse, if it is.
std::optional<std::string> limitPassedBy(const Study& study);

} // namespace ncv
