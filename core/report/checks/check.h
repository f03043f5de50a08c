#pragma once

#include "core/base/diagnostic.h"

#include <string>
#include <vector>

namespace ncv::inline report {

enum class CheckState { Caution, Information, Passed };

/// Something that was looked into: one line, which opens to the reason and the remedy.
struct Check {
    CheckState state = CheckState::Passed;
    std::string code; ///< The code of the check's note, or of the note that was not needed.
    std::string title;
    std::string detail;
    std::vector<Choice> choices;

    bool operator==(const Check&) const = default;
};

/// The note under a short title of its own.
Check checkOf(const Diagnostic& note, CheckState state);

/// Cautions first, and what was passed last.
/// Checks with the same code and title become one, with the details of all.
void mergeAlike(std::vector<Check>& checks);

void sortByState(std::vector<Check>& checks);

/// "2 cautions, 5 passed".
std::string tallyOf(const std::vector<Check>& checks);

} // namespace ncv::inline report
