#pragma once

#include "core/study/run_record.h"

#include <optional>

namespace ncv {

class JsonNode;
class JsonStream;

// A run's record and each model's fitting. The study file and the JSON report write the record alike.

/// Without its notes.
RunRecord readRunRecord(const JsonNode& node);
void writeRunRecord(JsonStream& json, const RunRecord& run);

ModelChoice readModelChoice(const JsonNode& node);
void writeModelChoice(JsonStream& json, const ModelChoice& choice);

/// `run` is the study's, if it has one.
Fitting readFitting(const JsonNode& node, const std::optional<RunRecord>& run);
void writeFitting(JsonStream& json, const Fitting& fitting);

} // namespace ncv
