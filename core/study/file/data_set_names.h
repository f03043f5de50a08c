#pragma once

#include "core/study/study.h"

namespace ncv::inline study {

/// Format 1 knows a data set only as a suffix: model "svm (iris)" has the scores of metric
/// "auc (iris)". This makes data sets of such suffixes. Unless that loses nothing and keeps the order of the
/// results, the study is left as it is, and gives the same figures under the same names.
void takeDataSetsFromNames(Study& study);

} // namespace ncv::inline study
