#include "app/commands.h"
#include "app/inputs.h"
#include "app/messages.h"
#include "app/output.h"
#include "app/overrides.h"
#include "app/progress_line.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/arguments.h"
#include "core/import/import_study.h"
#include "core/import/import_summary.h"
#include "core/import/origins.h"
#include "core/import/read_options.h"
#include "core/report/prose/moved_estimates.h"
#include "core/study/edits/model_editing.h"
#include "core/study/edits/model_replacing.h"
#include "core/study/file/study_file.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/study.h"
#include "core/table/source.h"

#include <algorithm>
#include <iostream>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

namespace ncv::app {
namespace {

Source loadInput(const std::string& file) {
    if (file == "-") {
        return orRefuse(loadStream(std::cin, "standard input", limits::tableBytes));
    }
    return orRefuse(loadFile(file, isStudyFile(file, "") ? limits::dataBytes : limits::tableBytes));
}

/// A script cannot be asked, so a guess ends the command. Each doubt has the options that settle it.
[[noreturn]] void refuseGuess(const ImportedStudy& imported) {
    constexpr std::size_t mostDoubts = 5;
    for (const Diagnostic& doubt : imported.questions | std::views::take(mostDoubts)) {
        tell(doubt);
    }
    const std::string outline = outlineOf(imported.study);
    throw Refusal("guess",
                  cat("It is not certain how to read the input, so no report was made. The best guess is ",
                      sizeText(imported.study), outline.empty() ? "." : ":\n", outline),
                  {.choices = {{.setting = Setting::Accept, .label = "Accept this guess"}}});
}

void requireSubgroups(const Study& study, const std::vector<std::string>& columns) {
    const Shared<Predictions>& predictions = study.models.front().predictions;
    const auto isKept = [&](const std::string& column) {
        return predictions &&
               (column.starts_with('#') || contains(predictions->rows->attributes, lowerCase(column),
                                                    [](const RowAttribute& own) { return lowerCase(own.name); }));
    };
    if (const auto missing = std::ranges::find_if_not(columns, isKept); missing != columns.end()) {
        throw Refusal(
            "conflicting_options",
            cat("--by needs predictions with the column ", inQuotes(*missing), ", and there are none."),
            {study.run ? "Give it to \"ncv run\" with this study." : "Give a file of predictions that has it."});
    }
}

/// The files are read as they were before, unless the command says how.
Study updated(const Study& study, const ReportCommand& command) {
    ImportOrigin origin = originOf(study, command.updates);
    const std::vector<std::string> given = argumentsOf(command.read);
    if (given == std::vector<std::string>{"--accept"}) {
        origin.arguments.push_back(given.front());
    } else if (!given.empty()) {
        origin.arguments = given;
    }
    ImportedStudy imported = orRefuse(readAgain(origin, study));
    if (const auto doubt = given.empty() ? doubtAboutOldAnswers(origin, imported.study, study) : std::nullopt) {
        imported.questions.push_back(doubt->inSource(command.updates.front()));
    }
    if (!imported.questions.empty()) {
        refuseGuess(imported);
    }
    const std::vector<std::string> gone = modelsGoneFrom(origin, imported.study, study);
    Joined joined = orRefuse(withNewResults(study, std::move(imported.study)));
    if (joined.doubt && !command.read.acceptsGuess) {
        joined.doubt->remedy.choices.push_back({.setting = Setting::Accept, .label = "Keep only the new results"});
        throw Refusal(*joined.doubt);
    }
    tell(cat("Updated. ", movedEstimatesText(study, joined.study, gone), "."));
    return std::move(joined.study);
}

Study withChangedFilesTold(Study study) {
    for (const std::string& path : changedFilesOf(study)) {
        tell(cat(path, ", or a file read with it, has changed since the study read it. --update reads it again."));
    }
    return study;
}

Study readInputs(const ReportCommand& command) {
    std::vector<Source> sources;
    for (const std::string& file : command.files) {
        const Source& source = sources.emplace_back(loadInput(file));
        if (!isStudyFile(source.name, source.bytes)) {
            continue;
        }
        if (command.files.size() > 1) {
            throw Refusal("study_among_tables", "A study cannot be merged with other files.",
                          {command.updates.empty() ? "Export its folds as CSV, and merge that."
                                                   : "Put --update before each file."},
                          {source.name});
        }
        return command.updates.empty() ? withChangedFilesTold(studyIn(source, file))
                                       : updated(studyIn(source, file), command);
    }
    if (!command.updates.empty()) {
        throw Refusal("conflicting_options", "--update goes with a study only.",
                      {"Save one first, with -o study.ncv."});
    }
    ReadOptions options = command.read;
    options.foldsRecur = command.overrides.repeats > 1;
    options.hasOwnThreshold = command.overrides.threshold.has_value();
    options.metric = command.overrides.metric.value_or("");
    ImportedStudy imported = [&] {
        const ProgressLine progress("Reading");
        return orRefuse(importStudy(std::move(sources), options));
    }();
    if (!imported.questions.empty()) {
        refuseGuess(imported);
    }
    if (command.output.request.format == ui::Format::Study) {
        rememberOrigin(imported.study, command.files);
    }
    tell(imported.summary);
    tellNotesWithChoices(imported.study.reading.notes);
    return std::move(imported.study);
}

} // namespace

Exit execute(const ReportCommand& command) {
    // An updated study may be saved over itself, since it is then its own next version.
    std::vector<std::string> inputs = command.updates;
    if (inputs.empty() || command.output.request.format != ui::Format::Study) {
        append(inputs, command.files);
    }
    checkDestination(command.output, inputs);
    Study study = readInputs(command);
    requireSubgroups(study, command.read.subgroups);
    if (command.read.positiveClass) { // A saved study has not met the option yet.
        study = orRefuse(withPositiveClass(std::move(study), *command.read.positiveClass));
    }
    const std::optional<std::size_t> dataSet =
        command.overrides.metric ? pickMetric(study, *command.overrides.metric) : std::nullopt;
    applyDesign(study, command);
    applySettings(study, command.overrides);
    applyPresentation(study, command.overrides);
    // Only now, since the other options may name models of any data set.
    if (dataSet) {
        keepOnlyDataSet(study, *dataSet);
    }
    deliver(std::move(study), command.output);
    return Exit::Done;
}

} // namespace ncv::app
