#include "core/import/corrections.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"

namespace ncv::inline import {
namespace {

Diagnostic noteOn(const Correction& correction) {
    const std::string outcome =
        correction.after.empty() ? "left empty" : cat("corrected to ", inQuotes(correction.after));
    Place place = correction.place;
    place.source.clear(); // A study is passed on to others, so it keeps no folder.
    return Diagnostic::note("corrected_cell", cat(inQuotes(correction.before), " was ", outcome, " in the review."), {},
                            place);
}

} // namespace

Grid corrected(Grid grid, std::span<const Correction> corrections) {
    if (corrections.empty()) {
        return grid;
    }

    Grid result;
    result.info = grid.info;
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        result.startRow();
        for (std::size_t column = 0; column < grid.width(row); ++column) {
            const Place place = grid.place(row, column);
            std::string text(grid.text(row, column));
            for (const Correction& correction : corrections) {
                const Place& wanted = correction.place;
                // A cell may hold a whole list, of which one item was corrected.
                const std::size_t at = text.find(correction.before);
                const bool isInColumn = !wanted.column || wanted.column == place.column;
                if (wanted.sheet == place.sheet && wanted.line == place.line && isInColumn && at != std::string::npos) {
                    text.replace(at, correction.before.size(), correction.newText());
                    result.info.findings.used.push_back({correction.before, grid.origin(row, column)});
                    result.info.findings.notes.push_back(noteOn(correction));
                }
            }
            result.add(text, grid.origin(row, column));
        }
    }
    return result;
}

} // namespace ncv::inline import
