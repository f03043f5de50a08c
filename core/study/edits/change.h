#pragma once

#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <set>

namespace ncv::inline study {

/// Rows `first` up to, but not including, `end`.
struct RowRange {
    std::size_t first = 0;
    std::size_t end = 0;
    bool operator==(const RowRange&) const = default;
};

/// What an edit touched, so that only that is analysed and drawn again. One that names nothing changed only words or
/// the presentation, on which no figure rests.
struct Change {
    bool everything = false;
    std::set<std::size_t> metrics;       ///< The metrics whose name, direction or ROPE changed.
    std::set<std::size_t> foldsOfModels; ///< The models whose folds changed in number, labels or sizes.
    std::set<SeriesId> series;           ///< The series whose scores, hyperparameters or search changed.
    std::optional<RowRange> rows;        ///< Holds every row that changed, in whichever model.

    static Change ofEverything() { return {.everything = true}; }

    bool touches(SeriesId id) const {
        return everything || metrics.contains(id.metric) || foldsOfModels.contains(id.model) || series.contains(id);
    }
    bool touchesFigures() const { return everything || !metrics.empty() || !foldsOfModels.empty() || !series.empty(); }
    bool operator==(const Change&) const = default;
};

} // namespace ncv::inline study
