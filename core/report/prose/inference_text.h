#pragma once

#include "core/report/view.h"

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

/// Sentences of a methods text, with the works that they cite.
struct CitedText {
    std::vector<std::string> sentences;
    std::set<std::string_view> references;
};

/// How the estimates, their intervals and the tests were computed.
CitedText inferenceText(const std::vector<MetricView>& views);

} // namespace ncv
