#pragma once

#include <span>
#include <string>

namespace ncv::inline study {

/// Of two classes in ascending order, the one that names an event: "case" beside "control", "HER2+" beside "HER2-",
/// "fraud" beside "non-fraud". If neither does, the greater.
std::string usualPositiveClass(std::span<const std::string> classes);

} // namespace ncv::inline study
