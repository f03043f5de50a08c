#include "core/import/choose/choose_reading.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/ranges.h"
#include "core/base/result.h"
#include "core/base/unicode.h"
#include "core/import/audit/audit.h"
#include "core/import/layout/frame.h"
#include "core/import/predictions/prediction_mapping.h"

#include <string>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

/// Those of the proposal's tables that hold predictions and that the user has not ruled out.
std::vector<ReadTable> predictionTablesOf(const Proposal& proposal, const ReadOptions& options) {
    const std::vector<std::string> names = tableNames(proposal.tables);
    std::vector<ReadTable> tables;
    for (std::size_t index = 0; index < proposal.tables.size(); ++index) {
        const Frame& frame = proposal.tables[index];
        const bool isNamed = options.sheet && caseFolded(*options.sheet) == caseFolded(names[index]);
        const bool isWanted =
            isNamed || ((!options.sheet || options.sheet == everySheet) && !frame.grid->info.isHidden);
        if (!isWanted || (!frame.namesPredictions && !choosesPredictions(options))) {
            continue;
        }
        // Another reader's table may well lack the columns that the user has named.
        const auto mapping = attempt([&] { return guessPredictionMapping(frame, options); });
        if (!mapping && frame.namesPredictions) {
            throw Refusal(mapping.error());
        }
        if (mapping && *mapping) {
            tables.push_back({{.table = index, .frame = frame, .mapping = **mapping}});
        }
    }
    return tables;
}

/// The more cells a reader finds, the better it has understood the text.
std::size_t cellsIn(const std::vector<ReadTable>& tables) {
    std::size_t cells = 0;
    for (const ReadTable& read : tables) {
        cells += read.table.frame.defect ? 1 : read.table.frame.rows.size() * read.table.frame.names.size();
    }
    return cells;
}

} // namespace

std::optional<SourceReading> readingOfPredictions(const ProposedSource& source, const ReadOptions& options) {
    if (choosesFoldScores(options)) {
        return std::nullopt;
    }
    SourceReading best{.holdsPredictions = true};
    for (const Proposal& proposal : source.proposals) {
        if (options.format && proposal.format && proposal.format != options.format) {
            continue;
        }
        std::vector<ReadTable> tables = predictionTablesOf(proposal, options);
        const bool winsTie = best.proposal != nullptr && cellsIn(tables) == cellsIn(best.tables) &&
                             proposal.format < best.proposal->format;
        if (cellsIn(tables) > cellsIn(best.tables) || winsTie) {
            best.proposal = &proposal;
            best.tables = std::move(tables);
        }
    }

    if (best.tables.empty() && choosesPredictions(options)) {
        best.refusal = Diagnostic::refusal(codes::noScores, "No table has both a truth column and a prediction column.",
                                           {"Check their names, and say which column is which."});
        return best;
    }
    if (best.proposal == nullptr) {
        return std::nullopt;
    }

    for (const ReadTable& read : best.tables) {
        const Frame& frame = read.table.frame;
        if (!best.refusal) {
            best.refusal = frame.defect ? frame.defect : read.table.mapping.obstacle;
        }
        append(best.questions, read.table.mapping.questions);
        append(best.notes, frame.grid->info.findings.notes);
        append(best.questions, frame.grid->info.findings.questions);
    }
    best.audit = audit(*best.proposal, best.tables, {}, options);
    return best;
}

} // namespace ncv::inline import
