#include "core/import/import_study.h"

#include "core/base/codes.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/arguments.h"
#include "core/import/assembly/merging.h"
#include "core/import/audit/audit.h"
#include "core/import/certainty/certainty.h"
#include "core/import/choose/choose_reading.h"
#include "core/import/common_diagnostics.h"
#include "core/import/data_sets/data_set_files.h"
#include "core/import/import_summary.h"
#include "core/import/names/announcements.h"
#include "core/import/predictions/prediction_cases.h"
#include "core/import/predictions/prediction_study.h"
#include "core/import/readers/formats.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/edits/model_replacing.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/metric.h"
#include "core/study/reading.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace ncv::inline import {
namespace {

void requireOuterScores(const Study& study) {
    if (hasAnyScore(study, &Scores::outer)) {
        return;
    }
    std::string sentence = "There is no outer score.";
    if (hasAnyScore(study, &Scores::inner)) {
        sentence = "There are inner scores but no outer score. Inner scores chose the hyperparameters, so they are "
                   "optimistic.";
    }
    throw Refusal(
        "no_outer_scores", sentence,
        {"Add each fold's score on its held-out rows, or say which column has it.", {namingTheOuterColumn()}});
}

/// Without its row, a fold that crashed would pass for a design of fewer folds, and change the correction.
std::optional<Diagnostic> countSkippedFoldsAsFailed(Study& study) {
    std::map<std::size_t, const Model*> fullest; // By data set.
    for (const Model& model : study.models) {
        const Model*& most = fullest.try_emplace(model.dataSet, &model).first->second;
        most = model.folds.size() > most->folds.size() ? &model : most;
    }
    std::optional<Diagnostic> doubt;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        Model& model = study.models[index];
        if (const std::vector<Fold> skipped = addSkippedFolds(model, fullest[model.dataSet]->folds);
            !skipped.empty() && !doubt) {
            doubt = Diagnostic::question("unequal_folds",
                                         cat(inQuotes(modelName(study, index)), " lacks ", foldName(skipped.front()),
                                             ", which was counted as failed."),
                                         {});
        }
    }
    return doubt;
}

/// An option that is accepted is never ignored.
void requireFittingOptions(const ReadOptions& options, bool holdsPredictions) {
    const auto isOfFolds = [](const ColumnChoice& choice) {
        return isScore(choice.role) || choice.role == Role::Size || choice.role == Role::Params ||
               choice.role == Role::Metric;
    };
    ReadOptions unfit;
    if (holdsPredictions) {
        unfit = {.orientation = options.orientation,
                 .unknownColumns = options.unknownColumns,
                 .filesAre = options.filesAre,
                 .epoch = options.epoch,
                 .rows = options.rows,
                 .tunedMetric = options.tunedMetric};
        unfit.columns = filtered(options.columns, isOfFolds);
    } else {
        unfit = {.task = options.task, .positiveClass = options.positiveClass};
    }
    if (const std::vector<std::string> words = argumentsOf(unfit); !words.empty()) {
        throw Refusal("unfit_option",
                      cat("The choice ", inQuotes(words[1]), " does not apply to ",
                          holdsPredictions ? "predictions." : "scores of folds."),
                      {"Leave it out."});
    }
}

/// Where no scores were found, or not those of each fold, the user can still show where they stand.
Diagnostic withPointingOffered(Diagnostic refusal, const std::vector<ProposedSource>& sources,
                               const ReadOptions& options) {
    constexpr std::string_view forWantOfScores = "no_scores|no_outer_scores|only_summaries|repeated_fold|search_"
                                                 "candidates|unaligned_print|no_fold_label|damaged_input";
    const auto hasNumbers = [](const ProposedSource& source) { return source.text && source.text->size() > 0; };
    if (isOneOf(refusal.code, forWantOfScores) && options.patterns.empty() &&
        std::ranges::any_of(sources, hasNumbers)) {
        refusal.remedy.choices.push_back(
            {.setting = Setting::Pointing, .label = "Point at the scores", .needsInput = true});
    }
    return refusal;
}

/// Reads sources one after another, and gathers what is to be said of them.
class StudyImporter {
public:
    explicit StudyImporter(const ReadOptions& options) : options_(options) {}

