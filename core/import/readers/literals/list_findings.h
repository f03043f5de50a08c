#pragma once

#include "core/table/grid.h"

#include <cstddef>
#include <set>
#include <string_view>

namespace ncv {

/// What the reader of labelled lists took from a text.
struct ListsRead {
    std::set<std::size_t> wholeLines; ///< The numbers of the lines that hold nothing but lists.
    std::set<std::string_view> names; ///< Those of the lists and of their groups.
    std::size_t groups = 0;
};

/// Adds to the grid's findings the reasons for the text's other numbers: means, times, settings and summary tables.
void accountForTextAroundLists(std::string_view text, const ListsRead& lists, Grid& grid);

} // namespace ncv
