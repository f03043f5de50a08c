#pragma once

#include "core/import/choose/choose_reading.h"

#include <cstddef>

namespace ncv::inline import {

/// How well a reading explains its source. An earlier member outweighs all later ones.
struct Merit {
    /// The source has this format's own syntax, and the reading finds the folds in it or names the damage.
    bool isProven = false;
    bool namesFoldsAndScores = false; ///< The source names its folds and its scores, and the study is regular.
    /// The scores that were read, and the fractions that have a good reason to be left out, less those that have none.
    std::ptrdiff_t fit = 0;
    bool namesScores = false;
    bool isRegular = false; ///< Each model has the same number of folds, and each fold has its outer scores.
    bool isAccepted = false;
    bool asksNothing = false;
    bool namesModels = false;

    auto operator<=>(const Merit&) const = default;

    /// Whether nothing of weight tells this merit from `best`.
    bool rivals(const Merit& best) const;
};

Merit meritOf(const SourceReading& reading);

/// Whether the reading takes a format's own syntax, or finds scores under their names, in a regular shape, and leaves
/// none over.
bool isConvincing(const SourceReading& reading);

} // namespace ncv::inline import
