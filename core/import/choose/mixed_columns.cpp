#include "core/import/choose/mixed_columns.h"

#include "core/import/layout/frame.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

namespace ncv::inline import {
namespace {

/// For each line that holds a whole series, how many scores that has.
std::map<std::uint32_t, std::size_t> seriesByLine(const SourceReading& reading) {
    std::map<std::uint32_t, std::size_t> longest;
    for (const ReadTable& read : reading.tables) {
        const Frame& frame = read.table.frame;
        if (read.table.mapping.foldsAreNamed) {
            continue;
        }
        for (const std::size_t column : read.table.mapping.columnsWith(Role::Outer)) {
            std::size_t run = 0;
            for (std::size_t row = 0; row < frame.rows.size(); ++row) {
                const std::uint32_t line = frame.origin(row, column).line;
                const bool continuesLine = row > 0 && frame.origin(row - 1, column).line == line;
                run = continuesLine ? run + 1 : 1;
                if (continuesLine) {
                    longest[line] = std::max(longest[line], run);
                }
            }
        }
    }
    return longest;
}

bool namesNoFold(const std::string& name) {
    const Topic topic = understand(name).topic;
    return topic >= Topic::Size || isSummaryLabel(name) || isUsualHyperparameter(name);
}

/// How many of the table's columns may hold folds. Absent if its header does not tell.
std::optional<std::size_t> countFoldColumns(const Frame& table, const Proposal& proposal) {
    const auto mentionsFold = [](const std::string& name) { return foldMentionedIn(name).has_value(); };
    if (const auto named = std::ranges::count_if(table.names, mentionsFold); named > 1) {
        return static_cast<std::size_t>(named);
    }
    // Any title can be cut into words and pass for the header of aligned columns.
    if (proposal.format != TextFormat::Delimited || std::ranges::count(table.names, "") > 1) {
        return std::nullopt;
    }
    return table.names.size() - static_cast<std::size_t>(std::ranges::count_if(table.names, namesNoFold));
}

std::optional<MixedLine> mixedLineIn(const Frame& table, const Proposal& proposal,
                                     const std::map<std::uint32_t, std::size_t>& series) {
    const auto foldColumns = table.hasHeader ? countFoldColumns(table, proposal) : std::nullopt;
    for (std::size_t row = 0; foldColumns && row < table.rows.size(); ++row) {
        const auto found = series.find(table.originOfRow(row).line);
        if (found == series.end()) {
            continue;
        }
        const auto [line, scores] = *found;
        const bool fitsUnderHeader = scores <= table.names.size();
        if (fitsUnderHeader && scores > *foldColumns) {
            return MixedLine{.line = line, .scores = scores, .foldColumns = *foldColumns};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<MixedLine> findMixedLine(const SourceReading& reading, const ProposedSource& source) {
    if (source.proposals.size() == 1 || reading.refusal) {
        return std::nullopt;
    }
    const std::map<std::uint32_t, std::size_t> series = seriesByLine(reading);
    for (const Proposal& other : source.proposals) {
        // A reader of markup counts its lines in another way.
        if (series.empty() || &other == reading.proposal || other.numbers != reading.proposal->numbers) {
            continue;
        }
        for (const Frame& table : other.tables) {
            if (const auto mixed = mixedLineIn(table, other, series)) {
                return mixed;
            }
        }
    }
    return std::nullopt;
}

} // namespace ncv::inline import