    std::optional<Diagnostic> add(const ProposedSource& whole) {
        const auto narrow = attemptOn(whole.name, [&] { return narrowed(whole, options_); });
        if (!narrow) {
            return narrow.error();
        }
        const ProposedSource& source = narrow->has_value() ? **narrow : whole;
        SourceReading chosen = chooseReading(source, options_);
        if (chosen.refusal) {
            return chosen.refusal->inSource(source.name);
        }
        record(source, chosen);

        const std::vector<std::string> names = tableNames(chosen.proposal->tables);
        if (chosen.holdsPredictions) {
            for (ReadTable& read : chosen.tables) {
                const std::string sheet = chosen.tables.size() > 1 ? cat("/", names[read.table.table], ".sheet") : "";
                predictions_.push_back({source.name, source.name + sheet, std::move(read.table)});
            }
            return std::nullopt;
        }

        std::set<std::string> titles;
        for (std::size_t index = 0; index < chosen.studies.size(); ++index) {
            std::string& path = chosen.studies[index].path;
            path = source.name;
            // Sheets merge as the files of a folder do. The extension keeps a name such as "C=0.1" whole.
            if (chosen.studies.size() > 1) {
                const Interpretation& table = chosen.tables[index].table;
                const std::string title = table.frame.grid->info.name.empty() ? nameInHeading(table.frame.title) : "";
                const bool isOwnTitle = !title.empty() && !contains(title, '/') && titles.insert(title).second;
                path += cat("/", isOwnTitle ? title : names[table.table], ".sheet");
            }
        }
        if (chosen.studies.size() > 1) {
            ask(takeFilesForDataSets(chosen.studies, options_));
            if (chosen.studies.front().study.dataSets == chosen.studies.back().study.dataSets) {
                labelBySheets(chosen.studies);
            }
        }
        append(studies_, std::move(chosen.studies));
        return std::nullopt;
    }

    ImportedStudy finish() {
        if (predictions_.empty() || studies_.empty()) {
            requireFittingOptions(options_, !predictions_.empty());
        }
        reading_.arguments = argumentsOf(options_);
        if (!predictions_.empty()) {
            return finishPredictions();
        }
        if (reading_.sources.size() > 1) {
            ask(takeFilesForDataSets(studies_, options_));
        }
        Study study = merged(std::move(studies_));
        requireOuterScores(study);
        if (options_.filesAre == FilesAre::DataSets && study.dataSets.size() < 2) {
            throw Refusal("one_data_set", "There is only one data set.", {"Give a file or a sheet for each."});
        }
        ask(countSkippedFoldsAsFailed(study));
        for (const Diagnostic& doubt : doubtsAboutShape(study)) {
            // A guess that leaves one fold is no proposal.
            if (doubt.code == "one_fold" && !questions_.empty()) {
                throw Refusal(codes::noScores, "No list with a score for each fold was found.",
                              {"Give a table or a list with the score of each outer fold."});
            }
            ask(doubt);
        }
        study.settings.problem = study.metrics.front().kind.problem.value_or(ProblemType::Classification);
        study.reading = std::move(reading_);
        std::string line = summary_.text(study);
        return {std::move(study), std::move(line), std::move(questions_)};
    }

private:
    void ask(const std::optional<Diagnostic>& question) {
        if (question) {
            appendOnce(questions_, *question);
        }
    }

    /// Where the two disagree, the proposal is to go by the predictions.
    Study joinedWithScores(Study ofRows) {
        const std::string scoresPath = studies_.front().path;
        Study scores = merged(std::move(studies_));
        const std::size_t models = scores.models.size() + ofRows.models.size();
        scores.settings.problem = ofRows.settings.problem;
        scores.settings.horizon = ofRows.settings.horizon;
        Result<Joined> joined = withNewResults(std::move(scores), std::move(ofRows));
        if (!joined || joined->study.models.size() == models) {
            throw Refusal("predictions_among_scores",
                          cat(predictions_.front().source,
                              " holds predictions of other models than those whose scores are in ", scoresPath, "."),
                          {"Name each model alike in both, or open one and add the other to that study."});
        }
        ask(joined->doubt);
        return std::move(joined->study);
    }

