#include "core/study/file/migration.h"

#include "core/base/ranges.h"
#include "core/base/text.h"
#include "core/study/file/member_reader.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/run_record.h"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline study {
namespace {

/// Format 1 shows text columns only in the names of coefficients, as "column=value".
bool namesCategories(const Model& model) {
    return model.fitting && !model.fitting->finalModel.terms.empty() &&
           std::ranges::any_of(model.fitting->finalModel.terms.front().coefficients,
                               [](const Coefficient& term) { return contains(term.column, '='); });
}

/// The losses whose negative scores format 1 turned back. The catalogue has grown since.
constexpr std::string_view lossesOfFormat1 =
    "logloss|mnlogloss|mlogloss|crossentropy|brier|bbrier|mbrier|errorrate|mmce|ce|misclassification|"
    "classificationerror|zerooneloss|ber|hammingloss|ece|expectedcalibrationerror|fpr|falsepositiverate|fnr|"
    "falsenegativerate|fdr|falsediscoveryrate|rmse|rmses|rmsep|nrmse|mae|meanabsoluteerror|meanabserror|mse|"
    "meansquarederror|meansquareerror|mape|meanabsolutepercentageerror|smape|mase|msle|meansquaredlogerror|rmsle|medae|"
    "medianabsoluteerror|maxerror|deviance|crps|hausdorff|hd95|ibs|wer|perplexity|ppl|brierscore|brierloss|brierclass|"
    "rootmeansquarederror";

bool namesLossOfFormat1(std::string_view name) {
    constexpr std::size_t mostWords = 4;
    const std::vector<Word> words = wordsOf(name);
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::string spelling;
        for (std::size_t last = first; last < std::min(words.size(), first + mostWords); ++last) {
            spelling += words[last].text;
            if (isOneOf(spelling, lossesOfFormat1)) {
                return true;
            }
        }
    }
    return false;
}

bool hasNegativeOuterScore(const Study& study, std::size_t metric) {
    const auto isNegative = [](const Scores& row) { return row.outer.number().value_or(0) < 0; };
    return std::ranges::any_of(
        study.models, [&](const Model& model) { return std::ranges::any_of(model.series[metric].rows, isNegative); });
}

/// Makes the scores of a negated loss show as they did: format 1 ignored a chosen direction where it turned the
/// signs, and took the losses that it did not know as they were entered.
void keepSignsAsShown(Metric& metric, bool hasNegativeScore) {
    const MetricKind& kind = metric.kind;
    const bool isNonNegativeLoss =
        kind.direction ? kind.isNonNegativeLoss() : metricKindWithId(kind.id).isNonNegativeLoss();
    if (kind.namedNegative) {
        if (hasNegativeScore || isNonNegativeLoss) {
            metric.chosenDirection.reset();
        }
        return;
    }
    if (!isNonNegativeLoss || !hasNegativeScore) {
        return;
    }
    if (namesLossOfFormat1(metric.name)) {
        metric.chosenDirection.reset();
    } else if (!metric.chosenDirection) {
        metric.chosenDirection = Direction::Higher;
    }
}

/// Format 1 has only these learners, and no description of them.
std::string descriptionOfEarlierLearner(std::string_view learner, bool classifies) {
    static const std::map<std::string_view, std::string> texts{{"ridge", "linear regression with an L2 penalty"},
                                                               {"lasso", "linear regression with an L1 penalty"},
                                                               {"ols", "ordinary least squares"},
                                                               {"logistic", "logistic regression with an L2 penalty"}};
    if (const auto found = texts.find(learner); found != texts.end()) {
        return found->second;
    }
    return classifies ? "the class shares of the training rows" : "the training mean";
}

/// Format 1 has one grid for all models, each of which names the parameter that it is for.
void completeFitting(Fitting& fitting, const MemberReader& node, const MemberReader& root, const Study& study) {
    if (fitting.description.empty()) {
        fitting.description = descriptionOfEarlierLearner(fitting.learner, study.run && study.run->outcome.isClasses());
    }
    if (const auto name = node.get<std::string>(mayLack("parameter"));
        !node.has("parameters") && !name.empty() && study.run) {
        const MemberReader run = root["run"];
        fitting.parameters = {
            {name, run.get<std::string>("grid"),
             run.get<std::vector<double>>("grid_values", Allowed{0}.withItems(1, limits::gridValues))}};
    }
    node.require(fitting.scoresEachCandidate(), "inner_scores", "lists with a score for each value of the grid");
}

