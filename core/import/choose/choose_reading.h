#pragma once

#include "core/base/diagnostic.h"
#include "core/import/assembly/merging.h"
#include "core/import/audit/audit.h"
#include "core/import/proposals.h"
#include "core/import/read_options.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace ncv::inline import {

/// One proposal, carried through to studies and audited.
struct SourceReading {
    const Proposal* proposal = nullptr;
    std::vector<ReadTable> tables;   ///< Empty if the reader itself refused.
    std::vector<NamedStudy> studies; ///< One for each table, unless there is a refusal.
    std::optional<Diagnostic> refusal;
    Audit audit;
    std::vector<Diagnostic> notes;
    std::vector<Diagnostic> questions;
    bool holdsPredictions = false; ///< The reading's tables then have no studies.
};

/// The reading that explains the source best. If another is as good and gives other figures, it has a question on that.
SourceReading chooseReading(const ProposedSource& source, const ReadOptions& options);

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

/// The source as predictions, audited, if it names their columns or the user has. Otherwise it is for the readers of
/// scores. The reading has no studies yet, since several sources may hold the folds of one.
std::optional<SourceReading> readingOfPredictions(const ProposedSource& source, const ReadOptions& options);

} // namespace ncv::inline import
