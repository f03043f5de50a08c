#include "core/import/import_study.h"

#include "core/base/text.h"
#include "core/import/assembly/exported_settings.h"
#include "core/import/assembly/frame_to_study.h"
#include "core/import/assembly/merging.h"
#include "core/import/choose_table.h"
#include "core/import/common_diagnostics.h"
#include "core/import/import_summary.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace ncv {
namespace {

/// A seed that changes with every fold does not make repeats. Drops the labels of repeats that have one fold each,
/// if the folds can be told apart without them.
void dropFalseRepeats(Model& model) {
    if (shapeOf(model.folds).folds > 1 || model.folds.size() == 1) {
        return;
    }

    std::vector<Fold> plain = model.folds;
    for (Fold& fold : plain) {
        fold.repeat.clear();
    }
    if (repeatedRows(plain).empty()) {
        model.folds = std::move(plain);
    }
}

void requireOuterScores(const Study& study) {
    if (hasAnyScore(study, &Scores::outer)) {
        return;
    }

    const char* sentence = "There is no outer score.";
    if (hasAnyScore(study, &Scores::inner)) {
        sentence = "There are inner scores but no outer score. Inner scores chose the hyperparameters, so they are "
                   "optimistic.";
    }
    throw Refusal(
        "no_outer_scores", sentence,
        {"Add each fold's score on its held-out rows, or say which column has it.", {namingTheOuterColumn()}});
}

/// Refuses a table with a defect in its layout, or else with an obstacle in its mapping.
void requireReadable(const Interpretation& table) {
    std::optional<Diagnostic> refusal = table.frame.defect;
    if (!refusal) {
        refusal = table.mapping.obstacle;
    }
    if (refusal) {
        refusal->place.sheet = table.frame.grid->info.name;
        throw Refusal(*refusal);
    }
}

/// What a message calls the sources together: the name of the only one, or "3 files".
std::string nameOfAll(const std::vector<SourceTables>& sources) {
    if (sources.size() == 1) {
        return sources.front().name;
    }
    return counted(sources.size(), "file");
}

/// Reads sources one after another, and gathers their notes, their questions and the summary.
class StudyImporter {
public:
    explicit StudyImporter(const ReadOptions& options) : options_(options) {}

    std::vector<NamedStudy> read(const SourceTables& source) {
        const std::vector<Interpretation> tables = chooseTables(source, options_);
        const std::vector<std::string> names = tableNames(source);
        std::vector<NamedStudy> studies;
        for (const Interpretation& table : tables) {
            std::string path = source.name;
            if (tables.size() > 1) {
                // Sheets merge as the files of a folder do. The extension keeps a name such as "C=0.1" whole.
                path += cat("/", names[table.table], ".sheet");
            }
            studies.push_back({path, readTable(source, table), table.mapping.foldsAreNamed});
        }

        if (studies.size() > 1) {
            labelBySheets(studies);
        }
        summary_.add(source, tables);
        return studies;
    }

    ImportedStudy finish(std::vector<NamedStudy> studies) {
        Study study = merged(std::move(studies));
        requireOuterScores(study);
        std::ranges::for_each(study.models, dropFalseRepeats);
        study.settings.problem = study.metrics.front().kind.problem.value_or(ProblemType::Classification);
        study.reading = {summary_.sources(), summary_.leftOut(), std::move(notes_)};
        std::string line = summary_.text(study);
        return {std::move(study), std::move(line), std::move(questions_)};
    }

private:
    Study readTable(const SourceTables& source, const Interpretation& table) {
        requireReadable(table);

        std::vector<Diagnostic> notes = table.frame.notes;
        notes.insert(notes.end(), table.mapping.notes.begin(), table.mapping.notes.end());
        Study study = studyOf(table.frame, table.mapping, options_, notes);

        // Files that were written by one script all bring the same notes.
        for (Diagnostic& note : notes) {
            if (std::ranges::find(notes_, note) == notes_.end()) {
                notes_.push_back(std::move(note));
            }
        }
        for (const Diagnostic& question : table.mapping.questions) {
            questions_.push_back(question.inSource(source.name));
        }

        const auto exportedSummary = std::ranges::find_if(source.tables, isExportedSummary);
        if (exportedSummary != source.tables.end()) {
            restoreSettings(study, *exportedSummary);
        }
        return study;
    }

    const ReadOptions& options_;
    ImportSummary summary_;
    std::vector<Diagnostic> notes_;
    std::vector<Diagnostic> questions_;
};

} // namespace

Result<ImportedStudy> importStudy(const std::vector<SourceTables>& sources, const ReadOptions& options) {
    StudyImporter importer(options);
    std::vector<NamedStudy> studies;
    for (const SourceTables& source : sources) {
        auto read = attemptOn(source.name, [&] { return importer.read(source); });
        if (!read) {
            return read.error();
        }
        std::ranges::move(*read, std::back_inserter(studies));
    }
    return attemptOn(nameOfAll(sources), [&] { return importer.finish(std::move(studies)); });
}

Result<ImportedStudy> importStudy(std::vector<Source> sources, const ReadOptions& options) {
    const auto tables = findTables(std::move(sources), options.encoding);
    if (!tables) {
        return tables.error();
    }
    return importStudy(*tables, options);
}

} // namespace ncv
