#include "app/messages.h"

#include "core/base/place.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ncv::app {
namespace {

/// Absent if the command line has no way to make this choice.
std::optional<std::string> optionFor(const Choice& choice, const Place& place) {
    switch (choice.setting) {
    case Setting::Accept:
        return "--accept";
    case Setting::Pointing:
        return "--pattern LINE";
    case Setting::Task:
        return cat("--task ", choice.value);
    case Setting::ColumnRole:
        return cat("--column ", choice.value, "=", choice.needsInput ? "NAME" : shellWord(choice.column));
    case Setting::RowRole:
        return cat("--row ", choice.value, "=", shellWord(choice.column));
    case Setting::Format:
        return cat("--read-as ", choice.value);
    case Setting::Unexplained:
        return cat("--unexplained ", choice.value);
    case Setting::TunedMetric:
        return cat("--tuned-metric ", shellWord(choice.value));
    case Setting::PositiveClass:
        return cat("--positive ", shellWord(choice.value));
    case Setting::Direction:
        return cat("--direction ", choice.value);
    case Setting::Sheet:
        return cat("--sheet ", shellWord(choice.value));
    case Setting::DecimalMark:
        return cat("--decimal ", choice.value);
    case Setting::UnknownColumns:
        return cat("--unknown-columns ", choice.value);
    case Setting::Orientation:
        return cat("--folds-run ", choice.value);
    case Setting::FilesAre:
        return cat("--files-are ", choice.value);
    case Setting::RunOnData:
        return cat("ncv run ", shellWord(place.source), " --target COLUMN");
    case Setting::Metric:
        return cat("--metric ", choice.needsInput ? "NAME" : shellWord(choice.value));
    case Setting::Repeats:
        return cat("--repeats ", choice.value);
    case Setting::PlanOption:
        return cat("--", choice.option,
                   choice.value.empty()            ? ""
                   : choice.value.starts_with('-') ? "="
                                                   : " ",
                   choice.value.empty() ? "" : shellWord(choice.value));
    case Setting::KeepInvalidCells:
    case Setting::Snippet:
        break;
    }
    return std::nullopt;
}

} // namespace

void tell(std::string_view message) {
    std::string line = cat("ncv: ", message);
    std::ranges::replace_if(line, [](char c) { return isControl(c) && c != '\n'; }, ' ');
    std::fprintf(stderr, "%s\n", line.c_str());
}

void tell(const Diagnostic& diagnostic) {
    std::vector<std::pair<std::string, std::string>> lines;
    std::size_t width = 0;
    for (const Choice& choice : diagnostic.remedy.choices) {
        if (const auto option = optionFor(choice, diagnostic.place)) {
            const std::string_view how =
                choice.setting == Setting::Pointing ? ": copy a line, with {outer} in place of its score" : "";
            lines.emplace_back(*option, cat(choice.label, how));
            width = std::max(width, displayWidth(*option));
        }
    }
    std::string text = diagnostic.message();
    for (const auto& [option, label] : lines) {
        text += cat("\n  ", option, std::string(width - displayWidth(option) + 3, ' '), label);
    }
    tell(text);
}

void tellNotesWithChoices(std::span<const Diagnostic> notes) {
    for (const Diagnostic& note : notes) {
        if (!note.remedy.choices.empty()) {
            tell(note);
        }
    }
}

} // namespace ncv::app
