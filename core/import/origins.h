#pragma once

#include "core/base/result.h"
#include "core/import/import_study.h"
#include "core/study/study.h"

#include <optional>
#include <string>
#include <vector>

// The files that a study was read from, and reading them again.

namespace ncv::inline import {

/// Absent unless all the paths are regular files that can be read.
std::optional<std::string> checksumOfFiles(const std::vector<std::string>& paths);

/// Lets the study remember that it was just read from `paths`. A pipe is not remembered.
void rememberOrigin(Study& study, const std::vector<std::string>& paths);

/// The first file of each of the study's origins that has changed since it was read.
std::vector<std::string> changedFilesOf(const Study& study);

/// The origin of the study that has the files of `paths`, or else one without any.
ImportOrigin originOf(const Study& study, const std::vector<std::string>& paths);

/// Reads the origin's files as they are now, with its arguments, for `study`. A lone model without a name gets the one
/// that it had, or else that of the study's model that the file's name mentions.
Result<ImportedStudy> readAgain(const ImportOrigin& origin, const Study& study);

/// A range of lines, and the acceptance of a guess, were given for the files as they were. This asks again if `newer`,
/// which they gave now, has other models or folds.
std::optional<Diagnostic> doubtAboutOldAnswers(const ImportOrigin& origin, const Study& newer, const Study& study);

/// The study's models that the origin's files once held, and that `newer` lacks.
std::vector<std::string> modelsGoneFrom(const ImportOrigin& origin, const Study& newer, const Study& study);

} // namespace ncv::inline import
