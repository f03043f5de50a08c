#pragma once

#include "core/import/layout/frame.h"

namespace ncv::inline import {

/// Where one level of names such as "iris~svm" is that of data sets, the frame with a block of rows for each, and a
/// column that names them. Otherwise the frame as it is.
Frame withDataSetsDown(Frame frame);

} // namespace ncv::inline import
