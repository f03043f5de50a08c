#pragma once

#include "core/study/study.h"

#include <string>
#include <vector>

namespace ncv::inline import {

/// The study that was read from one file or sheet.
struct NamedStudy {
    std::string path;
    Study study;
    bool foldsAreNamed = true; ///< Otherwise they are only numbered by their order.
};

std::vector<std::string> pathsOf(const std::vector<NamedStudy>& files);

bool hasOneUnnamedMetric(const Study& study);

/// Prepares the sheets of one workbook for merging: their names give the metric, the repeat or else the model.
/// Sheets that are data sets need none of it.
void labelBySheets(std::vector<NamedStudy>& sheets);

/// Files with no fold in common are rows of one model. Files whose folds overlap are one model each, named
/// after the file, unless their columns complement each other: then they join by fold.
Study merged(std::vector<NamedStudy> files);

} // namespace ncv::inline import