    ImportedStudy finishPredictions() {
        PredictionStudy read = studyOfTables(predictions_, options_);
        append(reading_.notes, std::move(read.notes));
        append(questions_, std::move(read.questions));
        for (const Model& model : read.study.models) {
            reading_.predictions += model.predictions->rows->size();
        }
        if (!studies_.empty()) {
            read.study = joinedWithScores(std::move(read.study));
        }
        read.study.reading = std::move(reading_);
        std::string line = summary_.text(read.study);
        return {std::move(read.study), std::move(line), std::move(questions_)};
    }

    void record(const ProposedSource& source, SourceReading& chosen) {
        const std::string fileName = std::filesystem::path(source.name).filename().string();
        reading_.sources.push_back({fileName, source.encoding});
        reading_.scores += chosen.audit.scores;
        for (Omission& omission : chosen.audit.leftOut) {
            omission.place.source = fileName;
            reading_.leftOut.push_back(std::move(omission));
        }
        // Files that were written by one script all bring the same notes.
        for (const Diagnostic& note : chosen.notes) {
            appendOnce(reading_.notes, note);
        }
        for (const Diagnostic& question : chosen.questions) {
            questions_.push_back(question.inSource(source.name));
        }

        summary_.addEncoding(source.encoding);
        for (const ReadTable& read : chosen.tables) {
            summary_.addTable(read.table);
        }
    }

    const ReadOptions& options_;
    std::vector<NamedStudy> studies_;
    std::vector<PredictionTable> predictions_;
    Reading reading_;
    ImportSummary summary_;
    std::vector<Diagnostic> questions_;
};

Result<ImportedStudy> importAll(const std::vector<ProposedSource>& sources, const ReadOptions& options) {
    const std::string whole = sources.size() == 1 ? sources.front().name : counted(sources.size(), "file");
    return attemptOn(whole, [&] {
        StudyImporter importer(options);
        for (const ProposedSource& source : sources) {
            if (auto refusal = importer.add(source)) {
                throw Refusal(std::move(*refusal));
            }
        }
        return importer.finish();
    });
}

Result<ImportedStudy> importFoldsOrMeans(const std::vector<ProposedSource>& sources, const ReadOptions& options) {
    Result<ImportedStudy> imported = importAll(sources, options);
    if (imported || imported.error().code != codes::onlySummaries || options.filesAre) {
        return imported;
    }

    // Means that are too little by themselves are enough if each file or sheet is a data set.
    ReadOptions asDataSets = options;
    asDataSets.filesAre = FilesAre::DataSets;
    Result<ImportedStudy> across = importAll(sources, asDataSets);
    if (!across || across->study.dataSets.size() < 2) {
        return imported;
    }
    if (!areNamedAsDataSets(across->study)) {
        across->questions.insert(across->questions.begin(), whetherFilesAreDataSets(/*mayBeModels=*/false));
    }
    across->study.reading.arguments = argumentsOf(options);
    return across;
}

} // namespace

void acceptGuess(ImportedStudy& imported) {
    for (Diagnostic& question : std::exchange(imported.questions, {})) {
        question.place.source.clear(); // A study is passed on to others, so it keeps no folder.
        imported.study.reading.notes.push_back(Diagnostic::note(
            {"guess_accepted", "A doubt about the input was accepted"},
            cat("The input was accepted as read, with this doubt: ", question.sentence), {}, question.place));
    }
}

Result<ImportedStudy> importStudy(const std::vector<ProposedSource>& sources, const ReadOptions& options) {
    Result<ImportedStudy> imported = importFoldsOrMeans(sources, options);
    if (!imported) {
        return withPointingOffered(imported.error(), sources, options);
    }
    if (options.acceptsGuess) {
        acceptGuess(*imported);
    }
    return imported;
}

Result<ImportedStudy> importStudy(std::vector<Source> sources, const ReadOptions& options) {
    const bool isNarrowed = !options.patterns.empty() || options.lines;
    const auto proposed =
        propose(std::move(sources), options.encoding, allReaders().first(isNarrowed ? 0 : allReaders().size()));
    if (!proposed) {
        return proposed.error();
    }
    return importStudy(*proposed, options);
}

} // namespace ncv::inline import
