#include "core/import/choose/choose_reading.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/assembly/exported_settings.h"
#include "core/import/assembly/frame_to_study.h"
#include "core/import/certainty/certainty.h"
#include "core/import/choose/choose_table.h"
#include "core/import/common_diagnostics.h"
#include "core/import/data_sets/stated_direction.h"
#include "core/import/import_summary.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/formats.h"
#include "core/import/roles/mapping.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/study.h"
#include "core/table/findings.h"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>

namespace ncv::inline import {
namespace {

/// Under "RMSE per fold", unnamed scores are that loss. Taking higher for better would turn the ranking round.
void nameLossAfterTitle(Study& study, const std::string& title) {
    if (!hasOneUnnamedMetric(study)) {
        return;
    }
    const std::vector<Word> words = wordsOf(title);
    const auto match = findMetric(words);
    if (!match) {
        return;
    }
    // A title that names two metrics does not say which these are, and "error" or "loss" may be any word of it.
    const std::span<const Word> all(words);
    const bool isOnlyOne =
        !findMetric(all.first(match->first)) && !findMetric(all.subspan(match->first + match->count));
    const std::string name = spelled(title, all.subspan(match->first, match->count));
    if (isOnlyOne && metricKindOf(name).isNonNegativeLoss()) {
        study.metrics.front().rename(name);
    }
}

/// The prose around a table is known to be about it only if there is no other.
std::string captionOf(const Frame& frame, const Proposal& proposal) {
    std::string caption = frame.title;
    if (proposal.tables.size() == 1) {
        for (const auto& [sheet, findings] : proposal.findings) {
            for (const Excerpt& prose : findings.prose) {
                caption += cat(" ", prose.text);
            }
        }
    }
    return caption;
}

NamedStudy assemble(ReadTable& read, SourceReading& reading, const ReadOptions& options) {
    const Frame& frame = read.table.frame;
    const Mapping& mapping = read.table.mapping;
    if (auto obstacle = frame.defect ? frame.defect : mapping.obstacle) {
        obstacle->place.sheet = frame.grid->info.name;
        throw Refusal(*obstacle);
    }

    AssembledStudy assembled = studyOf(frame, mapping, options);
    read.dismissedRows = std::move(assembled.dismissedRows);
    read.isRowRead = std::move(assembled.isRowRead);
    for (const std::vector<Diagnostic>* notes : {&frame.notes, &mapping.notes, &std::as_const(assembled.notes)}) {
        append(reading.notes, *notes);
    }
    append(reading.questions, frame.questions);
    append(reading.questions, mapping.questions);
    append(reading.questions, doubtsAboutColumns(read.table, options));

    nameLossAfterTitle(assembled.study, frame.title);
    takeStatedDirection(assembled.study, captionOf(frame, *reading.proposal));

    const std::vector<Frame>& all = reading.proposal->tables;
    if (const auto own = std::ranges::find_if(all, isExportedSummary); own != all.end()) {
        restoreSettings(assembled.study, *own);
    }
    return {.study = std::move(assembled.study), .foldsAreNamed = mapping.foldsAreNamed || mapping.holdsMeans};
}

SourceReading readingOf(const Proposal& proposal, const ReadOptions& options) {
    SourceReading reading{.proposal = &proposal, .refusal = proposal.refusal};
    if (reading.refusal) {
        return reading;
    }
    try {
        for (Interpretation& table : chooseTables(proposal.tables, options)) {
            reading.tables.push_back({std::move(table)});
        }
        for (ReadTable& table : reading.tables) {
            reading.studies.push_back(assemble(table, reading, options));
        }
    } catch (const Refusal& refusal) {
        refuseIfCancelled();
        reading.refusal = refusal.diagnostic();
        reading.studies.clear();
    }
    reading.audit = audit(proposal, reading.tables, reading.studies, options);
    append(reading.questions, doubtsAboutNumbers(reading.audit, options));
    for (Diagnostic disagreement : reading.audit.disagreements) {
        disagreement.severity = Severity::Question;
        reading.questions.push_back(std::move(disagreement));
    }
    return reading;
}

/// The outer scores of each series, in no order.
std::multiset<std::multiset<double>> figuresOf(const SourceReading& reading) {
    std::multiset<std::multiset<double>> figures;
    for (const NamedStudy& named : reading.studies) {
        for (const Model& model : named.study.models) {
            for (const Series& series : model.series) {
                std::vector<double> scores;
                std::ranges::for_each(series.rows, [&](const Scores& row) { appendIfAny(scores, row.outer.number()); });
                if (!scores.empty()) {
                    figures.emplace(scores.begin(), scores.end());
                }
            }
        }
    }
    return figures;
}

Choice choiceOfReading(const SourceReading& reading) {
    const TextFormat format = *reading.proposal->format;
    return choiceOf(format, cat("As ", formatName(format), ": ", sizeText(reading.studies.front().study)));
}

Diagnostic whichReading(const SourceReading& best, const SourceReading& rival) {
    return Diagnostic::question(
        "several_readings", "The input can be read in two ways, which give different figures. Which reading is meant?",
        {.choices = {choiceOfReading(best), choiceOfReading(rival)}});
}

bool namesFoldsAndScores(const SourceReading& reading) {
    if (reading.refusal || !meritOf(reading).isRegular) {
        return false;
    }
    const Mapping& mapping = reading.tables.front().table.mapping;
    // In a log, the place of a line marks its numbers as results even where no label does.
    return mapping.foldsAreNamed && (mapping.scoresAreNamed || reading.proposal->format == TextFormat::Log);
}

bool readsNamedScoresOfLog(const SourceReading& reading) {
    return !reading.refusal && reading.proposal->format == TextFormat::Log &&
           reading.tables.front().table.mapping.scoresAreNamed;
}

bool readsRegularTable(const SourceReading& reading) {
    const std::optional<TextFormat> format = reading.proposal->format;
    if (!reading.tables.empty() && (format == TextFormat::Latex || format == TextFormat::Html)) {
        return true;
    }
    if (reading.tables.empty() || format == TextFormat::Log || !reading.audit.explainsAll()) {
        return false;
    }
    const Interpretation& table = reading.tables.front().table;
    const bool hasColumns = table.frame.hasHeader && table.frame.names.size() > 1 && table.frame.rows.size() > 1 &&
                            reading.audit.invalidCells == 0;
    if (format == TextFormat::Delimited) {
        return hasColumns && table.mapping.columnWith(Role::Outer) &&
               (!reading.refusal || table.mapping.scoresAreNamed);
    }
    return format == TextFormat::Aligned
               ? hasColumns && namesFoldsAndScores(reading)
               : !reading.refusal && (reading.proposal->evidence == Evidence::Syntax ||
                                      (format == TextFormat::Yaml && meritOf(reading).isRegular));
}

bool isStoppedByCell(const SourceReading& reading) {
    return reading.refusal && reading.refusal->code == codes::invalidCell && !reading.tables.empty() &&
           reading.tables.front().table.mapping.scoresAreNamed;
}

/// Any lines that one statement printed stand in columns, with its words in some. A table has a header for those.
bool linesUpByChance(const SourceReading& reading) {
    if (reading.proposal->format != TextFormat::Aligned || reading.tables.empty()) {
        return false;
    }
    const Frame& frame = reading.tables.front().table.frame;
    std::size_t unnamedWords = 0;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        unnamedWords += frame.names[column].empty() && contentOf(frame, column).texts > 0 ? 1U : 0U;
    }
    return unnamedWords > 2;
}

SourceReading bestReading(const ProposedSource& source, const ReadOptions& options) {
    std::vector<SourceReading> readings;
    for (const Proposal& proposal : source.proposals) {
        if (!options.format || !proposal.format || proposal.format == options.format) {
            readings.push_back(readingOf(proposal, options));
        }
    }
    if (!options.format && !std::ranges::all_of(readings, linesUpByChance)) {
        std::erase_if(readings, linesUpByChance);
    } else if (!options.format && !readings.empty()) {
        return {.refusal = Diagnostic::refusal(codes::noScores, "The numbers form no table, list or log of scores.")};
    }
    if (readings.empty()) {
        return {.refusal = Diagnostic::refusal(
                    codes::noScores, cat("No scores were found by reading it as ", formatName(*options.format), "."),
                    {"Let the format be detected."})};
    }
    // The settings in a table's cells look like a log's labelled values, and may well outnumber its scores.
    if (std::ranges::any_of(readings, readsRegularTable)) {
        std::erase_if(readings,
                      [](const SourceReading& reading) { return reading.proposal->format == TextFormat::Log; });
    }

    // A line of dots makes one reader see a truncated print, though it may only be a log's way to say "working".
    if (std::ranges::any_of(readings, isConvincing)) {
        std::erase_if(readings, [](const SourceReading& reading) {
            return reading.proposal->refusal && reading.proposal->evidence == Evidence::Layout;
        });
    }
    // Text that merely fails to line up says less than named folds with named scores, even if those leave a question.
    // So it does beside a table that names its scores, and whose refusal names a bad cell.
    if (std::ranges::any_of(readings, namesFoldsAndScores) || std::ranges::any_of(readings, isStoppedByCell) ||
        std::ranges::any_of(readings, readsNamedScoresOfLog)) {
        std::erase_if(readings, [](const SourceReading& reading) {
            return reading.proposal->refusal && reading.refusal->code == unalignedPrintCode;
        });
    }
    // A column of nothing but words is no table's bad cell, where a log has the folds and their scores.
    const auto namesFoldsOfLog = [](const SourceReading& reading) {
        return readsNamedScoresOfLog(reading) && reading.studies.front().foldsAreNamed; // Some may have failed.
    };
    if (std::ranges::any_of(readings, namesFoldsAndScores) || std::ranges::any_of(readings, namesFoldsOfLog)) {
        std::erase_if(readings, [](const SourceReading& reading) {
            return reading.refusal && reading.audit.invalidCells > reading.audit.scores;
        });
    }
    // A log's question about what is left over says more than another reader's finding no scores at all.
    if (std::ranges::any_of(readings, readsNamedScoresOfLog)) {
        std::erase_if(readings, [](const SourceReading& reading) {
            return reading.refusal &&
                   (reading.refusal->code == codes::noScores || reading.refusal->code == codes::onlySummaries);
        });
    }
    if (readings.size() == 1) {
        return std::move(readings.front());
    }

    std::vector<std::pair<Merit, SourceReading*>> ranked = transformed(
        readings, [&](SourceReading& reading) { return std::pair<Merit, SourceReading*>(meritOf(reading), &reading); });
    // Among equals the formats' fixed order decides, never that in which the readers were asked.
    std::ranges::sort(ranked, [](const auto& a, const auto& b) {
        return std::tie(b.first, a.second->proposal->format) < std::tie(a.first, b.second->proposal->format);
    });

    const auto& [bestMerit, best] = ranked.front();
    for (const auto& [merit, rival] : std::span(ranked).subspan(1)) {
        if (!best->refusal && !rival->refusal && merit.rivals(bestMerit) && figuresOf(*rival) != figuresOf(*best)) {
            best->questions.insert(best->questions.begin(), whichReading(*best, *rival));
            break;
        }
    }
    return std::move(*best);
}

} // namespace

SourceReading chooseReading(const ProposedSource& source, const ReadOptions& options) {
    std::optional<SourceReading> predictions = readingOfPredictions(source, options);
    SourceReading reading = predictions ? std::move(*predictions) : bestReading(source, options);
    if (source.isNotebook && !reading.refusal) {
        reading.questions.push_back(Diagnostic::question(
            "notebook", "The scores were read from a notebook’s outputs, whose cells may have run in any order.", {}));
    }
    return reading;
}

} // namespace ncv::inline import
