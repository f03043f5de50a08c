#pragma once

#include "core/study/study.h"

#include <filesystem>

namespace ncv::inline study {

class MemberReader;

// Each function completes a study that was read from `root`, a file of that format, to what the next format holds.

void migrateFromFormat1(Study& study, const MemberReader& root);
/// A run's table is looked for in the file's `folder`, unless the file names one of its own.
void migrateFromFormat2(Study& study, const MemberReader& root, const std::filesystem::path& folder);

/// Format 1 knows a data set only as a suffix: model "svm (iris)" has the scores of metric
/// "auc (iris)". This makes data sets of such suffixes. Unless that loses nothing and keeps the order of the
/// results, the study is left as it is, and gives the same figures under the same names.
void takeDataSetsFromNames(Study& study);

} // namespace ncv::inline study
