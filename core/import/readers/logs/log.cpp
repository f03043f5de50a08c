#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/class_tables.h"
#include "core/import/readers/logs/epochs.h"
#include "core/import/readers/logs/line_kinds.h"
#include "core/import/readers/logs/log_findings.h"
#include "core/import/readers/logs/log_line.h"
#include "core/import/readers/logs/log_line_parser.h"
#include "core/import/readers/logs/log_table.h"
#include "core/import/readers/logs/unlabelled_results.h"
#include "core/import/readers/readers.h"
#include "core/study/fold_labels.h"
#include "core/table/findings.h"
#include "core/table/grid.h"
#include "core/table/lines.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// A line of two or more column names and no numbers: the numbers below it are a table.
bool isHeaderLine(std::string_view line) {
    if (line.find_first_of("=:") != std::string_view::npos) {
        return false;
    }

    std::size_t words = 0;
    std::size_t knownWords = 0;
    for (const std::string_view word : splitAtAny(line, " ,;\t|\"")) {
        if (looksNumeric(word)) {
            return false;
        }
        ++words;
        if (understand(word).topic > Topic::Index) {
            ++knownWords;
        }
    }

    const bool isMostlyKnown = 2 * knownWords > words;
    const bool hasColumns = contains(line, "  ") || line.find_first_of(",;\t") != std::string_view::npos;
    return knownWords >= 2 && isMostlyKnown && hasColumns;
}

/// Up to the last line that names a fold before the folds start again.
std::span<const LogLine> firstSeriesOf(std::span<const LogLine> lines) {
    std::size_t last = 0;
    for (std::size_t index = 1; index < lines.size(); ++index) {
        const LabelledValue* fold = foldIn(lines[index]);
        if (fold == nullptr) {
            continue;
        }
        if (labelNumber(fold->value) < labelNumber(foldIn(lines[last])->value)) {
            break;
        }
        last = index;
    }
    return lines.first(last + 1);
}

/// How many lines give a value this label, summaries aside.
std::ptrdiff_t countLinesWithLabel(std::span<const LogLine> lines, const std::string& label) {
    return std::ranges::count_if(lines, [&](const LogLine& line) {
        return line.kind == LogLineKind::Plain && std::ranges::count(line.values, label, &LabelledValue::label) > 0;
    });
}

/// Whether each fold is named below its values rather than above them. A score or hyperparameter then stands before
/// the first fold's name, and once in each gap between two names.
bool foldsAreNamedLast(std::span<const LogLine> lines) {
    constexpr std::ptrdiff_t longestBlock = 30; // How many lines before the first name may belong to its fold.

    const auto firstName = std::ranges::find_if(lines, foldIn);
    if (firstName == lines.end()) {
        return false;
    }
    const std::span<const LogLine> namedPart = firstSeriesOf({firstName, lines.end()});
    const std::ptrdiff_t gaps = std::ranges::count_if(namedPart, foldIn) - 1;
    if (gaps == 0) {
        return false;
    }

    const auto comesOncePerGap = [&](const LabelledValue& value) {
        const bool belongsToFold =
            value.topic == Topic::Score || value.topic == Topic::Params || value.topic == Topic::Parameter;
        return belongsToFold && countLinesWithLabel(namedPart, value.label) == gaps;
    };
    const std::ptrdiff_t blockLength = std::min(firstName - lines.begin(), longestBlock);
    const std::span<const LogLine> firstBlock(firstName - blockLength, firstName);
    return std::ranges::any_of(firstBlock,
                               [&](const LogLine& line) { return std::ranges::any_of(line.values, comesOncePerGap); });
}

/// Copies each fold's name to the lines of values above it, so that the log reads as if folds were named first.
void copyFoldNamesUp(std::vector<LogLine>& lines) {
    std::optional<LabelledValue> foldBelow;
    for (std::size_t index = lines.size(); index-- > 0;) {
        LogLine& line = lines[index];
        const bool isOnlyContext = std::ranges::all_of(line.values, isContext, &LabelledValue::topic);
        if (const LabelledValue* fold = foldIn(line)) {
            foldBelow = *fold;
        } else if (foldBelow && line.kind == LogLineKind::Plain && !isOnlyContext) {
            line.values.push_back(*foldBelow);
        }

        // Words beside the name, as in "Fold 1 complete", are not a model's.
        if (foldIn(line) != nullptr && std::ranges::none_of(line.values, givesScore)) {
            line.subject.clear();
        }
    }
}

/// How a text's numbers with decimals stand.
struct ScoreCounts {
    std::size_t labelled = 0;
    std::size_t bare = 0;

