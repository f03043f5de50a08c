#pragma once

#include "core/base/diagnostic.h"
#include "core/study/plan/plan.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline study {

/// One part of a plan as text. The command line's options, the study file's keys, the command in a report and the
/// answers to a doubt are all made from these.
struct PlanOption {
    using Values = std::vector<std::string>;

    std::string name;  ///< "outer-folds".
    std::string shape; ///< Of its value, for the help: "COLUMN". Empty for a flag, whose one value is empty.
    std::string help;
    /// Takes the values of one use or several. Throws a Refusal that says what to give instead.
    std::function<void(Plan&, const Values&)> set;
    /// The values that would give a default plan this part. None if it has that already.
    std::function<Values(const Plan&)> get;
    bool isRepeatable = false;
    std::string_view heading;
};

/// In the order in which they must be set.
std::span<const PlanOption> planOptions();

/// An answer to a doubt, which sets that option.
Choice planChoice(std::string option, std::string value, std::string label);

/// The same plan if the choice is not about one.
Plan withChoice(Plan plan, const Choice& choice);

} // namespace ncv::inline study
