#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"

namespace ncv::inline import {

/// Where a fold has a row for each epoch, keeps one: its row without an epoch, or else the one that the user has
/// chosen. Without a choice it keeps the last, and asks.
void keepOneEpochOfEachFold(Frame& frame, const ReadOptions& options);

} // namespace ncv::inline import
