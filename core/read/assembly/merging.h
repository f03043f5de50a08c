#pragma once

#include "core/study/study.h"

namespace ncv {

struct NamedStudy {
    std::string path;
    Study study;
    bool foldsAreNamed = true;
};

/// Files with no fold in common are rows of one model. Files whose folds overlap are one model each, named
/// after the file, unless their columns complement each other: then they join by fold.
Study merged(std::vector<NamedStudy> files);

} // namespace ncv
