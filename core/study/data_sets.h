#pragma once

#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline study {

// A study's models as a table of data sets by names.

/// Each name once, in the order in which they first come.
std::vector<std::string> distinctModelNames(const Study& study);

/// The indices of that data set's models.
std::vector<std::size_t> modelsOn(const Study& study, std::size_t dataSet);

std::optional<std::size_t> modelOn(const Study& study, std::size_t dataSet, std::string_view name);

/// Its name, or "Data set 2" if it has none.
std::string dataSetName(const Study& study, std::size_t dataSet);

/// The model's name without its data set, or "Model 2" if it has none.
std::string ownModelName(const Study& study, std::size_t model);

/// Whether there are several data sets and models, and each model has a single score on each: its mean.
bool hasOnlyMeans(const Study& study);

/// Whether there are several data sets and several models, which can be compared across them.
bool ranksAcrossDataSets(const Study& study);

} // namespace ncv::inline study
