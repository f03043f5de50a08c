#include "core/read/reading.h"

#include "core/base/limits.h"
#include "core/read/assembly/exported_settings.h"
#include "core/read/assembly/frame_to_study.h"
#include "core/read/assembly/merging.h"
#include "core/read/formats/formats.h"
#include "core/read/layout/find_frames.h"
#include "core/read/reading_summary.h"
#include "core/study/fold_labels.h"
#include "core/study/metric_catalogue.h"

#include <algorithm>

namespace ncv {
namespace {

constexpr std::size_t mostTables = 500;

/// Runs `work`, putting the source's name before any refusal.
template <typename Work>
auto within(const std::string& name, Work work) -> Result<decltype(work())> {
    auto result = attempt(work);
    if (!result) {
        return Error{cat(name, ": ", result.error().message)};
    }
    return result;
}

Interpretation interpretTable(const SourceTables& source, std::size_t table, const ReadOptions& options) {
    Frame frame = withListsExpanded(source.tables[table]);
    const Orientation orientation = options.orientation.value_or(guessOrientation(frame));
    if (orientation == Orientation::FoldsAcross && !frame.rows.empty()) {
        frame = transposed(frame);
    }
    Mapping mapping = guessMapping(frame, options);
    return {table, orientation, std::move(frame), std::move(mapping)};
}

/// How much a table looks like the one that the user means.
int promiseOf(const Interpretation& table) {
    const Mapping& mapping = table.mapping;
    const bool isTable = table.frame.rows.size() > 1;
    if (mapping.obstacle || !mapping.columnWith(Role::Outer) || table.frame.grid->info.isHidden) {
        return isTable && table.frame.hasHeader ? 1 : 0;
    }
    return (isTable ? 4 : 0) + (mapping.foldsAreNamed && table.frame.hasHeader ? 2 : 0) +
           (mapping.scoresAreNamed ? 1 : 0) + (table.frame.hasHeader ? 1 : 0);
}

std::size_t tableNamed(const SourceTables& source, const std::string& wanted) {
    std::vector<std::string> names = tableNames(source);
    for (std::size_t table = 0; table < names.size(); ++table) {
        if (lowerCase(names[table]) == lowerCase(wanted)) {
            return table;
        }
    }
    std::ranges::transform(names, names.begin(), inQuotes);
    throw Refusal(cat("There is no sheet or table ", inQuotes(wanted), " with numbers in it. Choose among ",
                      listInWords(names, 20), "."));
}

/// One table, unless every sheet is asked for.
std::vector<Interpretation> chooseTables(const SourceTables& source, const ReadOptions& options) {
    const auto isOnSheet = [&](const Frame& frame) {
        return options.sheet && lowerCase(frame.grid->info.name) == lowerCase(*options.sheet);
    };
    const bool sheetHasSeveral = std::ranges::count_if(source.tables, isOnSheet) > 1;
    if (options.sheet && !sheetHasSeveral && options.sheet != everySheet) {
        return {interpretTable(source, tableNamed(source, *options.sheet), options)};
    }
    std::vector<Interpretation> candidates;
    std::optional<Error> firstError;
    for (std::size_t table = 0; table < source.tables.size(); ++table) {
        if (sheetHasSeveral && !isOnSheet(source.tables[table])) {
            continue;
        }
        if (auto candidate = attempt([&] { return interpretTable(source, table, options); })) {
            candidates.push_back(std::move(*candidate));
        } else if (!firstError) {
            firstError = candidate.error();
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), promiseOf);
    if (candidates.empty() || (firstError && promiseOf(candidates.front()) < 6)) {
        throw Refusal(firstError->message);
    }
    const int best = promiseOf(candidates.front());
    std::erase_if(candidates, [&](const Interpretation& table) { return promiseOf(table) < best; });
    if (options.sheet == everySheet) {
        return candidates;
    }
    if (candidates.size() > 1 && best > 1) {
        const std::vector<std::string> names = tableNames(source);
        const std::string first = inQuotes(names[candidates[0].table]);
        candidates[0].mapping.doubts.push_back(
            {cat("Both ", first, " and ", inQuotes(names[candidates[1].table]), " hold fold scores. Which is meant?"),
             cat("--sheet ", first, ", or --sheet \"*\" to read them all")});
    }
    candidates.resize(1);
    return candidates;
}

Study readTable(const SourceTables& source, const Interpretation& table, const ReadOptions& options, Reading& reading) {
    const std::string sheet =
        table.frame.grid->info.name.empty() ? "" : cat("Sheet ", inQuotes(table.frame.grid->info.name), ". ");
    if (const auto& why = table.frame.defect ? table.frame.defect : table.mapping.obstacle) {
        throw Refusal(sheet + *why);
    }
    std::vector<Note> notes = table.frame.notes;
    notes.insert(notes.end(), table.mapping.notes.begin(), table.mapping.notes.end());
    auto study = attempt([&] { return studyOf(table.frame, table.mapping, options, notes); });
    if (!study) {
        throw Refusal(sheet + study.error().message);
    }
    for (Note& note : notes) {
        if (std::ranges::find(reading.notes, note) == reading.notes.end()) {
            reading.notes.push_back(std::move(note));
        }
    }
    reading.doubts.insert(reading.doubts.end(), table.mapping.doubts.begin(), table.mapping.doubts.end());
    if (const auto own = std::ranges::find_if(source.tables, isExportedSummary); own != source.tables.end()) {
        restoreSettings(*study, *own);
    }
    return std::move(*study);
}

std::vector<NamedStudy> readSource(const SourceTables& source, const ReadOptions& options, Reading& reading,
                                   ReadingSummary& summary) {
    const std::vector<Interpretation> tables = chooseTables(source, options);
    const std::vector<std::string> names = tableNames(source);
    std::vector<NamedStudy> studies;
    for (const Interpretation& table : tables) {
        // Sheets merge as the files of a folder do. The extension keeps a name such as "C=0.1" whole.
        const std::string path = tables.size() == 1 ? source.name : cat(source.name, "/", names[table.table], ".sheet");
        studies.push_back({path, readTable(source, table, options, reading), table.mapping.foldsAreNamed});
    }
    if (studies.size() > 1) {
        labelBySheets(studies);
    }
    summary.add(source, tables);
    return studies;
}

/// A seed that changes with every fold does not make repeats.
void dropFalseRepeats(Model& model) {
    if (shapeOf(model.folds).folds == 1 && model.folds.size() > 1) {
        std::vector<Fold> plain = model.folds;
        std::ranges::for_each(plain, [](Fold& fold) { fold.repeat.clear(); });
        if (repeatedRows(plain).empty()) {
            model.folds = std::move(plain);
        }
    }
}

void refuseWithoutOuterScores(const Study& study) {
    const auto any = [&](Cell Scores::* cell) {
        return std::ranges::any_of(study.models, [&](const Model& model) {
            return std::ranges::any_of(model.series, [&](const Series& series) {
                return std::ranges::any_of(series.rows, [&](const Scores& row) { return !(row.*cell).isEmpty(); });
            });
        });
    };
    if (!any(&Scores::outer)) {
        throw Refusal(
            any(&Scores::inner)
                ? "There are inner scores but no outer score. Inner scores chose the hyperparameters, so they are "
                  "optimistic. "
                  "Add each fold's score on its held-out rows, or choose that column with --column outer=NAME."
                : "There is no outer score. Add each fold's score on its held-out rows, or choose that column with "
                  "--column outer=NAME.");
    }
}

} // namespace

Result<SourceTables> findTables(Source source) {
    return within(source.name, [&] {
        if (source.bytes.size() > limits::tableBytes) {
            throw Refusal(tooLargeMessage(limits::tableBytes));
        }
        SourceTables result{source.name, {}};
        for (Grid& grid : readGrids(std::move(source.bytes))) {
            std::ranges::move(findFrames(std::make_shared<Grid>(std::move(grid))), std::back_inserter(result.tables));
        }
        if (result.tables.empty() || result.tables.size() > mostTables) {
            throw Refusal(result.tables.empty()
                              ? "No numbers were found. Give a table or a list with the score of each outer fold."
                              : cat("The input falls into more than ", mostTables,
                                    " different tables. Keep only the table of fold scores."));
        }
        return result;
    });
}

std::vector<std::string> tableNames(const SourceTables& source) {
    std::vector<std::string> names;
    for (const Frame& frame : source.tables) {
        const std::string& sheet = frame.grid->info.name;
        const auto onSheet =
            std::ranges::count(source.tables, sheet, [](const Frame& other) { return other.grid->info.name; });
        names.push_back(!sheet.empty() && onSheet == 1
                            ? sheet
                            : cat(sheet, sheet.empty() ? "Table " : ", table ", names.size() + 1));
    }
    return names;
}

Result<Interpretation> interpret(const SourceTables& source, const ReadOptions& options) {
    return within(source.name, [&] { return chooseTables(source, options).front(); });
}

Result<Reading> readStudy(const std::vector<SourceTables>& sources, const ReadOptions& options) {
    return attempt([&] {
        Reading reading;
        ReadingSummary summary;
        std::vector<NamedStudy> studies;
        studies.reserve(sources.size());
        for (const SourceTables& source : sources) {
            std::ranges::move(
                orRefuse(within(source.name, [&] { return readSource(source, options, reading, summary); })),
                std::back_inserter(studies));
        }
        reading.study =
            orRefuse(within(sources.size() == 1 ? sources.front().name : counted(sources.size(), "file"), [&] {
                Study study = merged(std::move(studies));
                refuseWithoutOuterScores(study);
                return study;
            }));
        std::ranges::for_each(reading.study.models, dropFalseRepeats);
        reading.study.settings.problem =
            traitsOf(reading.study.metrics.front().name).problem.value_or(ProblemType::Classification);
        reading.summary = summary.text(reading.study);
        return reading;
    });
}

Result<Reading> readStudy(std::vector<Source> sources, const ReadOptions& options) {
    std::vector<SourceTables> tables;
    for (Source& source : sources) {
        auto found = findTables(std::move(source));
        if (!found) {
            return found.error();
        }
        tables.push_back(std::move(*found));
    }
    return readStudy(tables, options);
}

} // namespace ncv
