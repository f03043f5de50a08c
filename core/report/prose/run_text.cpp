#include "core/report/prose/run_text.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <cstddef>
#include <iterator>

namespace ncv::inline report {

std::vector<Diagnostic> runNotes(const Study& study) {
    std::vector<Diagnostic> notes = study.run->notes;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        const Model& model = study.models[index];
        for (Diagnostic note : model.fitting ? model.fitting->notes : std::vector<Diagnostic>()) {
            note.sentence = cat(modelTitle(study, index), ": ", note.sentence);
            notes.push_back(std::move(note));
        }
        if (model.fitting && model.fitting->edited) {
            notes.push_back(
                Diagnostic::note({"edited_after_run", "Scores were edited after the run"},
                                 cat(modelTitle(study, index), ": its folds or scores were edited after the run, so "
                                                               "repeating the run will not give these figures.")));
        }
    }
    return notes;
}

bool usesInnerFolds(const Study& study) {
    const auto isTuned = [](const Model& model) { return model.fitting && !model.fitting->parameters.empty(); };
    return study.run->modelChoice || study.run->plan.threshold || std::ranges::any_of(study.models, isTuned);
}

std::string positiveClassText(const RunRecord& run) {
    std::string text = inQuotes(run.outcome.positive());
    if (run.positiveRows) {
        text += cat(" (", counted(*run.positiveRows, "row"), ")");
    }
    return text;
}

std::string predictorsText(const RunRecord& run) {
    std::string text = counted(run.predictors, "predictor");
    if (run.hasCategories) {
        text += " after one-hot encoding";
    }
    return text;
}

std::string eventText(const RunRecord& run) {
    return cat(inQuotes(run.roles().event), " = ", inQuotes(run.outcome.positive()), " (",
               counted(run.positiveRows.value_or(0), "event"), ")");
}

std::string columnsText(const Study& study, const Fitting& fitting) {
    constexpr std::size_t mostNamed = 15;
    std::vector<std::string> names = transformed(fitting.columns, inQuotes);
    if (fitting.isScore() && !names.empty()) {
        return names.front();
    }
    const auto hasOthers = [&](const Model& other) {
        return other.fitting && !other.fitting->isScore() && !other.fitting->isBaseline() &&
               other.fitting->columns != fitting.columns;
    };
    if (fitting.isBaseline() || std::ranges::none_of(study.models, hasOthers)) {
        return "";
    }

    // The set that it adds to is named once.
    for (std::size_t index = 0; study.models[index].fitting && &*study.models[index].fitting != &fitting; ++index) {
        const Fitting& other = *study.models[index].fitting;
        const auto isOfOther = [&](const std::string& name) { return contains(other.columns, name, inQuotes); };
        if (!other.isScore() && !other.columns.empty() &&
            std::ranges::count_if(names, isOfOther) == std::ssize(other.columns)) {
            std::erase_if(names, isOfOther);
            return cat("the columns of ", modelTitle(study, index),
                       names.empty() ? "" : cat(" plus ", listInWords(names, mostNamed)));
        }
    }
    return listInWords(names, mostNamed);
}

std::string splitText(const RunRecord& run) {
    const std::string_view strata = run.outcome.isTimes() ? " and stratified by the event" : " and stratified by class";
    if (!run.roles().time.empty()) {
        return cat("in order of ", run.roles().time);
    }
    if (!run.roles().group.empty()) {
        return cat("grouped by ", run.roles().group, run.stratifiesGroups ? strata : "");
    }
    return cat("shuffled", run.outcome.hasLabels() ? strata : "",
               run.copiesKeptTogether > 0 ? ", with each copy of a row in the fold of its original" : "");
}

std::string valuesText(const std::vector<double>& grid) {
    constexpr std::size_t mostListed = 4;
    constexpr int digits = 3;
    const std::vector<std::string> values = transformed(grid, [&](double value) { return settingText(value, digits); });
    return values.size() > mostListed ? cat(values.size(), " values from ", values.front(), " to ", values.back())
                                      : join(values, ", ");
}

std::string gridsText(const Fitting& fitting) {
    std::vector<std::string> parts;
    for (const TunedParameter& parameter : fitting.parameters) {
        const std::string name = parameter.name == selectionParameter ? "the number of predictors" : parameter.name;
        parts.push_back(cat(name, " (", valuesText(parameter.values), ")"));
    }
    return listInWords(parts, parts.size());
}

std::optional<PermutationTest> permutationTestOf(const MetricView& view, const ModelAnalysis& model) {
    const std::optional<Fitting>& fitting = view.modelOf(model).fitting;
    const bool isAsRun = view.study.run && fitting && !fitting->edited &&
                         metricKey(view.study.run->metric) == metricKey(view.definition().name);
    return isAsRun ? fitting->permutation : std::nullopt;
}

std::string permutationText(const PermutationTest& test, double alpha) {
    return cat(withThousands(test.asGood), " of ", counted(test.permutations, "run"),
               " on shuffled targets scored as well (", pPhrase(test.p(), alpha), ")");
}

} // namespace ncv::inline report
