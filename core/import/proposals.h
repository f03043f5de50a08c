#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/import/corrections.h"
#include "core/import/layout/frame.h"
#include "core/import/lex/source_numbers.h"
#include "core/import/read_options.h"
#include "core/import/readers/formats.h"
#include "core/table/findings.h"
#include "core/table/source.h"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ncv::inline import {

/// What one reader makes of a source.
struct Proposal {
    std::optional<TextFormat> format; ///< Absent for a workbook, which has only one reader.
    Evidence evidence = Evidence::Syntax;
    std::vector<Frame> tables;
    std::optional<Diagnostic> refusal; ///< Why there are no tables: the source is of this format, but damaged.

    std::shared_ptr<const SourceNumbers> numbers;
    std::vector<std::pair<std::string, Findings>> findings; ///< Each with the name of its sheet.
    bool mayHaveDecimalCommas = true;
};

/// A source that was read as far as is possible without the user's choices.
struct ProposedSource {
    std::string name;
    std::string encoding;                      ///< Empty for a workbook.
    std::string heading;                       ///< The name in its first heading, which may be a model's.
    std::shared_ptr<const SourceNumbers> text; ///< As a person sees it. Null for a workbook.
    bool isNotebook = false;                   ///< The text is then its outputs.
    std::vector<Correction> corrections;
    std::vector<Proposal> proposals; ///< At least one, in no order.
};

/// Lexes each source, and asks every reader for its proposal.
Result<std::vector<ProposedSource>> propose(std::vector<Source> sources, const std::optional<std::string>& encoding,
                                            std::span<const TextReader> readers = allReaders(),
                                            std::span<const Correction> corrections = {});

/// The source with only the lines, or only the matches of the patterns, that the options state. Absent if they state
/// neither. Throws a Refusal.
std::optional<ProposedSource> narrowed(const ProposedSource& source, const ReadOptions& options);

/// "Results" for a sheet, "Table 2" for a table without a title: what `ReadOptions::sheet` takes.
std::vector<std::string> tableNames(const std::vector<Frame>& tables);

} // namespace ncv::inline import
