#pragma once

#include "core/base/result.h"
#include "core/study/study.h"

#include <filesystem>
#include <string>
#include <string_view>

// The .ncv file; docs/study-file.md describes it. Every released version must open whole in every later release.
namespace ncv::inline study {

constexpr int studyFormatVersion = 3;

/// `folder` is where the file goes. It names a run's tables relative to that.
std::string toStudyFile(const Study& study, const std::filesystem::path& folder = {});
/// Refuses a damaged file, or one of a newer version, saying where and why.
Result<Study> fromStudyFile(std::string_view bytes, const std::filesystem::path& folder = {});
/// By its extension or by its content.
bool isStudyFile(std::string_view name, std::string_view bytes);

} // namespace ncv::inline study
