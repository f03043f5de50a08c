#pragma once

#include "core/report/view.h"

#include <string>
#include <vector>

// The sentences of a paper on importance, subgroups and validations. Each is left out with its section.

namespace ncv::inline report {

constexpr std::string_view predictorsKey = "predictors";
constexpr std::string_view validationKey = "validation";

std::vector<std::string> reviewMethods(const Study& study, const Analysis& analysis);
std::string reviewResults(const std::vector<MetricView>& views);

} // namespace ncv::inline report
