#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

struct Parameter {
    std::string name;
    std::string value; ///< As spelled, without quotation marks.

    bool operator==(const Parameter&) const = default;
};

/// Reads `a=1, b=2`, a Python dict, a JSON object or `Estimator(a=1)`. Absent for any other text.
std::optional<std::vector<Parameter>> parseParameters(std::string_view text);

} // namespace ncv
