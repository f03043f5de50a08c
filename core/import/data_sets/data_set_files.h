#pragma once

#include "core/base/diagnostic.h"
#include "core/import/assembly/merging.h"
#include "core/import/read_options.h"
#include "core/study/study.h"

#include <optional>
#include <vector>

namespace ncv::inline import {

// Several files or sheets, each with the results on one data set.

/// Makes each file a data set, if the user or their names say so. If they hold the same models and nothing says why, it
/// gives a question instead.
std::optional<Diagnostic> takeFilesForDataSets(std::vector<NamedStudy>& files, const ReadOptions& options);

/// Whether the study's data sets have names that are known as data sets, or call themselves one.
bool areNamedAsDataSets(const Study& study);

/// `mayBeModels` is false for tables of means, which cannot be compared in any other way.
Diagnostic whetherFilesAreDataSets(bool mayBeModels);

} // namespace ncv::inline import
