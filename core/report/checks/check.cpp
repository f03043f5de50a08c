#include "core/report/checks/checks.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <utility>

namespace ncv::inline report {
namespace {

std::string titleOf(const Diagnostic& note) {
    if (!note.title.empty()) {
        return note.title;
    }

    // The reader's notes are short enough to serve as their own titles.
    constexpr std::size_t longestTitle = 100;
    return shortened(note.sentence, longestTitle);
}

} // namespace

Check checkOf(const Diagnostic& note, CheckState state) {
    return {state, note.code, titleOf(note), note.message(), note.remedy.choices};
}

void mergeAlike(std::vector<Check>& checks) {
    std::vector<Check> merged;
    for (Check& check : checks) {
        const auto isAlike = [&](const Check& other) {
            return other.code == check.code && other.title == check.title && other.choices == check.choices;
        };
        if (const auto earlier = std::ranges::find_if(merged, isAlike); earlier != merged.end()) {
            earlier->detail += cat("\n\n", check.detail);
        } else {
            merged.push_back(std::move(check));
        }
    }
    checks = std::move(merged);
}

void sortByState(std::vector<Check>& checks) {
    std::ranges::stable_sort(checks, {}, &Check::state);
}

std::string tallyOf(const std::vector<Check>& checks) {
    const auto count = [&](CheckState state) {
        return static_cast<std::size_t>(std::ranges::count(checks, state, &Check::state));
    };
    std::vector<std::string> parts;
    if (const std::size_t cautions = count(CheckState::Caution); cautions > 0) {
        parts.push_back(counted(cautions, "caution"));
    }
    if (const std::size_t passed = count(CheckState::Passed); passed > 0) {
        parts.push_back(cat(passed, " passed"));
    }
    return join(parts, ", ");
}

} // namespace ncv::inline report
