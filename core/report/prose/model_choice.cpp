#include "core/report/prose/model_choice.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"
#include "core/study/run_record.h"
#include "core/study/study.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ncv {
namespace {

Study studyOfChoice(const Study& study) {
    Study own{.settings = study.settings, .metrics = {Metric(study.run->metric)}, .presentation = study.presentation};
    Model& model = own.models.emplace_back(Model{.series = {Series()}});
    for (const ChosenModel& fold : study.run->modelChoice->folds) {
        model.folds.push_back({fold.repeat, fold.fold, static_cast<double>(fold.size)});
        model.series.front().rows.push_back({.inner = fold.inner, .outer = fold.outer});
    }
    return own;
}

} // namespace

ChoiceOfModels::ChoiceOfModels(const Study& study)
    : choice_(*study.run->modelChoice), asStudy_(studyOfChoice(study)), analysis_(analyse(asStudy_)) {}

std::optional<ChoiceOfModels> ChoiceOfModels::of(const Study& study) {
    if (!study.run || !study.run->modelChoice) {
        return std::nullopt;
    }
    ChoiceOfModels choice(study);
    return choice.summary().mean ? std::optional(std::move(choice)) : std::nullopt;
}

std::string ChoiceOfModels::estimateText() const {
    const MetricView own = view();
    const Maybe<Interval> interval = own.paperInterval(own.metric.models.front());
    const NumberFormat format =
        interval && !own.isRoundedByUser ? toPrecision(own.format, interval->high - interval->low) : own.format;
    return cat(own.labelInSentence(), " of ", format(summary().mean),
               interval ? cat(" (", own.level(), " CI ", format(interval), ")") : "");
}

Verdict ChoiceOfModels::verdict() const {
    std::vector<std::string> wins;
    for (const std::string& model : choice_.models) {
        if (const auto count = std::ranges::count(choice_.folds, model, &ChosenModel::model); count > 0) {
            wins.push_back(cat(model, " in ", count));
        }
    }
    return {cat("Picking the best model by the inner search gives a mean ", estimateText(), "."),
            cat("Report this if you choose among the models, since the best of their outer means is itself a "
                "selection, and optimistic. Of ",
                counted(choice_.folds.size(), "outer fold"), ", the search picked ", listInWords(wins, wins.size()),
                ". On all rows it picks ", choice_.onAllRows, ".")};
}

std::string ChoiceOfModels::resultSentence() const {
    return cat("Choosing the model by the inner search too gave a mean ", estimateText(), ".");
}

Table ChoiceOfModels::table() const {
    const MetricView own = view();
    Table table{
        .caption = cat("The model with the best inner ", own.labelInSentence(), " in each outer fold."),
        .columns = {{"Repeat", Align::Left}, {"Fold", Align::Left}, {"Model", Align::Left}, {"Inner"}, {"Outer"}},
        .title = "Picks"};
    for (const ChosenModel& fold : choice_.folds) {
        table.rows.push_back({fold.repeat, fold.fold, fold.model, own.format(fold.inner), own.format(fold.outer)});
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace ncv
