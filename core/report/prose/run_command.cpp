#include "core/report/prose/run_command.h"

#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/study/run_record.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// Each learner once, in the order of the models.
std::vector<std::string> learnersOf(const Study& study) {
    std::vector<std::string> learners;
    for (const Model& model : study.models) {
        if (model.fitting && std::ranges::count(learners, model.fitting->learner) == 0) {
            learners.push_back(model.fitting->learner);
        }
    }
    return learners;
}

} // namespace

std::string commandOfRun(const Study& study) {
    const RunRecord& run = *study.run;
    std::string command = cat("ncv run ", shellWord(run.dataFile));
    const auto addUnlessEmpty = [&](std::string_view option, std::string_view value) {
        if (!value.empty()) {
            command += cat(" --", option, " ", shellWord(value));
        }
    };

    addUnlessEmpty("sheet", run.sheet);
    addUnlessEmpty("encoding", run.statedEncoding.value_or(""));
    if (run.statedMark) {
        addUnlessEmpty("decimal", keyword(*run.statedMark));
    }
    addUnlessEmpty("target", run.target);
    addUnlessEmpty("positive", run.positiveClass);
    addUnlessEmpty("group", run.group);
    addUnlessEmpty("ignore", join(run.ignored, ","));
    addUnlessEmpty("model", join(learnersOf(study), ","));
    addUnlessEmpty("metric", run.metric);
    addUnlessEmpty("grid", run.gridText);

    command += cat(" --outer-folds ", run.outerFolds, " --inner-folds ", run.innerFolds);
    if (run.repeats > 1) {
        command += cat(" --repeats ", run.repeats);
    }
    command += cat(" --seed ", run.seed, " --inner-seed ", run.innerSeed);
    if (run.droppedRows > 0) {
        command += " --drop-missing";
    }
    return command;
}

} // namespace ncv
