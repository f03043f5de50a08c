#pragma once

#include "core/base/json_stream.h"
#include "core/base/place.h"
#include "core/study/reading.h"
#include "core/study/run_record.h"

namespace ncv {

// The members that the JSON report and the study file share.

/// Without the run's notes, which the report lists among its own.

/// The sources and what was left out. Without the notes, likewise.
void writeReading(JsonStream& json, const Reading& reading);
/// A member "place", with only the parts that are known.
void writePlace(JsonStream& json, const Place& place);

} // namespace ncv
