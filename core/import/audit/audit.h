#pragma once

#include "core/base/diagnostic.h"
#include "core/base/omission.h"
#include "core/import/assembly/merging.h"
#include "core/import/proposals.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/table/findings.h"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace ncv::inline import {

// The one check, for every format, that no number of a source was dropped in silence.

/// A number that may be a score, and was not read.
struct Suspect {
    std::string text;
    Place place;
};

/// One table as it went into a study.
struct ReadTable {
    Interpretation table;
    std::vector<Dismissal> dismissedRows; ///< The rows of a long table whose subject is no score.
    std::vector<bool> isRowRead;
};

struct Audit {
    std::vector<Omission> leftOut;
    std::vector<Diagnostic> disagreements; ///< Printed means and SDs that are not those of the folds.
    std::size_t scores = 0;                ///< Cells of scores that hold a number.
    std::size_t invalidCells = 0;
    bool hasFractionalScores = false;
    bool leavesOutFractions = false; ///< Some fractions are in no cell, and no reader dismissed them.
    /// Fractions that are no scores, but have a role, or a reason to be left out that rests on more than their
    /// position, such as a name or arithmetic.
    std::size_t explained = 0;
    /// Numbers that look like the scores, and have no reason to be left out.
    std::size_t unexplained = 0;
    std::vector<Suspect> suspects;      ///< The first few unexplained numbers.
    std::vector<Suspect> inOtherTables; ///< The first few suspects in tables that were not read.
    std::vector<Suspect> unlikeScores;  ///< The first few fractions of another size than the scores.

    /// If the options ask: for each of the source's numbers, why it was left out, or nothing if it was read.
    std::vector<std::optional<OmissionReason>> fates;

    /// Three fractions of another size than the scores may be one more metric's. Fewer are a version or a setting in a
    /// title.
    bool leavesOutSeries() const { return unlikeScores.size() > 2 && scores > 0; }
    bool explainsAll() const { return unexplained == 0 && !leavesOutSeries(); }
};

/// `studies` has one for each of `tables`, or none if they were refused: then only the tables' cells are counted.
/// Non-nested scores that the source prints are put into them.
Audit audit(const Proposal& proposal, const std::vector<ReadTable>& tables, std::span<NamedStudy> studies,
            const ReadOptions& options);

} // namespace ncv::inline import