    void add(const LogLine& line) {
        const auto isNumericScore = [](const LabelledValue& value) {
            return givesScore(value) && looksNumeric(value.value);
        };
        const auto scores = static_cast<std::size_t>(std::ranges::count_if(line.values, isNumericScore));
        if (hasFoldAndOneBareFraction(line) && scores <= 1 && contains(line.message, ':')) {
            ++labelled;
        } else {
            labelled += scores;
            bare += line.bareFractions;
        }
    }
};

/// Whether most scores in the first lines follow a label, as in "accuracy: 0.84".
bool startsAsLog(std::string_view text) {
    constexpr std::size_t mostScoresInTitle = 2; // A title above a table's header may hold a number or two.
    LogLineParser parser;
    ScoreCounts counts;
    for (const std::string_view sample : sampleLines(text)) {
        if (counts.labelled <= mostScoresInTitle && isHeaderLine(sample)) {
            return false;
        }
        counts.add(parser.parse(sample));
    }
    return counts.labelled > counts.bare;
}

/// A quick test for a log that starts with something else, such as its settings or a network's layers.
bool mayHoldLog(std::string_view text) {
    const auto has = [&](std::string_view part) { return contains(text, part); };
    const bool namesSteps = has("old ") || has("OLD ") || has("old:") || has("poch") || has("[Resample]") ||
                            has("/step") || has("\tvalid") || has("est iteration") || has("bestTest");
    return (namesSteps || mayHoldClassTables(text)) && (has(":") || has("="));
}

/// Indented JSON, JSON Lines or a print of dicts, with no line of a log between them.
bool holdsOnlyLiterals(std::string_view text) {
    const std::string_view start = trim(text);
    if (isOneOf(trim(start.substr(0, start.find('\n'))), "{|[|[{")) {
        return true;
    }
    const auto continuesLiteral = [](std::string_view line) {
        return trim(line).empty() || contains("{}[]'\"", trim(line).front());
    };
    return (start.starts_with('{') || start.starts_with("[{")) &&
           std::ranges::all_of(split(start, '\n'), continuesLiteral);
}

bool isScoredProgress(const LogLine& line) {
    return line.hadScore && (line.kind == LogLineKind::Progress || line.kind == LogLineKind::Search);
}

/// Whether scores follow labels throughout the text, or at least on the lines that name folds.
bool isMostlyLabelled(std::span<const LogLine> lines) {
    ScoreCounts all;
    ScoreCounts ofFolds;
    for (const LogLine& line : lines) {
        if (line.kind == LogLineKind::Plain) {
            all.add(line);
            if (foldIn(line) != nullptr && line.message.find_first_of(":=") != std::string_view::npos) {
                ofFolds.add(line);
            }
        }
    }
    return all.labelled > all.bare + 1 || ofFolds.labelled > ofFolds.bare + 1;
}

std::optional<LogTable> tableOfLines(std::vector<LogLine>& lines) {
    if (foldsAreNamedLast(lines)) {
        copyFoldNamesUp(lines);
    }
    return tableOfLog(lines);
}

/// Whether the folds have no score but that of their best epoch, as in "Best val acc: 0.84".
bool givesOnlyBestEpochs(std::span<const LogLine> lines) {
    NameCache meaning;
    const auto isOtherScore = [&](const LabelledValue& value) {
        const bool isHeldOut = meaning(value.label).part < Part::Inner;
        return value.topic == Topic::Score && isHeldOut && !isBestOfValidation(value, meaning);
    };
    const auto givesOtherScore = [&](const LogLine& line) {
        return line.kind == LogLineKind::Plain && std::ranges::any_of(line.values, isOtherScore);
    };
    const auto givesNamedScore = [](const LogLine& line) {
        return line.kind == LogLineKind::Plain && line.about(Topic::Score) != nullptr;
    };
    return std::ranges::any_of(lines, givesNamedScore) && std::ranges::none_of(lines, givesOtherScore);
}

Diagnostic bestIterationNote() {
    return Diagnostic::note("best_iteration",
                            "Each fold's score is that of its best iteration. The same rows chose that "
                            "iteration, so the scores are optimistic.");
}

/// Takes the round at which each booster stopped for its fold's score. During a search these are inner folds.
std::optional<Grid> readBestRounds(std::vector<LogLine> lines) {
    const auto isBest = [](const LogLine& line) { return !line.bestRound.empty(); };
    if (std::ranges::count_if(lines, isBest) < 2 ||
        std::ranges::count(lines, LogLineKind::Search, &LogLine::kind) > 0) {
        return std::nullopt;
    }
    for (LogLine& line : lines) {
        if (isBest(line)) {
            line.values = line.bestRound;
            line.kind = LogLineKind::Plain;
            line.subject.clear();
        }
    }
    auto table = tableOfLines(lines);
    if (!table) {
        return std::nullopt;
    }
    table->grid.info.findings.notes.push_back(bestIterationNote());
    return std::move(table->grid);
}

