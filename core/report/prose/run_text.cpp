#include "core/report/prose/run_text.h"

#include "core/base/text.h"

namespace ncv {

std::vector<Diagnostic> runNotes(const Study& study) {
    std::vector<Diagnostic> notes = study.run->notes;
    for (const Model& model : study.models) {
        if (model.fitting && model.fitting->edited) {
            notes.push_back(Diagnostic::note("edited_after_run",
                                             cat(model.name, ": its folds or scores were edited after the run, so "
                                                             "repeating the run will not give these figures.")));
        }
    }
    return notes;
}

std::string positiveClassText(const RunRecord& run) {
    std::string text = inQuotes(run.positiveClass);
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

std::string splitText(const RunRecord& run) {
    if (!run.group.empty()) {
        return cat("grouped by ", run.group);
    }
    return run.positiveClass.empty() ? "shuffled" : "shuffled and stratified by class";
}

} // namespace ncv
