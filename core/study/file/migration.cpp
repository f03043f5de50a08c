#include "core/study/file/migration.h"

#include "core/base/text.h"
#include "core/study/file/data_set_names.h"
#include "core/study/file/json_node.h"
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
bool completeFitting(Fitting& fitting, const JsonNode& node, const JsonNode& root, const Study& study) {
    if (fitting.description.empty()) {
        fitting.description = descriptionOfEarlierLearner(fitting.learner, study.run && study.run->outcome.isClasses());
    }
    if (const std::string name = node.textOrEmpty("parameter"); !node.has("parameters") && !name.empty() && study.run) {
        const JsonNode run = root["run"];
        const auto readValue = [](const JsonNode& value) { return value.number(0); };
        fitting.parameters = {{name, run["grid"].text(), run["grid_values"].list(readValue, 1, limits::gridValues)}};
    }
    const auto hasGridsSize = [&](const std::vector<double>& curve) {
        return !fitting.parameters.empty() && curve.size() == fitting.parameters.front().values.size();
    };
    if (!node.has("parameters") && !std::ranges::all_of(fitting.innerScores, hasGridsSize)) {
        node["inner_scores"].refuse("lists with a score for each value of the grid");
    }
    return true;
}

/// The plan without its models. Format 2 tuned by the reported metric, and named folds after their groups.
Plan planOfFormat2(const JsonNode& node, const RunRecord& run) {
    const auto textUnlessEmpty = [](std::string text) {
        return text.empty() ? std::nullopt : std::optional(std::move(text));
    };
    const auto count = [&](const char* key) { return node[key].whole<std::size_t>(); };
    const auto seed = [&](const char* key) { return node[key].whole<std::uint32_t>(0, UINT32_MAX); };

    Plan plan{
        .reading = {.sheet = textUnlessEmpty(run.sheet),
                    .mark = fromKeyword<DecimalMark>(node["decimal"].text()),
                    .encoding = node.ifPresent("encoding", &JsonNode::text),
                    .hasHeader = node.ifPresent("header", &JsonNode::flag)},
        .roles = {.target = node["target"].text(),
                  .group = node["group"].text(),
                  .time = node.textOrEmpty("time"),
                  .ignored = node["ignored"].list(&JsonNode::text),
                  .kept = node.textsOrEmpty("kept"),
                  .dropIncompleteRows = node.ifPresent("drop_missing", &JsonNode::flag).value_or(run.droppedRows > 0),
                  .positiveClass = textUnlessEmpty(run.outcome.positive()),
                  .splitsCopies = std::ranges::count(run.notes, "duplicate_rows", &Diagnostic::code) > 0,
                  .splitsGroups = std::ranges::count(run.notes, "possible_groups", &Diagnostic::code) > 0},
        .metric = fromKeyword<RunMetric>(run.metric),
        .selection = textUnlessEmpty(node.textOrEmpty("select")),
        .balancesClasses = node.flagOrFalse("balanced_classes"),
        .stratifiesGroups = run.stratifiesGroups,
        .permutations = node.countOrZero("permutations"),
        .outerFolds = std::max<std::size_t>(count("outer_folds"), 2),
        .innerFolds = std::max<std::size_t>(count("inner_folds"), 2),
        .repeats = std::max<std::size_t>(run.repeats, 1),
        .seed = seed("seed"),
        .innerSeed = seed("inner_seed")};
    plan.showsGroups = !plan.roles.group.empty();
    plan.tunedMetric = plan.metric && ranksRows(*plan.metric) ? plan.metric : std::nullopt;
    for (const std::string& name : node.textsOrEmpty("further_metrics")) {
        if (const auto metric = fromKeyword<RunMetric>(name)) {
            plan.furtherMetrics.push_back(*metric);
        }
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

void migrateFromFormat1(Study& study, const JsonNode& root) {
    auto model = study.models.begin();
    root["models"].list([&](const JsonNode& node) {
        std::optional<Fitting>& fitting = (model++)->fitting;
        return fitting && completeFitting(*fitting, node["fitting"], root, study);
    });
    if (study.run) {
        study.run->hasCategories = std::ranges::any_of(study.models, namesCategories);
    }
    takeDataSetsFromNames(study);
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        keepSignsAsShown(study.metrics[metric], hasNegativeOuterScore(study, metric));
    }
}

void migrateFromFormat2(Study& study, const JsonNode& root, const std::filesystem::path& folder) {
    if (!study.run) {
        return;
    }

    RunRecord& run = *study.run;
    const JsonNode node = root["run"];
    run.plan = planOfFormat2(node, run);
    const std::string file = node["data_file"].text();
    const std::filesystem::path own = node.textOrEmpty("data_folder");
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
