#pragma once

#include <string>
#include <string_view>

namespace ncv::inline import {

// Lines and titles that say whose scores come next.

/// Whether a heading starts by saying what is being done, as "Training knn" and "Results for SVM" do.
bool isAnnouncement(std::string_view heading);

/// The name in "=== SVM ===", "[SVM]", "Model: SVM", "Fitting SVM..." or "SVM results", with or without a logger's
/// prefix. Empty if the heading only says what is being done, as "Running cross-validation" does.
std::string nameInHeading(std::string_view heading);

/// False for a name in a heading that only speaks of the procedure, of a score or of a summary.
bool mayNameModel(std::string_view name);

/// The name on a text's first line, or in its first heading such as "=== SVM ===". Empty if there is none.
std::string nameInFirstHeading(std::string_view text);

/// The message of a line, without the time, level and source that a logger put before it. Knows the layouts of Python's
/// logging, loguru, absl, Hydra, Optuna and R's lgr. The result is the end of `line`, and all of it if there is no
/// prefix.
std::string_view withoutLoggerPrefix(std::string_view line);

} // namespace ncv::inline import
