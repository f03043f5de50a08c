#pragma once

#include "core/import/layout/frame.h"

namespace ncv::inline import {

/// The frame with only the number of each cell such as "0.84 ± 0.02", "0.84 (2)" or "0.84*". The rest is dismissed.
Frame withoutSpreads(const Frame& frame);

} // namespace ncv::inline import
