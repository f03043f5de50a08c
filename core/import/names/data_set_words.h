#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

// What names say of data sets.

/// Whether at least half of the different names, and two, are known as data sets or call themselves one: "iris",
/// "CIFAR-10", "set A".
bool nameDataSets(const std::vector<std::string>& names);

/// The same for models: "svm", "ResNet50".
bool nameLearners(const std::vector<std::string>& names);

/// "Avg. rank", "# wins", "W/T/L".
bool namesTally(std::string_view name);

/// "Adult ↓": only its arrow makes this a score's name, so it may as well be a data set's.
bool isOnlyArrowed(std::string_view name);

/// "iris" of "Dataset: iris".
std::string withoutDataSetLabel(const std::string& title);

} // namespace ncv::inline import
