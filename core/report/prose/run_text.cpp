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
    return cat(inQuotes(run.positiveClass), run.positiveRows ? cat(" (", counted(*run.positiveRows, "row"), ")") : "");
}

std::string predictorsText(const RunRecord& run) {
    return cat(counted(run.predictors, "predictor"), run.hasCategories ? " after one-hot encoding" : "");
}

std::string splitText(const RunRecord& run) {
    if (!run.group.empty()) {
        return cat("grouped by ", run.group);
    }
    return run.positiveClass.empty() ? "shuffled" : "shuffled and stratified by class";
}

} // namespace ncv
