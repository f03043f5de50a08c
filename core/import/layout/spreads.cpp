#include "core/import/layout/spreads.h"

#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/table/findings.h"
#include "core/table/grid.h"
#include "core/table/spread_cells.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline import {
Frame withoutSpreads(const Frame& frame) {
    Grid grid;
    std::vector<Dismissal> spreads;
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        grid.startRow();
        for (std::size_t column = 0; column < frame.names.size(); ++column) {
            const Origin origin = frame.origin(row, column);
            if (const auto parts = splitOffSpread(frame.text(row, column))) {
                grid.add(parts->mean, origin);
                spreads.push_back(
                    {OmissionReason::Spread, "what follows each mean", {std::string(parts->rest), origin}});
            } else {
                grid.add(frame.text(row, column), origin);
            }
        }
    }
    if (spreads.empty()) {
        return frame;
    }
    Frame result = rebuilt(frame, std::move(grid), frame.names);
    std::ranges::move(spreads, std::back_inserter(result.dismissals));
    return result;
}

} // namespace ncv::inline import
