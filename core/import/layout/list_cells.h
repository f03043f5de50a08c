#pragma once

#include "core/import/layout/frame.h"

namespace ncv::inline import {

/// Gives each item of cells such as "[0.97, 0.94, 1.0]" a row, and numbers these rows in a new column "fold".
/// A frame without lists of scores is returned as it is.
Frame withListsExpanded(Frame frame);

} // namespace ncv::inline import
