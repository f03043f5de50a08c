#pragma once

#include "core/import/layout/frame.h"
#include "core/table/grid.h"

#include <memory>
#include <vector>

namespace ncv::inline import {

/// The tables in a grid, in order. Tables that differ only in a heading, such as a model's name, become one.
std::vector<Frame> findFrames(const std::shared_ptr<const Grid>& grid);

} // namespace ncv::inline import
