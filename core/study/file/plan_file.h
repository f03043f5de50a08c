#pragma once

#include "core/base/json_stream.h"
#include "core/study/plan/plan.h"
#include "core/study/reading.h"

#include <filesystem>
#include <vector>

namespace ncv::inline study {

class JsonNode;

// A plan in the study file: its tables, relative to the `folder` of that file, and the values of its options.

void writePlan(JsonStream& json, const Plan& plan, const std::filesystem::path& folder);
Plan readPlan(const JsonNode& node, const std::filesystem::path& folder);

/// The files of an import are named relative to `folder`, as a plan's tables are.
void writeOrigins(JsonStream& json, const std::vector<ImportOrigin>& origins, const std::filesystem::path& folder);
std::vector<ImportOrigin> readOrigins(const JsonNode& reading, const std::filesystem::path& folder);

} // namespace ncv::inline study
