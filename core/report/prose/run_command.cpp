#include "core/report/prose/run_command.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/study/plan/plan_options.h"

#include <cstddef>

namespace ncv::inline report {
namespace {

/// A value that starts with a hyphen would pass for an option.
std::string optionText(std::string_view option, std::string_view value) {
    return value.empty() ? cat(" --", option)
                         : cat(" --", option, value.starts_with('-') ? "=" : " ", shellWord(value));
}

struct LineBreak {
    std::size_t at = 0;
    bool isQuoted = false;
};

/// Within quotation marks a backslash is only itself, so they are closed before it.
std::string lineUpTo(const std::string& rest, LineBreak place) {
    return cat(rest.substr(0, place.at), place.isQuoted ? "'\\" : "\\");
}

/// At 0 if nothing fits.
LineBreak lastBreakThatFits(const std::string& rest, const std::function<bool(const std::string&)>& fits) {
    LineBreak beforeOption;
    LineBreak anywhere;
    bool isQuoted = false;
    for (std::size_t at = 1; at < rest.size(); ++at) {
        const bool isEscape = !isQuoted && rest[at - 1] == '\\';
        const bool wasEscaped = !isQuoted && at > 1 && rest[at - 2] == '\\';
        isQuoted = isQuoted != (rest[at - 1] == '\'' && !wasEscaped);
        if (at == 1 || isEscape || leadingBytes(rest, at).size() < at) {
            continue;
        }
        if (!fits(lineUpTo(rest, {at, isQuoted}))) {
            break;
        }
        anywhere = {at, isQuoted};
        if (!isQuoted && std::string_view(rest).substr(at - 1).starts_with(" --")) {
            beforeOption = anywhere;
        }
    }
    return beforeOption.at > 0 ? beforeOption : anywhere;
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

std::vector<std::string> linesOfCommand(std::string_view command, const std::function<bool(const std::string&)>& fits) {
    std::vector<std::string> lines;
    std::string rest(command);
    while (!fits(rest)) {
        const LineBreak place = lastBreakThatFits(rest, fits);
        if (place.at == 0) {
            break;
        }
        lines.push_back(lineUpTo(rest, place));
        rest.replace(0, place.at, place.isQuoted ? "'" : "");
    }
    lines.push_back(rest);
    return lines;
}

} // namespace ncv::inline report
