#pragma once

#include "core/study/plan/plan.h"

#include <filesystem>

namespace ncv {

class JsonNode;
class JsonStream;

// A plan in the study file: its tables, relative to the `folder` of that file, and the values of its options.

void writePlan(JsonStream& json, const Plan& plan, const std::filesystem::path& folder);
Plan readPlan(const JsonNode& node, const std::filesystem::path& folder);

} // namespace ncv
