#pragma once

#include "core/base/diagnostic.h"
#include "core/base/json_stream.h"
#include "core/base/place.h"
#include "core/study/reading.h"

#include <vector>

namespace ncv::inline study {

// The members that the JSON report and the study file share.

class JsonNode;

Place readPlace(const JsonNode& owner);
Diagnostic readNote(const JsonNode& node);
/// A member "notes". A note's choices are offered only while its source is at hand, so they are not saved.
void writeNotes(JsonStream& json, const std::vector<Diagnostic>& notes);

/// The sources and what was left out. Without the notes, which the report lists among its own.
void writeReading(JsonStream& json, const Reading& reading);
/// A member "place", with only the parts that are known.
void writePlace(JsonStream& json, const Place& place);

} // namespace ncv::inline study
