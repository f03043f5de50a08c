#include "core/study/plan/plan_options.h"

#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/cell.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <type_traits>
#include <utility>

// `part` is a function that gives one part of a plan, whether that is const or not.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name.
#define NCV_PART(member) [](auto& plan) -> auto& { return plan.member; }

namespace ncv::inline study {
namespace {

using Values = PlanOption::Values;
using Text = const std::string&;

[[noreturn]] void refuseValue(std::string_view value, std::string_view wanted) {
    throw Refusal("wrong_usage", cat(inQuotes(value), " is not valid here."), {cat("Give ", wanted, ".")});
}

template <typename Enum>
Enum enumeratorIn(std::string_view text) {
    const std::optional<Enum> value = fromKeyword<Enum>(trim(text));
    if (!value) {
        refuseValue(text, cat("one of ", join(allKeywords<Enum>(), ", ")));
    }
    return *value;
}

/// In any spelling that the catalogue knows.
template <>
RunMetric enumeratorIn(std::string_view text) {
    const auto& names = keywords<RunMetric>;
    const auto* same = std::ranges::find(names, metricKey(plainMetricName(trim(text))), metricKey);
    if (same == names.end()) {
        refuseValue(text, cat("one of ", join(allKeywords<RunMetric>(), ", ")));
    }
    return *fromKeyword<RunMetric>(*same);
}

/// Either side of the last "=". A name may hold one too.
std::pair<std::string, std::string> nameAndValueIn(Text text, std::string_view shape) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos || trim(text.substr(0, equals)).empty()) {
        refuseValue(text, shape);
    }
    return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

/// An option with one value, which `read` and `write` turn into the part and back.
template <typename Part, typename Read, typename Write>
PlanOption singleOption(Text name, Text shape, Text help, Part part, Read read, Write write) {
    const auto get = [=](const Plan& plan) {
        static const Plan usual;
        const auto& value = part(plan);
        if (value == part(usual)) {
            return Values();
        }
        if constexpr (requires { value.has_value(); }) {
            return Values{std::string(write(*value))};
        } else {
            return Values{std::string(write(value))};
        }
    };
    return {name, shape, help, [=](Plan& plan, const Values& values) { part(plan) = read(values.back()); }, get};
}

template <typename Part>
PlanOption textOption(Text name, Text shape, Text help, Part part) {
    return singleOption(name, shape, help, part, [](Text text) { return std::string(trim(text)); }, std::identity());
}

template <typename Enum, typename Part>
PlanOption keywordOption(Text name, Text help, Part part) {
    const std::string shape = std::is_same_v<Enum, RunMetric> ? "METRIC" : join(allKeywords<Enum>(), "|");
    return singleOption(name, shape, help, part, enumeratorIn<Enum>, keyword<Enum>);
}

template <typename Whole, typename Part>
PlanOption wholeOption(Text name, Text help, Whole least, Part part) {
    const auto read = [=](Text text) {
        const std::optional<double> number = typedScoreCell(text, DecimalMark::Point).number();
        if (!(number >= static_cast<double>(least) && number <= UINT32_MAX) || *number != std::floor(*number)) {
            refuseValue(text, cat("a whole number from ", least, " to ", UINT32_MAX));
        }
        return static_cast<Whole>(*number);
    };
    return singleOption(name, "N", help, part, read, [](Whole number) { return cat(number); });
}

/// A flag that gives the part this value.
template <typename Part>
PlanOption flagOption(Text name, Text help, Part part, bool value = true) {
    return {name, "", help, [=](Plan& plan, const Values&) { part(plan) = value; },
            [=](const Plan& plan) { return part(plan) == value ? Values(1) : Values(); }};
}

/// Each use adds one value.
PlanOption repeatableOption(Text name, Text shape, Text help, const std::function<void(Plan&, Text)>& add,
                            std::function<Values(const Plan&)> get) {
    const auto addAll = [add](Plan& plan, const Values& values) {
        for (Text value : values) {
            add(plan, value);
        }
    };
    return {name, shape, help, addAll, std::move(get), true};
}

/// Naming a column in one list takes it out of its `opposite`.
PlanOption columnsOption(Text name, Text help, Values ColumnRoles::* list, Values ColumnRoles::* opposite = nullptr) {
    const auto add = [=](Plan& plan, Text columns) {
        appendOnce(plan.roles.*list, columns);
        for (const std::string_view column :
             opposite != nullptr ? split(columns, ',') : std::vector<std::string_view>()) {
            std::erase(plan.roles.*opposite, trim(column));
            std::erase(plan.roles.*opposite, columns);
        }
    };
    return repeatableOption(name, "A,B", help, add, [=](const Plan& plan) { return plan.roles.*list; });
}

/// A path is kept absolute, so that a study can name it from any folder.
std::string pathOfTable(Text path) {
    return path.starts_with(exampleFolder) ? path : std::filesystem::absolute(path).lexically_normal().string();
}

std::vector<PlanOption> readingOptions() {
    return {textOption("sheet", "NAME", "The sheet to read. Default: the longest", NCV_PART(reading.sheet)),
            textOption("encoding", "NAME", "Of a text file, such as UTF-8 or Windows-1250. Default: detected",
                       NCV_PART(reading.encoding)),
            keywordOption<DecimalMark>("decimal", "The decimal mark", NCV_PART(reading.mark)),
            flagOption("header", "The first row has the names. Default: detected", NCV_PART(reading.hasHeader)),
            flagOption("no-header", "The first row is a case", NCV_PART(reading.hasHeader), false),
            flagOption("transpose", "The cases are in columns", NCV_PART(reading.isTransposed)),
            flagOption("drop-stray-cells", "Leave out cells that stand beside the table",
                       NCV_PART(reading.dropsStrayCells)),
            flagOption("ignore-weights", "Count the rows of an ARFF file alike", NCV_PART(reading.ignoresWeights))};
}

PlanOption typeOption() {
    static constexpr std::string_view shape = "COLUMN=category|number|date";
    const auto add = [](Plan& plan, Text text) {
        const auto [column, type] = nameAndValueIn(text, shape);
        plan.meanings.types[column] = enumeratorIn<ColumnType>(type);
    };
    return repeatableOption("type", std::string(shape), "What the column holds", add, [](const Plan& plan) {
        Values values;
        for (const auto& [column, type] : plan.meanings.types) {
            values.push_back(cat(column, "=", keyword(type)));
        }
        return values;
    });
}

/// Each use is COLUMN=VALUE, and adds to that column's values.
PlanOption columnValuesOption(Text name, Text shape, Text help,
                              std::map<std::string, std::set<std::string>> ColumnMeanings::* part) {
    const auto add = [=](Plan& plan, Text text) {
        const auto [column, value] = nameAndValueIn(text, shape);
        (plan.meanings.*part)[column].insert(value);
    };
    return repeatableOption(name, shape, help, add, [=](const Plan& plan) {
        Values values;
        for (const auto& [column, own] : plan.meanings.*part) {
            for (Text value : own) {
                values.push_back(cat(column, "=", value));
            }
        }
        return values;
    });
}

/// The usual models for classes or numbers become the usual one for times.
void takeEvent(Plan& plan, Text event) {
    const bool isNew = std::exchange(plan.roles.event, event).empty();
    for (PlannedModel& model : plan.models) {
        if (isNew && isUsualLearner(model.learner)) {
            model.name = model.name == model.learner ? usualLearner(ProblemType::Survival) : model.name;
            model.learner = usualLearner(ProblemType::Survival);
        }
    }
}

PlanOption eventOption() {
    PlanOption option =
        textOption("event", "COLUMN", "Whether the event happened. The target is then the time to it, or to censoring",
                   NCV_PART(roles.event));
    option.set = [](Plan& plan, const Values& values) { takeEvent(plan, values.back()); };
    return option;
}

PlanOption followUpOption() {
    const auto set = [](Plan& plan, const Values& values) {
        const std::string target = std::exchange(plan.roles.target, values.back());
        takeEvent(plan, plan.roles.event.empty() ? target : plan.roles.event);
    };
    return {"follow-up", "COLUMN", "The same the other way round: the target is the event, and this is the time", set,
            [](const Plan&) { return Values(); }};
}

std::vector<PlanOption> columnOptions() {
    return {textOption("target", "COLUMN", "The column to predict, by its name or as '#3'", NCV_PART(roles.target)),
            eventOption(),
            followUpOption(),
            keywordOption<ProblemType>("task", "Default: classes for text or two values", NCV_PART(task)),
            textOption("positive", "CLASS",
                       "The class or event that is modelled. Default: the one that names an event, or else the greater",
                       NCV_PART(roles.positiveClass)),
            textOption("group", "COLUMN", "Rows that share its value are never split", NCV_PART(roles.group)),
            flagOption("show-groups", "Name the folds after their groups, and keep those names", NCV_PART(showsGroups)),
            flagOption("split-groups", "Let rows that share an identifier fall into different folds",
                       NCV_PART(roles.splitsGroups)),
            flagOption("split-copies", "Take equal rows for different cases, however many there are",
                       NCV_PART(roles.splitsCopies)),
            textOption("time", "COLUMN", "Train on the past and test on the future", NCV_PART(roles.time)),
            textOption("id", "COLUMN", "Names the rows in exported predictions", NCV_PART(roles.id)),
            columnsOption("ignore", "Columns to leave out", &ColumnRoles::ignored, &ColumnRoles::kept),
            columnsOption("keep", "Columns that predict although the program doubts them", &ColumnRoles::kept,
                          &ColumnRoles::ignored),
            columnsOption("reverse", "Existing scores whose higher values mean a lower risk", &ColumnRoles::reversed),
            typeOption(),
            columnValuesOption("missing", "COLUMN=CODE", "A value that stands for a missing one",
                               &ColumnMeanings::missingCodes),
            columnValuesOption("merge", "COLUMN=A|B", "Categories that mean the same. They become the first",
                               &ColumnMeanings::merges),
            columnValuesOption("match", "COLUMN=NAME", "The column’s name in a table to validate on or predict",
                               &ColumnMeanings::otherNames),
            keywordOption<DetectionLimit>("detection-limit", "What stands in for a value such as <5",
                                          NCV_PART(meanings.detectionLimit)),
            flagOption("drop-missing", "Drop incomplete rows instead of imputing", NCV_PART(roles.dropIncompleteRows))};
}

/// "NAME=LEARNER", or learners between commas.
void addModelsIn(Text text, std::vector<PlannedModel>& models) {
    const auto add = [&](std::string_view name, std::string_view learner) {
        if (learnerTitle(learner).empty()) {
            refuseValue(learner, cat("one of ", join(learnerNames(), ", ")));
        }
        models.push_back({std::string(name), std::string(learner)});
    };
    if (std::ranges::count(text, '=') == 1 && !contains(text.substr(text.find('=')), ',') &&
        learnerTitle(trim(split(text, ',').front())).empty()) {
        const auto [name, learner] = nameAndValueIn(text, "NAME=LEARNER");
        add(name, learner); // Its name may hold a comma.
        return;
    }
    for (const std::string_view item : split(text, ',')) {
        add(trim(item.substr(0, item.rfind('='))), trim(item.substr(item.rfind('=') + 1)));
    }
}

/// The models replace those that the plan fits. One of the same name keeps its predictors, and with its learner its
/// grids.
void setModels(Plan& plan, const Values& values) {
    std::vector<PlannedModel> models;
    for (Text value : values) {
        addModelsIn(value, models);
    }
    for (PlannedModel& model : models) {
        if (const PlannedModel* old = plan.modelNamed(model.name); old != nullptr && !old->isScore()) {
            model.predictors = old->predictors;
            model.grids = old->learner == model.learner ? old->grids : model.grids;
        }
    }
    std::ranges::copy_if(plan.models, std::back_inserter(models), &PlannedModel::isScore);
    plan.models = std::move(models);
}

/// The values that `describe` adds for each of the plan's models.
template <typename Describe>
auto ofEachModel(Describe describe) {
    return [describe](const Plan& plan) {
        Values values;
        for (const PlannedModel& model : plan.models) {
            describe(model, values);
        }
        return values;
    };
}

/// The fitted model of that name, or else those of that learner. A plan that names no model gets one.
std::vector<PlannedModel*> modelsMeantBy(Plan& plan, Text name) {
    if (std::ranges::all_of(plan.models, &PlannedModel::isScore) && isUsualLearner(name)) {
        plan.models.insert(plan.models.begin(), {name, name});
    }

    std::vector<PlannedModel*> meant;
    Values names;
    for (PlannedModel& model : plan.models) {
        if (!model.isScore() && (plan.modelNamed(name) != nullptr ? model.name : model.learner) == name) {
            meant.push_back(&model);
        }
        names.push_back(inQuotes(model.name));
    }
    if (meant.empty()) {
        throw Refusal("conflicting_options", cat(inQuotes(name), " is not among the models that the run fits."),
                      {names.empty() ? "Add it to them." : cat("Add it, or choose among ", listInWords(names), ".")});
    }
    return meant;
}

void addScore(Plan& plan, Text text) {
    const auto [name, column] = contains(text, '=') ? nameAndValueIn(text, "[NAME=]COLUMN") : std::pair(text, text);
    std::erase_if(plan.models,
                  [&, &same = name](const PlannedModel& old) { return old.isScore() && old.name == same; });
    plan.models.push_back({name, std::string(existingScore), {column}});
}

/// All uses for one model add up, and replace what it had.
void setPredictors(Plan& plan, const Values& values) {
    std::map<std::string, Values> lists;
    for (Text value : values) {
        const auto isNameOf = [&](const PlannedModel& model) { return value.starts_with(model.name + "="); };
        const auto model = std::ranges::find_if(plan.models, isNameOf);
        const std::size_t equals = model != plan.models.end() ? model->name.size() : value.find('=');
        if (equals == std::string::npos || trim(value.substr(equals + 1)).empty()) {
            refuseValue(value, "NAME=A,B, such as Clinical=age,sex");
        }
        lists[std::string(trim(value.substr(0, equals)))].push_back(value.substr(equals + 1));
    }
    for (const auto& [name, columns] : lists) {
        for (PlannedModel* model : modelsMeantBy(plan, name)) {
            model->predictors = columns;
        }
    }
}

void addGrid(Plan& plan, Text text) {
    static constexpr std::string_view shape = "MODEL.NAME=GRID, such as svm.gamma=0.01,0.1";
    const auto [parameter, grid] = nameAndValueIn(text, shape);
    const std::size_t dot = parameter.rfind('.');
    if (dot == std::string::npos) {
        refuseValue(text, shape);
    }
    for (PlannedModel* model : modelsMeantBy(plan, parameter.substr(0, dot))) {
        model->grids[parameter.substr(dot + 1)] = grid;
    }
}

std::vector<PlanOption> modelOptions() {
    const auto fitted = ofEachModel([](const PlannedModel& model, Values& values) {
        if (!model.isScore()) {
            values.push_back(model.name == model.learner ? model.name : cat(model.name, "=", model.learner));
        }
    });
    const auto scores = ofEachModel([](const PlannedModel& model, Values& values) {
        if (model.isScore()) {
            values.push_back(cat(model.name, "=", model.predictors.front()));
        }
    });
    const auto predictors = ofEachModel([](const PlannedModel& model, Values& values) {
        for (Text columns : model.isScore() ? Values() : model.predictors) {
            values.push_back(cat(model.name, "=", columns));
        }
    });
    const auto grids = ofEachModel([](const PlannedModel& model, Values& values) {
        for (const auto& [parameter, grid] : model.grids) {
            values.push_back(cat(model.name, ".", parameter, "=", grid));
        }
    });
    return {{"model", "[NAME=]LEARNER", cat("Of ", join(learnerNames(), ", "), ". Default: logistic, ridge or cox"),
             setModels, fitted, true},
            repeatableOption("score", "[NAME=]COLUMN", "An existing score as a model, used as it is", addScore, scores),
            {"predictors", "NAME=A,B,img_*", "That model’s columns. Default: all", setPredictors, predictors, true},
            textOption("grid", "GRID", "Values of alpha or C: 0.01,0.1,1, log:-3:3:13, geom:0.5:8:5 or lin:2:6:3",
                       NCV_PART(grid)),
            repeatableOption("param", "MODEL.NAME=GRID", "The grid of one parameter", addGrid, grids),
            textOption("select", "GRID", "Keep that many predictors, chosen inside each fit", NCV_PART(selection)),
            singleOption(
                "class-weight", "balanced|none", "Balanced weighs each class alike", NCV_PART(balancesClasses),
                [](Text text) {
                    if (!isOneOf(trim(text), "balanced|none")) {
                        refuseValue(text, "balanced or none");
                    }
                    return trim(text) == "balanced";
                },
                [](bool) { return "balanced"; })};
}

PlanOption furtherMetricsOption() {
    const auto add = [](Plan& plan, Text names) {
        for (const std::string_view name : split(names, ',')) {
            appendOnce(plan.furtherMetrics, enumeratorIn<RunMetric>(name));
        }
    };
    return repeatableOption("also", "A,B", "Further metrics, scored but not tuned for", add, [](const Plan& plan) {
        Values names;
        for (const RunMetric metric : plan.furtherMetrics) {
            names.emplace_back(keyword(metric));
        }
        return names.empty() ? names : Values{join(names, ",")};
    });
}

std::vector<PlanOption> designOptions() {
    return {keywordOption<RunMetric>("metric",
                                     cat("One of ", join(allKeywords<RunMetric>(), ", "),
                                         ". Default: r2, c_index, roc_auc, or accuracy for three or more classes"),
                                     NCV_PART(metric)),
            keywordOption<RunMetric>(
                "tune", "What the search optimises. Default: the metric, or log_loss for roc_auc and average_precision",
                NCV_PART(tunedMetric)),
            furtherMetricsOption(),
            wholeOption<std::size_t>("outer-folds", "Outer folds in one repeat. Default: 5", 1, NCV_PART(outerFolds)),
            wholeOption<std::size_t>("inner-folds", "Folds of each inner search. Default: 3", 2, NCV_PART(innerFolds)),
            wholeOption<std::size_t>("repeats", "Repeats on new splits. Default: 5 for up to 5,000 rows, else 1", 1,
                                     NCV_PART(repeats)),
            flagOption("stratify", "Deal the groups out so as to balance the classes", NCV_PART(stratifiesGroups)),
            wholeOption<std::uint32_t>("seed", "For the outer folds and the learners. Default: 0", 0, NCV_PART(seed)),
            wholeOption<std::uint32_t>("inner-seed", "For the inner folds. Default: the seed", 0, NCV_PART(innerSeed)),
            wholeOption<std::size_t>("permutations", "Test the whole procedure against N shuffled targets", 0,
                                     NCV_PART(permutations))};
}

std::vector<PlanOption> reviewerOptions() {
    const auto readRule = [](Text text) {
        const std::optional<ThresholdRule> rule = ThresholdRule::from(text);
        if (!rule) {
            refuseValue(text, "a probability such as 0.35, youden, or an aim such as sensitivity=0.9");
        }
        return *rule;
    };
    const auto addTable = [](Plan& plan, Text path) {
        appendOnce(plan.validations, {pathOfTable(path)}, &PlannedTable::path);
    };
    const auto tables = [](const Plan& plan) { return transformed(plan.validations, &PlannedTable::path); };
    return {flagOption("importance", "Measure how much each model relies on each column", NCV_PART(measuresImportance)),
            columnsOption("by", "Figures for each subgroup of these columns", &ColumnRoles::subgroups),
            singleOption("threshold", "P|youden|sensitivity=P|specificity=P",
                         "Above it a row is positive. All but a number are chosen inside each fold. Default: 0.5",
                         NCV_PART(threshold), readRule, std::mem_fn(&ThresholdRule::text)),
            repeatableOption("validate", "TABLE", "Score the final models on another table", addTable, tables)};
}

std::vector<PlanOption> allPlanOptions() {
    std::vector<PlanOption> all;
    for (auto& [heading, options] : std::to_array<std::pair<std::string_view, std::vector<PlanOption>>>(
             {{"The table", readingOptions()},
              {"The columns", columnOptions()},
              {"The models", modelOptions()},
              {"The design", designOptions()},
              {"What a reviewer asks next", reviewerOptions()}})) {
        for (PlanOption& option : options) {
            all.emplace_back(std::move(option)).heading = heading;
        }
    }
    return all;
}

} // namespace

std::span<const PlanOption> planOptions() {
    static const std::vector<PlanOption> options = allPlanOptions();
    return options;
}

Choice planChoice(std::string option, std::string value, std::string label) {
    return {.setting = Setting::PlanOption,
            .value = std::move(value),
            .label = std::move(label),
            .option = std::move(option)};
}

Plan withChoice(Plan plan, const Choice& choice) {
    const std::string name = choice.setting == Setting::DecimalMark ? "decimal" : choice.option;
    if (const auto option = std::ranges::find(planOptions(), name, &PlanOption::name); option != planOptions().end()) {
        option->set(plan, {choice.value});
    }
    return plan;
}

} // namespace ncv::inline study

#undef NCV_PART
