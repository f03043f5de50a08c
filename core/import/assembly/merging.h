#pragma once

#include "core/study/study.h"

#include <string>
#include <vector>

namespace ncv {

struct NamedStudy {
    std::string path;
    Study study;
    bool foldsAreNamed = true;
};

/// Prepares the sheets of one workbook for merging: their names give the metric, the repeat or else the model.
void labelBySheets(std::vector<NamedStudy>& sheets);

/// Files with no fold in common are rows of one model. Files whose folds overlap are one model each, named
/// after the file, unless their columns complement each other: then they join by fold.
Study merged(std::vector<NamedStudy> files);

} // namespace ncv