/// Reads a list or a table of the folds that stands after their progress.
std::optional<Grid> readBesideProgress(std::span<const LogLine> lines) {
    constexpr std::size_t fewestScoresInTable = 3;
    std::string rest;
    Findings findings;
    std::size_t bare = 0;
    for (const LogLine& line : lines) {
        const bool onlyNamesFold = foldIn(line) != nullptr && line.bareFractions == 0 && !hasScore(line);
        if (line.kind == LogLineKind::Plain && !onlyNamesFold) {
            // With its indent, since a table's columns are told by it.
            rest += line.prefix.empty() ? line.source : line.message;
            // Whole percentages between the rounds are those of a bar or a resource monitor.
            bare += contains(line.message, '.') ? line.bareFractions : 0;
        }
        rest += '\n';
        accountForLine(line, "", findings);
    }

    std::optional<Grid> grid = readLabelledLists(rest);
    for (const auto read : {readRuled, readPrinted}) {
        if (!grid && bare >= fewestScoresInTable) {
            grid = read(rest);
        }
    }
    if (grid) {
        grid->info.findings.append(findings);
    }
    return grid;
}

[[noreturn]] void refuseProgressAlone(const LogLine& first) {
    const std::string_view steps = first.kind == LogLineKind::Search ? "the candidates or inner folds of a search"
                                                                     : "epochs, batches or boosting rounds";
    throw Refusal(onlyProgressCode,
                  cat("The log has scores for ", steps, ", but no line with each outer fold's own score."),
                  {"Print one line after each fold, such as \"Fold 1: accuracy=0.84\"."}, {.line = first.number});
}

std::optional<Grid> readEpochs(std::string_view text, EpochChoice choice) {
    std::optional<ChosenEpochs> chosen = chooseEpochs(parseLog(split(text, '\n')), choice);
    std::optional<LogTable> table = chosen ? tableOfLines(chosen->lines) : std::nullopt;
    if (!table || table->scoredRows < 2) {
        return std::nullopt;
    }
    table->grid.info.findings.notes.push_back(std::move(chosen->note));
    return std::move(table->grid);
}

} // namespace

std::optional<Grid> readLastEpochs(std::string_view text) {
    return readEpochs(text, EpochChoice::Last);
}

std::optional<Grid> readBestEpochs(std::string_view text) {
    return readEpochs(text, EpochChoice::Best);
}

std::optional<Grid> readLog(std::string_view text) {
    // A log that was copied from a web page has these between its words.
    if (constexpr std::string_view noBreakSpace = "\u00A0"; contains(text, noBreakSpace)) {
        return readLog(replaceAll(text, noBreakSpace, " "));
    }
    if (holdsOnlyLiterals(text)) {
        return std::nullopt;
    }
    const bool startsWithScores = startsAsLog(text);
    if (!startsWithScores && !mayHoldLog(text)) {
        return std::nullopt;
    }
    std::vector<LogLine> lines = parseLog(split(text, '\n'));
    const bool hasProgress = std::ranges::count_if(lines, isScoredProgress) > 1;
    if (!startsWithScores && !hasProgress && !isMostlyLabelled(lines)) {
        return std::nullopt;
    }

    std::optional<LogTable> table = tableOfLines(lines);

    if (table && (table->scoredRows > 1 || !hasProgress)) {
        if (hasProgress && givesOnlyBestEpochs(lines)) {
            table->grid.info.findings.notes.push_back(bestIterationNote());
        }
        return std::move(table->grid);
    }
    if (hasProgress) {
        if (auto grid = readUnlabelledResults(lines)) {
            return grid;
        }
        if (auto grid = readBesideProgress(lines)) {
            return grid;
        }
        if (auto grid = readBestRounds(lines)) {
            return grid;
        }
        // Classification reports and other prints that this reader does not know may still hold the folds.
        if (!contains(text, "f1-score")) {
            refuseProgressAlone(*std::ranges::find_if(lines, isScoredProgress));
        }
    } else if (startsWithScores && !contains(text, '[') &&
               std::ranges::count(lines, LogLineKind::Summary, &LogLine::kind) > 0) {
        throw Refusal(onlySummaries());
    }
    return std::nullopt;
}

} // namespace ncv
