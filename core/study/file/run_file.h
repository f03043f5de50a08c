#pragma once

#include "core/base/json_stream.h"
#include "core/study/plan/run_record.h"

#include <optional>

namespace ncv::inline study {

class JsonNode;

// What a run found, and each model's fitting. A key that an earlier format lacks is optional.

/// The record without its plan. The JSON report has the counts too.
RunRecord readRunRecord(const JsonNode& node);
void writeRunCounts(JsonStream& json, const RunRecord& run);
void writeRunRecord(JsonStream& json, const RunRecord& run);

void writeModelChoice(JsonStream& json, const ModelChoice& choice);

Fitting readFitting(const JsonNode& node);
void writeFitting(JsonStream& json, const Fitting& fitting);

} // namespace ncv::inline study
