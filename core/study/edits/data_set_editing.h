#pragma once

#include "core/base/result.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>

namespace ncv::inline study {

// Changes to a study's list of data sets, and to a model on all of them.

bool isDataSetNameTaken(const Study& study, const std::string& name);

/// `wanted`, or "wanted 2" if a data set has that name.
std::string freeDataSetName(const Study& study, const std::string& wanted);

/// At the end, with the models and the fold labels of data set `like`, and no scores.
void addDataSet(Study& study, const std::string& name, std::size_t like);

void renameDataSet(Study& study, std::size_t dataSet, const std::string& name);

/// The study must have another data set.
void removeDataSet(Study& study, std::size_t dataSet);

/// Adds a model without scores to that data set, on its first model's folds, and returns its index.
std::size_t addModelTo(Study& study, std::size_t dataSet, const std::string& name);

void addModelToAll(Study& study);

/// The study must have a model of another name.
void removeModelFromAll(Study& study, const std::string& name);

/// The study with the models of `added`, which names no data set, on a new one.
Result<Study> withDataSetAdded(Study study, Study added, const std::string& name, SeriesId beside);

} // namespace ncv::inline study
