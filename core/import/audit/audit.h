#pragma once

#include "core/base/diagnostic.h"
#include "core/base/omission.h"
#include "core/import/assembly/merging.h"
#include "core/import/choose/choose_table.h"
#include "core/import/proposals.h"
#include "core/import/read_options.h"
#include "core/table/findings.h"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace ncv {

// The one check, for every format, that no number of a source was dropped in silence.

/// One table as it went into a study.
struct ReadTable {
    Interpretation table;
    std::vector<Dismissal> dismissedRows; ///< Those of a long table whose subject is no score.
    std::vector<bool> isRowRead;
};

struct Audit {
    std::vector<Omission> leftOut;
    std::vector<Diagnostic> notes;
    std::vector<Diagnostic> questions;
    std::size_t scores = 0; ///< Cells of scores that hold a number.
    std::size_t invalidCells = 0;
    bool hasFractionalScores = false;
    bool leavesOutFractions = false; ///< Some fractions are in no cell, and no reader dismissed them.
    /// Other fractions that have a role, or a reason to be left out that rests on more than their position, such as a
    /// name or arithmetic.
    std::size_t explained = 0;
    /// Numbers that look like the scores, and have no reason.
    std::size_t unexplained = 0;

    /// If the options ask: for each of the source's numbers, why it was left out, or nothing if it was read.
    std::vector<std::optional<OmissionReason>> fates;
};

/// `studies` has one for each of `tables`, or none if they were refused: then only the tables' cells are counted.
/// Non-nested scores that the source prints are put into them.
Audit audit(const Proposal& proposal, const std::vector<ReadTable>& tables, std::span<NamedStudy> studies,
            const ReadOptions& options);

} // namespace ncv
