#include "core/report/prose/model_choice.h"

#include "core/base/text.h"
#include "core/study/metrics/metric.h"
#include "core/study/predictions/fold_scores.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

/// In each fold, the predictions of the model that was picked. Empty unless all that were have predictions of one kind.
Shared<Predictions> predictionsOfChoice(const Study& study) {
    std::vector<const Predictions*> ofFold;
    for (const ChosenModel& fold : study.run->modelChoice->folds) {
        const auto model = std::ranges::find(study.models, fold.model, &Model::name);
        if (model == study.models.end() || !hasOwnRows(*model) ||
            (!ofFold.empty() && (model->predictions->output != ofFold.front()->output ||
                                 model->predictions->rows != ofFold.front()->rows))) {
            return {};
        }
        ofFold.push_back(model->predictions.get());
    }
    if (ofFold.empty() || ofFold.size() != ofFold.front()->rows->folds.size()) {
        return {};
    }

    Predictions picked = *ofFold.front();
    const std::vector<std::uint32_t>& folds = picked.rows->fold;
    const std::size_t width = picked.values.size() / folds.size();
    for (std::size_t index = 0; index < picked.values.size(); ++index) {
        picked.values[index] = ofFold[folds[index / width]]->values[index];
    }
    for (std::size_t row = 0; row < picked.labels.size(); ++row) {
        picked.labels[row] = ofFold[folds[row]]->labels[row];
    }
    return Shared(std::move(picked));
}

Study studyOfChoice(const Study& study) {
    Study own{.settings = study.settings,
              .metrics = {Metric(study.run->metric)},
              .run = study.run,
              .presentation = study.presentation};
    Model& model = own.models.emplace_back(
        Model{.series = {Series()}, .predictions = predictionsOfChoice(study), .predictionsAreOfRun = true});
    for (const ChosenModel& fold : study.run->modelChoice->folds) {
        model.folds.push_back({fold.repeat, fold.fold, static_cast<double>(fold.size)});
        model.series.front().rows.push_back({.inner = fold.inner, .outer = fold.outer});
    }
    own.settings.sameSplits = false;
    return own;
}

} // namespace

bool choosesAmongRivals(const Study& study) {
    const auto isRival = [](const Model& model) { return model.fitting && !model.fitting->isBaseline(); };
    return study.run && study.run->modelChoice && std::ranges::count_if(study.models, isRival) > 1;
}

ChoiceOfModels::ChoiceOfModels(const Study& study, const Analysis& analysis)
    : choice_(*study.run->modelChoice),
      asStudy_(studyOfChoice(study)),
      analysis_(analyse(asStudy_)),
      format_(view().format) {
    for (const MetricView& own : viewsOf(study, analysis)) {
        format_ = own.definition().name == study.run->metric ? own.format : format_;
    }
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        titles_[study.models[model].name] = modelTitle(study, model);
    }
}

std::optional<ChoiceOfModels> ChoiceOfModels::of(const Study& study, const Analysis& analysis) {
    if (!study.run || !study.run->modelChoice) {
        return std::nullopt;
    }
    ChoiceOfModels choice(study, analysis);
    return choice.summary().mean ? std::optional(std::move(choice)) : std::nullopt;
}

std::string ChoiceOfModels::estimateText() const {
    const MetricView own = view();
    const Maybe<Interval> interval = own.paperInterval(own.metric.models.front());
    return cat(own.estimateInSentence(), " ", format_(own.estimateOf(own.metric.models.front())),
               interval ? cat(" (", own.level(), " CI ", format_(interval), ")") : "");
}

Verdict ChoiceOfModels::verdict() const {
    std::vector<std::string> wins;
    for (const std::string& model : choice_.models) {
        if (const auto count = std::ranges::count(choice_.folds, model, &ChosenModel::model); count > 0) {
            wins.push_back(cat(titleOf(model), " in ", count));
        }
    }
    return {cat("Picking the best model by the inner search gives ", estimateText(), "."),
            cat("Report this if you choose among the models, since the best of their estimates is itself a "
                "selection, and optimistic. Of ",
                counted(choice_.folds.size(), "outer fold"), ", the search picked ", listInWords(wins, wins.size()),
                ". On all rows it picks ", titleOf(choice_.onAllRows), ".")};
}

std::string ChoiceOfModels::resultSentence() const {
    return cat("Choosing the model by the inner search too gave ", estimateText(), ".");
}

Table ChoiceOfModels::table() const {
    const MetricView own = view();
    Table table{
        .caption = cat("The model with the best inner ", own.labelInSentence(), " in each outer fold."),
        .columns = {{"Repeat", Align::Left}, {"Fold", Align::Left}, {"Model", Align::Left}, {"Inner"}, {"Outer"}},
        .title = "Picks"};
    for (const ChosenModel& fold : choice_.folds) {
        table.rows.push_back({fold.repeat, fold.fold, titleOf(fold.model), format_(fold.inner), format_(fold.outer)});
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace ncv::inline report
