#include "core/report/prose/run_command.h"

#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/study/run_record.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {

std::string commandOfRun(const Study& study) {
    const RunRecord& run = *study.run;
    std::vector<std::string> learners;
    for (const Model& model : study.models) {
        if (model.fitting && std::ranges::count(learners, model.fitting->learner) == 0) {
            learners.push_back(model.fitting->learner);
        }
    }
    const std::vector<std::pair<std::string_view, std::string>> options{
        {"sheet", run.sheet},
        {"encoding", run.statedEncoding.value_or("")},
        {"decimal", std::string(run.statedMark ? keyword(*run.statedMark) : "")},
        {"target", run.target},
        {"positive", run.positiveClass},
        {"group", run.group},
        {"ignore", join(run.ignored, ",")},
        {"model", join(learners, ",")},
        {"metric", run.metric},
        {"grid", run.gridText},
        {"outer-folds", cat(run.outerFolds)},
        {"inner-folds", cat(run.innerFolds)},
        {"repeats", run.repeats > 1 ? cat(run.repeats) : ""},
        {"seed", cat(run.seed)},
        {"inner-seed", cat(run.innerSeed)}};
    std::string command = cat("ncv run ", shellWord(run.dataFile));
    for (const auto& [name, value] : options) {
        if (!value.empty()) {
            command += cat(" --", name, " ", shellWord(value));
        }
    }
    return run.droppedRows > 0 ? command + " --drop-missing" : command;
}

} // namespace ncv
