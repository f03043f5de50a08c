#include "core/import/import_study.h"

#include "core/base/text.h"
#include "core/import/assembly/exported_settings.h"
#include "core/import/assembly/frame_to_study.h"
#include "core/import/assembly/merging.h"
#include "core/import/choose_table.h"
#include "core/import/common_diagnostics.h"
#include "core/import/import_summary.h"
#include "core/study/cell.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace ncv {
namespace {

/// A seed that changes with every fold does not make repeats.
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

bool hasAny(const Study& study, Cell Scores::* score) {
    const auto isFilled = [&](const Scores& row) { return !(row.*score).isEmpty(); };
    return std::ranges::any_of(study.models, [&](const Model& model) {
        return std::ranges::any_of(model.series,
                                   [&](const Series& series) { return std::ranges::any_of(series.rows, isFilled); });
    });
}

void requireOuterScores(const Study& study) {
    if (hasAny(study, &Scores::outer)) {
        return;
    }
    const char* sentence = hasAny(study, &Scores::inner) ? "There are inner scores but no outer score. Inner scores "
                                                           "chose the hyperparameters, so they are optimistic."
                                                         : "There is no outer score.";
    throw Refusal(
        "no_outer_scores", sentence,
        {"Add each fold's score on its held-out rows, or say which column has it.", {namingTheOuterColumn()}});
}

/// Reads sources one after another, and gathers what is to be said of them.
class StudyImporter {
public:
    explicit StudyImporter(const ReadOptions& options) : options_(options) {}

    std::vector<NamedStudy> read(const SourceTables& source) {
        const std::vector<Interpretation> tables = chooseTables(source, options_);
        const std::vector<std::string> names = tableNames(source);
        std::vector<NamedStudy> studies;
        for (const Interpretation& table : tables) {
            // Sheets merge as the files of a folder do. The extension keeps a name such as "C=0.1" whole.
            const std::string path =
                tables.size() == 1 ? source.name : cat(source.name, "/", names[table.table], ".sheet");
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
        if (auto obstacle = table.frame.defect ? table.frame.defect : table.mapping.obstacle) {
            obstacle->place.sheet = table.frame.grid->info.name;
            throw Refusal(*obstacle);
        }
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
        if (const auto own = std::ranges::find_if(source.tables, isExportedSummary); own != source.tables.end()) {
            restoreSettings(study, *own);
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
    const std::string whole = sources.size() == 1 ? sources.front().name : counted(sources.size(), "file");
    return attemptOn(whole, [&] { return importer.finish(std::move(studies)); });
}

Result<ImportedStudy> importStudy(std::vector<Source> sources, const ReadOptions& options) {
    const auto tables = findTables(std::move(sources), options.encoding);
    if (!tables) {
        return tables.error();
    }
    return importStudy(*tables, options);
}

} // namespace ncv
