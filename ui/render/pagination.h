#pragma once

#include "ui/render/strip.h"

#include <cstddef>
#include <vector>

namespace ncv::ui {

struct PlacedStrip {
    std::size_t strip = 0;
    double top = 0;
    double scale = 1;
};

using Page = std::vector<PlacedStrip>;

/// Stacks the strips in order, and starts a new page where a group that must stay together does not fit. A chart that
/// does not fit lets the text and tables after it fill the page, but never passes a heading or another chart.
std::vector<Page> paginate(const std::vector<Strip>& strips, double pageHeight);

} // namespace ncv::ui