/// The plan without its models. Format 2 tuned by the reported metric, and named folds after their groups.
Plan planOfFormat2(const MemberReader& node, const RunRecord& run) {
    Plan plan{.reading = {.sheet = run.sheet},
              .roles = {.dropIncompleteRows = run.droppedRows > 0,
                        .positiveClass = run.outcome.positive(),
                        .splitsCopies = contains(run.notes, "duplicate_rows", &Diagnostic::code),
                        .splitsGroups = contains(run.notes, "possible_groups", &Diagnostic::code)},
              .metric = fromKeyword<RunMetric>(run.metric),
              .stratifiesGroups = run.stratifiesGroups,
              .repeats = std::max<std::size_t>(run.repeats, 1)};
    plan.reading.mark = fromKeyword<DecimalMark>(node.get<std::string>("decimal"));
    plan.outerFolds = std::max<std::size_t>(node.get<std::size_t>("outer_folds"), 2);
    plan.innerFolds = std::max<std::size_t>(node.get<std::size_t>("inner_folds"), 2);
    plan.seed = node.get<std::uint32_t>("seed", {0, UINT32_MAX});
    plan.innerSeed = node.get<std::uint32_t>("inner_seed", {0, UINT32_MAX});
    node.member(mayLack("encoding"), plan.reading.encoding);
    node.member(mayLack("header"), plan.reading.hasHeader);
    node.member("target", plan.roles.target);
    node.member("group", plan.roles.group);
    node.member(mayLack("time"), plan.roles.time);
    node.member("ignored", plan.roles.ignored);
    node.member(mayLack("kept"), plan.roles.kept);
    node.member(mayLack("drop_missing"), plan.roles.dropIncompleteRows);
    node.member(mayLack("select"), plan.selection);
    node.member(mayLack("balanced_classes"), plan.balancesClasses);
    node.member(mayLack("permutations"), plan.permutations);
    for (std::optional<std::string>* text : {&plan.reading.sheet, &plan.roles.positiveClass, &plan.selection}) {
        *text = *text == "" ? std::nullopt : *text;
    }
    plan.showsGroups = !plan.roles.group.empty();
    plan.tunedMetric = plan.metric && ranksRows(*plan.metric) ? plan.metric : std::nullopt;
    for (const std::string& name : node.get<std::vector<std::string>>(mayLack("further_metrics"))) {
        appendIfAny(plan.furtherMetrics, fromKeyword<RunMetric>(name));
    }
    return plan;
}

/// A model that the run fitted joins its plan, and takes the notes that began with its learner's name.
void takeIntoPlan(Model& model, RunRecord& run) {
    Fitting& fitting = *model.fitting;
    fitting.tunedMetric = run.metric;
    PlannedModel& planned =
        run.plan.models.emplace_back(PlannedModel{model.name.empty() ? fitting.learner : model.name, fitting.learner});
    for (const TunedParameter& parameter : fitting.parameters) {
        if (parameter.name != selectionParameter) {
            planned.grids[parameter.name] = parameter.gridText;
        }
    }

    const std::string start = fitting.learner + ": ";
    for (Diagnostic& note : std::exchange(run.notes, {})) {
        const bool isOwn = note.sentence.starts_with(start);
        note.sentence.erase(0, isOwn ? start.size() : 0);
        (isOwn ? fitting.notes : run.notes).push_back(std::move(note));
    }
}

} // namespace

void migrateFromFormat1(Study& study, const MemberReader& root) {
    const MemberReader models = root["models"];
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        if (std::optional<Fitting>& fitting = study.models[index].fitting) {
            completeFitting(*fitting, models.item(index)["fitting"], root, study);
        }
    }
    if (study.run) {
        study.run->hasCategories = std::ranges::any_of(study.models, namesCategories);
    }
    takeDataSetsFromNames(study);
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        keepSignsAsShown(study.metrics[metric], hasNegativeOuterScore(study, metric));
    }
}

void migrateFromFormat2(Study& study, const MemberReader& root, const std::filesystem::path& folder) {
    if (!study.run) {
        return;
    }

    RunRecord& run = *study.run;
    const MemberReader node = root["run"];
    run.plan = planOfFormat2(node, run);
    const std::string file = node.get<std::string>("data_file");
    const std::filesystem::path own = node.get<std::string>(mayLack("data_folder"));
    std::error_code ignored;
    const std::filesystem::path path =
        (std::filesystem::exists(own / file, ignored) && !own.empty() ? own : folder) / file;
    run.plan.table.path =
        file == pipedTable || path.empty() ? file : std::filesystem::absolute(path).lexically_normal().string();
    for (Model& model : study.models) {
        if (model.fitting) {
            takeIntoPlan(model, run);
        }
    }

    // The earlier format recorded inner folds that were never used.
    if (std::ranges::all_of(study.models, [](const Model& model) { return model.candidates == 0; })) {
        study.settings.innerFolds.reset();
    }
}

} // namespace ncv::inline study
