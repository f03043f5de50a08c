#pragma once

#include "core/base/omission.h"
#include "core/table/findings.h"

#include <optional>
#include <string>
#include <string_view>

// Values of a log or a tree that belong to no fold. Only a whole name explains one: the rest is left to arithmetic, or
// else to the user.

namespace ncv::inline import {

struct SideValue {
    std::string label;
    std::string model;
    Excerpt number;
    bool isOneOfList = false;
};

/// Why whatever has this name is not the outer score of a fold. Absent if its name does not say.
std::optional<OmissionReason> whyNoFoldScore(std::string_view name);

/// Adds the value to the figures that are checked against the folds, or dismisses it, if its label says what it is.
void explain(const SideValue& value, Findings& findings);

} // namespace ncv::inline import
