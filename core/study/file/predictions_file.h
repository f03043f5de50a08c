#pragma once

#include "core/base/json_stream.h"
#include "core/study/study.h"

namespace ncv::inline study {

class JsonNode;

// Predictions in the study file. Models that were scored on the same rows share one list of them.

void writeHazard(JsonStream& json, const CumulativeHazard& hazard);
CumulativeHazard readHazard(const JsonNode& node);

/// Writes the key "predictions", if the study has any.
void writePredictions(JsonStream& json, const Study& study);

/// Gives the study's models what the key "predictions" holds.
void readPredictions(const JsonNode& list, Study& study);

} // namespace ncv::inline study
