#include "app/commands.h"
#include "app/inputs.h"
#include "app/messages.h"
#include "app/output.h"
#include "app/overrides.h"
#include "core/base/limits.h"
#include "core/base/ranges.h"
#include "core/learn/predict.h"
#include "core/report/review/final_model.h"
#include "core/report/writers/csv_writer.h"
#include "core/study/plan/plan_options.h"
#include "core/study/predictions/fold_scores.h"

#include <QByteArray>

#include <vector>

namespace ncv::app {

Exit execute(const PredictCommand& command) {
    Study study = studyIn(orRefuse(loadFile(command.study, limits::dataBytes)), command.study);
    std::vector<std::string> inputs{command.study, command.table};
    if (study.run) {
        study.run->plan.table.path = command.data ? tableNamed(*command.data).path : study.run->plan.table.path;
        inputs.push_back(study.run->plan.table.path);
        for (const std::string& match : command.matches) {
            study.run->plan = withChoice(study.run->plan, planChoice("match", match, ""));
        }
    }
    checkDestination(command.output, inputs);

    std::vector<std::size_t> models = transformed(
        command.models, [&](const std::string& name) { return requireModels(study, name, "--model").front(); });
    for (std::size_t model = 0; command.models.empty() && model < study.models.size(); ++model) {
        if (const std::optional<Fitting>& fitting = study.models[model].fitting; !fitting || !fitting->isBaseline()) {
            models.push_back(model);
        }
    }
    std::erase_if(models, [&](std::size_t model) { return !study.models[model].fitting; });

    if (command.horizon && hasPredictions(study)) {
        study = orRefuse(withHorizon(std::move(study), *command.horizon));
    }
    const TableLoader load = tableLoader();
    const double horizon = command.horizon.value_or(study.run ? horizonOf(study) : 0);
    const NewPredictions predicted =
        orRefuse(predictRows(study, models, orRefuse(load(tableNamed(command.table))), horizon, {load}));
    for (const Diagnostic& note : predicted.notes) {
        tell(note);
    }
    if (study.run->outcome.isTimes()) {
        tell(cat("The risks are those of the event by ", exactText(horizon), "."));
    }
    const std::string csv = newRowsCsv(study, predicted.models);
    writeOut(QByteArray::fromRawData(csv.data(), std::ssize(csv)), command.output);
    return Exit::Done;
}

} // namespace ncv::app
