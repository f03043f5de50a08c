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
    case Setting::ColumnRole:
    case Setting::RowRole:
        return cat("--", keyword(choice.setting), " ", choice.value, "=",
                   choice.needsInput ? "NAME" : shellWord(choice.column));
    case Setting::RunOnData:
        return cat("ncv run ", shellWord(place.source), " --target COLUMN");
    case Setting::PlanOption:
        return cat("--", choice.option,
                   choice.value.empty()            ? ""
                   : choice.value.starts_with('-') ? "="
                                                   : " ",
                   choice.value.empty() ? "" : shellWord(choice.value));
    case Setting::KeepInvalidCells:
    case Setting::Snippet:
        return std::nullopt;
    default:
        return cat("--", keyword(choice.setting), " ", choice.needsInput ? "NAME" : shellWord(choice.value));
    }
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
