#include "core/import/proposals.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/layout/find_frames.h"
#include "core/import/layout/sections.h"
#include "core/import/names/announcements.h"
#include "core/import/names/vocabulary.h"
#include "core/import/pointing/pattern_reader.h"
#include "core/import/predictions/prediction_mapping.h"
#include "core/import/readers/decoration.h"
#include "core/table/encoding.h"
#include "core/table/grid.h"
#include "core/table/workbook/xlsx.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string_view>

namespace ncv::inline import {
namespace {

/// Excel can save a million empty rows under a table, and those do not count.
bool hasTooManyRows(const Grid& grid) {
    for (std::size_t row = limits::rows + rowsAroundTable; row < grid.rows(); ++row) {
        if (!filledCells(grid, row).empty()) {
            return true;
        }
    }
    return false;
}

constexpr std::size_t mostTables = 500; // More is no file of results, and would take long to choose from.

/// Of a larger text, only so much is tried as every kind of table.
constexpr std::size_t sampleBytes = 65'536;

using Corrections = std::span<const Correction>;

void addTables(Proposal& proposal, std::vector<Grid> grids, Corrections corrections) {
    for (Grid& grid : grids) {
        grid = corrected(std::move(grid), corrections);

        // The frames share the notes and the questions, which are told only of a table that is read.
        Findings findings = std::exchange(grid.info.findings, {});
        grid.info.findings.notes = std::exchange(findings.notes, {});
        grid.info.findings.questions = std::exchange(findings.questions, {});
        proposal.findings.emplace_back(grid.info.name, std::move(findings));
        proposal.mayHaveDecimalCommas = proposal.mayHaveDecimalCommas && grid.info.delimiter != ',';

        const auto shared = std::make_shared<const Grid>(std::move(grid));
        if (std::optional<Frame> predictions = predictionFrameOf(shared)) {
            proposal.tables.push_back(std::move(*predictions));
        } else if (hasTooManyRows(*shared)) {
            refuseTooManyRows();
        } else {
            append(proposal.tables, findFrames(shared));
        }
    }
    if (proposal.tables.size() > mostTables) {
        throw Refusal(codes::pastLimit, cat("The input holds more than ", mostTables, " different tables."),
                      {"Keep only the table of fold scores."});
    }
}

void addObservations(Proposal& proposal, Observations observations, Corrections corrections) {
    if (observations.empty()) {
        proposal.findings.emplace_back("", std::move(observations.findings));
        return;
    }
    proposal.evidence = observations.isOfKnownTool ? Evidence::Syntax : proposal.evidence;
    ObservedTable table = std::move(observations).layOut();
    std::vector<Grid> grids;
    grids.push_back(std::move(table.grid));
    addTables(proposal, std::move(grids), corrections);
    for (Frame& frame : proposal.tables) {
        frame.rowsAreEpochs = table.rowsAreEpochs;
        if (std::ranges::any_of(table.columns, [](const Quantity& column) { return column.role.has_value(); })) {
            frame.stated = table.columns;
        }
    }
}

Proposal proposalOfWorkbook(std::string_view bytes, Corrections corrections) {
    std::vector<Grid> grids = readXlsx(bytes, limits::tableBytes);
    Proposal proposal{.numbers = std::make_shared<SourceNumbers>(SourceNumbers::ofGrids(grids))};
    addTables(proposal, std::move(grids), corrections);
    return proposal;
}

Proposal proposalOf(const TextReader& reader, std::string_view text,
                    const std::shared_ptr<const SourceNumbers>& numbers, Corrections corrections) {
    Proposal proposal{.format = reader.format, .evidence = reader.evidence, .numbers = numbers};
    try {
        if (reader.observe != nullptr) {
            addObservations(proposal, reader.observe(text), corrections);
            return proposal;
        }
        std::vector<Grid> grids = reader.readTables(text);
        if (reader.isMarkup) {
            proposal.numbers = std::make_shared<SourceNumbers>(SourceNumbers::ofGrids(grids));
        }
        addTables(proposal, std::move(grids), corrections);
    } catch (const Refusal& refusal) {
        refuseIfCancelled();
        proposal.tables.clear();
        proposal.refusal = refusal.diagnostic();
    }
    return proposal;
}

/// Whether most lines at the start of the text are rows with numbers of one table, as this reader sees them.
bool startsAsTable(const TextReader& reader, std::string_view text) {
    const std::size_t lastLineEnd = text.rfind('\n', sampleBytes);
    const std::string_view sample = text.substr(0, lastLineEnd == 0 ? text.size() : lastLineEnd);
    const std::ptrdiff_t lines = std::ranges::count_if(split(sample, '\n'), hasDigit);
    const Proposal proposal = proposalOf(reader, sample, nullptr, {});
    const auto takesMostLines = [&](const Frame& frame) {
        const bool hasNumbers =
            frame.firstColumn([&](std::size_t column) { return contentOf(frame, column).isNumeric(); }).has_value();
        const bool hasShape = reader.format == TextFormat::Delimited || frame.hasHeader;
        return frame.namesPredictions || (hasNumbers && hasShape && 5 * std::ssize(frame.rows) > 4 * lines);
    };
    return lines < 3 || std::ranges::any_of(proposal.tables, takesMostLines);
}

/// A large text that is a table is not read as anything else, nor is one that is not read as a table.
std::vector<TextReader> readersWorthAsking(std::span<const TextReader> readers, std::string_view text) {
    std::vector<TextReader> worth(readers.begin(), readers.end());
    const auto readsPlainTables = [](const TextReader& reader) {
        return reader.format == TextFormat::Delimited || reader.format == TextFormat::Aligned;
    };
    if (text.size() <= sampleBytes) {
        return worth;
    }
    const bool isTree = text.starts_with('{') || text.starts_with("[{") || text.starts_with("[\n");
    std::erase_if(worth, [&](const TextReader& reader) {
        return isTree ? reader.evidence == Evidence::Layout && text.size() > limits::mebibyte
                      : readsPlainTables(reader) && !startsAsTable(reader, text) && text.size() > limits::mebibyte;
    });
    const auto table = std::ranges::find(worth, TextFormat::Delimited, &TextReader::format);
    return !isTree && table != worth.end() && contains(text.substr(0, sampleBytes), '\n') && startsAsTable(*table, text)
               ? std::vector{*table}
               : worth;
}

/// What the log's reader knows for progress is no score in a table below it either.
void shareProgress(std::vector<Proposal>& proposals) {
    const auto log = std::ranges::find(proposals, TextFormat::Log, &Proposal::format);
    if (log == proposals.end() || log->findings.empty()) {
        return;
    }
    const auto namesScores = [](const Frame& table) {
        return std::ranges::any_of(table.names,
                                   [](const std::string& name) { return understand(name).topic == Topic::Score; });
    };
    const Findings progress{.dismissedLines = log->findings.front().second.dismissedLines};
    for (Proposal& proposal : proposals) {
        if (&proposal != &*log && proposal.numbers == log->numbers &&
            std::ranges::any_of(proposal.tables, namesScores)) {
            proposal.findings.emplace_back("", progress);
        }
    }
}

/// A source in which no reader finds anything still has one proposal, which says so.
void dropEmptyProposals(ProposedSource& source, const std::optional<std::string>& encoding) {
    const std::shared_ptr<const SourceNumbers> numbers = source.text ? source.text : source.proposals.front().numbers;
    std::erase_if(source.proposals,
                  [](const Proposal& proposal) { return proposal.tables.empty() && !proposal.refusal; });
    if (!source.proposals.empty()) {
        return;
    }

    std::string advice = source.isNotebook ? "Only a notebook’s outputs are read. Run it, and save it again."
                                           : "Give a table or a list with the score of each outer fold.";
    if (encoding) {
        advice += cat(" If you did, its encoding may not be ", *encoding, ".");
    }
    const bool hasNumbers = numbers->size() > 0;
    const std::string sentence =
        hasNumbers ? "The numbers form no table, list or log of scores." : "No numbers were found.";
    source.proposals.push_back(
        {.refusal = Diagnostic::refusal(codes::noScores, sentence, {advice}), .numbers = numbers});
}

void proposeForText(ProposedSource& source, std::string visible, std::span<const TextReader> readers) {
    source.text = std::make_shared<const SourceNumbers>(SourceNumbers::ofText(std::move(visible)));
    const std::optional<std::string> output = withoutCodeAndPrefixes(source.text->wholeText());
    const std::string_view text = output ? *output : source.text->wholeText();
    for (const TextReader& reader : readersWorthAsking(readers, text)) {
        source.proposals.push_back(proposalOf(reader, text, source.text, source.corrections));
    }
    // One grammar takes the whole of a literal, so its lines are nothing else.
    const auto literal = std::ranges::find(source.proposals, TextFormat::Literal, &Proposal::format);
    if (literal != source.proposals.end() && !literal->tables.empty()) {
        std::erase_if(source.proposals, [](const Proposal& other) { return other.evidence == Evidence::Layout; });
    }
    shareProgress(source.proposals);
}

ProposedSource proposeFor(Source source, const std::optional<std::string>& encoding,
                          std::span<const TextReader> readers, std::vector<Correction> corrections) {
    if (source.bytes.size() > limits::tableBytes) {
        throw Refusal(tooLarge("The input", limits::tableBytes));
    }

    ProposedSource proposed{.name = source.name, .corrections = std::move(corrections)};
    if (isWorkbook(source.bytes)) {
        proposed.proposals.push_back(proposalOfWorkbook(source.bytes, proposed.corrections));
    } else {
        DecodedText decoded = decodeText(std::move(source.bytes), encoding);
        if (std::optional<std::string> outputs = outputsOfNotebook(decoded.text)) {
            decoded.text = std::move(*outputs);
            proposed.isNotebook = true;
        }
        proposed.encoding = decoded.encoding;
        proposed.heading = nameInFirstHeading(decoded.text);
        proposeForText(proposed, withoutColours(std::move(decoded.text)), readers);
    }
    dropEmptyProposals(proposed, encoding);
    return proposed;
}

/// The other lines are left blank, so that every line keeps its number.
std::string onlyLines(std::string_view text, LineRange lines) {
    const std::vector<std::string_view> all = split(text, '\n');
    if (lines.first > all.size()) {
        throw Refusal(codes::noScores,
                      cat("There is no line ", lines.first, ": the text has ", counted(all.size(), "line"), "."));
    }
    const std::string_view last = all[std::min(lines.last, all.size()) - 1];
    return cat(std::string(lines.first - 1, '\n'),
               std::string_view(all[lines.first - 1].data(), last.data() + last.size()));
}

} // namespace

std::optional<ProposedSource> narrowed(const ProposedSource& source, const ReadOptions& options) {
    if (options.patterns.empty() && !options.lines) {
        return std::nullopt;
    }
    if (!source.text) {
        throw Refusal("not_text", "Patterns and lines are for text, and this is a workbook.",
                      {"Choose a sheet, and say what its columns are."});
    }

    ProposedSource narrow{.name = source.name, .encoding = source.encoding, .corrections = source.corrections};
    std::string text = options.patterns.empty() ? std::string(source.text->wholeText())
                                                : textForPatterns(source.text->wholeText(), options.patterns);
    text = options.lines ? onlyLines(text, *options.lines) : std::move(text);
    if (options.patterns.empty()) {
        proposeForText(narrow, std::move(text), allReaders());
    } else {
        narrow.text = std::make_shared<const SourceNumbers>(SourceNumbers::ofText(std::move(text)));
        addObservations(narrow.proposals.emplace_back(Proposal{.numbers = narrow.text}),
                        readByPatterns(narrow.text->wholeText(), options.patterns), narrow.corrections);
    }
    dropEmptyProposals(narrow, options.encoding);
    return narrow;
}

Result<std::vector<ProposedSource>> propose(std::vector<Source> sources, const std::optional<std::string>& encoding,
                                            std::span<const TextReader> readers, Corrections corrections) {
    std::vector<ProposedSource> all;
    for (Source& source : sources) {
        const std::string name = source.name;
        const auto own = filtered(corrections, [&](const Correction& any) { return any.place.source == name; });
        auto proposed = attemptOn(name, [&] { return proposeFor(std::move(source), encoding, readers, own); });
        if (!proposed) {
            return proposed.error();
        }
        all.push_back(std::move(*proposed));
    }
    return all;
}

std::vector<std::string> tableNames(const std::vector<Frame>& tables) {
    const auto sheetOf = [](const Frame& frame) -> const std::string& { return frame.grid->info.name; };
    std::vector<std::string> names;
    for (const Frame& frame : tables) {
        const std::string& sheet = sheetOf(frame);
        if (sheet.empty()) {
            names.push_back(cat("Table ", names.size() + 1));
        } else if (std::ranges::count(tables, sheet, sheetOf) == 1) {
            names.push_back(sheet);
        } else {
            names.push_back(cat(sheet, ", table ", names.size() + 1));
        }
    }
    return names;
}

} // namespace ncv::inline import
