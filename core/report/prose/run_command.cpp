#include "core/report/prose/run_command.h"

#include "core/base/text.h"
#include "core/study/plan/plan_options.h"

#include <string_view>

namespace ncv::inline report {
namespace {

/// A value that starts with a hyphen would pass for an option.
std::string optionText(std::string_view option, std::string_view value) {
    return value.empty() ? cat(" --", option)
                         : cat(" --", option, value.starts_with('-') ? "=" : " ", shellWord(value));
}

} // namespace

std::string commandOfRun(const Study& study) {
    // No folder is named, and what the table decided is spelled out.
    const RunRecord& run = *study.run;
    Plan plan = run.plan;
    plan.repeats = run.repeats;
    plan.reading.sheet = run.sheet.empty() ? std::nullopt : std::optional(run.sheet);
    for (PlannedTable& table : plan.validations) {
        table.path = table.name();
    }

    std::string command = cat("ncv run ", plan.table.path == pipedTable ? "-" : shellWord(plan.table.name()));
    for (const PlanOption& option : planOptions()) {
        for (const std::string& value : option.get(plan)) {
            command += optionText(option.name, value);
        }
    }

    const Settings& settings = study.settings;
    const bool hasOwnLevel = !settings.z && settings.level != Settings().level;
    for (const auto& [option, value] : {std::pair{"threshold", settings.threshold},
                                        {"horizon", settings.horizon},
                                        {"z", settings.z},
                                        {"level", hasOwnLevel ? std::optional(settings.level) : std::nullopt}}) {
        command += value ? optionText(option, exactText(*value)) : "";
    }
    return command;
}

} // namespace ncv::inline report
