#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

// What names say of data sets.

/// Whether enough of the different names (half and at least two, or else five) are known as data sets or call
/// themselves one: "iris", "CIFAR-10", "set A".
bool nameDataSets(const std::vector<std::string>& names);

/// Whether enough of the different names (half and at least two, or else five) mention a learner: "svm", "ResNet50".
bool nameLearners(const std::vector<std::string>& names);

/// "Avg. rank", "# wins", "W/T/L".
bool namesTally(std::string_view name);

/// "Adult ↓": only its arrow makes this a score's name, so it may as well be a data set's.
bool isOnlyArrowed(std::string_view name);

/// "iris" of "Dataset: iris".
std::string withoutDataSetLabel(const std::string& title);

} // namespace ncv::inline import
