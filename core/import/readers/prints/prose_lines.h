#pragma once

#include "core/import/readers/prints/tokens.h"

namespace ncv::inline import {

// Lines between printed tables that have numbers in them, and yet are no rows.

/// "2025-05-06 11:00:12,480 - INFO - Fitting Ridge", "[11:00:12] Fitting Ridge".
bool isLoggersLine(const TokenLine& line);

/// "Training took 12.5 seconds": mostly words, one space apart.
bool readsLikeSentence(const TokenLine& line);

} // namespace ncv::inline import
