#pragma once

#include "core/base/diagnostic.h"
#include "core/import/assembly/merging.h"
#include "core/import/audit/audit.h"
#include "core/import/proposals.h"
#include "core/import/read_options.h"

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

} // namespace ncv::inline import
