#pragma once

#include "core/study/study.h"

#include <filesystem>

namespace ncv::inline study {

class MemberReader;

// Each function completes a study that was read from `root`, a file of that format, to what the next format holds.

void migrateFromFormat1(Study& study, const MemberReader& root);
/// A run's table is looked for in the file's `folder`, unless the file names one of its own.
void migrateFromFormat2(Study& study, const MemberReader& root, const std::filesystem::path& folder);

} // namespace ncv::inline study
