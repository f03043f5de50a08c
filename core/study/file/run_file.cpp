#include "core/study/file/run_file.h"

#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/study/file/json_node.h"
#include "core/study/file/predictions_file.h"
#include "core/study/file/shared_json.h"
#include "core/study/param_set.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline study {

namespace {

double anyNumber(const JsonNode& node) {
    return node.number();
}

std::vector<double> numbersOrEmpty(const JsonNode& node, const char* key) {
    return node.has(key) ? node[key].list(anyNumber) : std::vector<double>();
}

template <typename Read>
auto listOrEmpty(const JsonNode& node, const char* key, Read read) {
    return node.has(key) ? node[key].list(read) : decltype(node.list(read))();
}

std::size_t anyCount(const JsonNode& node) {
    return node.whole<std::size_t>();
}

LinearTerms readTerms(const JsonNode& node) {
    const auto readCoefficient = [](const JsonNode& n) { return Coefficient{n["column"].text(), n["value"].number()}; };
    return {node.textOrEmpty("class"), node["intercept"].number(), node["coefficients"].list(readCoefficient)};
}

void writeTerms(JsonStream& json, const LinearTerms& terms) {
    json.member("intercept", terms.intercept);
    json.objects(
        "coefficients", terms.coefficients,
        [&](const Coefficient& coefficient) {
            json.member("column", coefficient.column);
            json.member("value", coefficient.value);
        },
        JsonStream::Layout::OneLine);
}

TunedParameter readParameter(const JsonNode& node) {
    return {node["name"].text(), node["grid"].text(), node["values"].list(anyNumber, 1, limits::gridValues)};
}

ColumnCoding readCoding(const JsonNode& node) {
    return {node["name"].text(), node["type"].enumerator<ColumnType>(), node["levels"].list(&JsonNode::text),
            node["median"].number(), node["sd"].number(0)};
}

CaseLine readCaseLine(const JsonNode& node, std::size_t groups) {
    const auto readEntry = [](const JsonNode& entry) {
        const std::size_t quartiles = entry["quartiles"].list(anyNumber).empty() ? 0 : 3;
        return CaseLine::Entry{anyCount(entry["count"]), entry["quartiles"].list(anyNumber, quartiles, quartiles)};
    };
    return {node["column"].text(), node["level"].text(), node["entries"].list(readEntry, groups, groups),
            anyCount(node["missing"])};
}

void writeCaseLine(JsonStream& json, const CaseLine& line) {
    json.member("column", line.column);
    json.member("level", line.level);
    json.objects(
        "entries", line.entries,
        [&](const CaseLine::Entry& entry) {
            json.member("count", entry.count);
            json.member("quartiles", entry.quartiles);
        },
        JsonStream::Layout::OneLine);
    json.member("missing", line.missing);
}

Importance readImportance(const JsonNode& node) {
    return {node["column"].text(), node["drops"].list(anyNumber, 1), anyCount(node["selected"]),
            node.ifPresent("same_sign", anyCount)};
}

/// Format 1 names only the positive class.
Outcome readOutcome(const JsonNode& node) {
    Outcome outcome{.labels = node.textsOrEmpty("classes")};
    if (const std::string positive = node["positive_class"].text(); outcome.labels.empty() && !positive.empty()) {
        outcome.labels = {"", positive};
    }
    outcome.problem = node.ifPresent("problem", &JsonNode::enumerator<ProblemType>)
                          .value_or(outcome.labels.empty() ? ProblemType::Regression : ProblemType::Classification);
    if (outcome.hasLabels() && outcome.labels.size() < 2) {
        node["classes"].refuse("a list of at least two");
    }
    return outcome;
}

ModelChoice readModelChoice(const JsonNode& node) {
    const auto readFold = [](const JsonNode& n) {
        return ChosenModel{n["repeat"].text(), n["fold"].text(),    n["size"].whole<std::size_t>(1),
                           n["model"].text(),  n["inner"].number(), n["outer"].number()};
    };
    return {node["models"].list(&JsonNode::text), node["folds"].list(readFold, 1, limits::rows),
            node["on_all_rows"].text()};
}

} // namespace

RunRecord readRunRecord(const JsonNode& node) {
    const Outcome outcome = readOutcome(node);
    const auto readLine = [&](const JsonNode& line) { return readCaseLine(line, outcome.labels.size() + 1); };
    return {.sheet = node["sheet"].text(),
            .tableColumns = node.countOrZero("table_columns"),
            .preparation = node.textsOrEmpty("preparation"),
            .unsuitable = node.textsOrEmpty("unsuitable"),
            .codings = listOrEmpty(node, "codings", readCoding),
            .cases = listOrEmpty(node, "cases", readLine),
            .outcome = outcome,
            .positiveRows = node.ifPresent("positive_rows", anyCount),
            .rows = anyCount(node["rows"]),
            .droppedRows = anyCount(node["dropped_rows"]),
            .totalRows = node.countOrZero("total_rows"),
            .predictors = anyCount(node["predictors"]),
            .hasCategories = node.flagOrFalse("has_categories"),
            .imputedNumbers = node.countOrZero("imputed_numbers"),
            .missingCategories = node.countOrZero("missing_categories"),
            .copiesKeptTogether = node.countOrZero("copies_kept_together"),
            .metric = node["metric"].text(),
            .repeats = anyCount(node["repeats"]),
            .stratifiesGroups = node.flagOrFalse("stratified_groups"),
            .baselineScore = node.ifPresent("baseline_score", anyNumber),
            .modelChoice = node.ifPresent("best_of_models", readModelChoice),
            .notes = node["notes"].list(readNote),
            .seconds = node.ifPresent("seconds", anyNumber)};
}

void writeRunCounts(JsonStream& json, const RunRecord& run) {
    json.member("sheet", run.sheet);
    json.member("preparation", run.preparation);
    json.member("unsuitable", run.unsuitable);
    json.member("problem", keyword(run.outcome.problem));
    json.member("classes", run.outcome.labels);
    json.member("positive_class", run.outcome.positive());
    json.member("positive_rows", run.positiveRows);
    json.member("rows", run.rows);
    json.member("dropped_rows", run.droppedRows);
    json.member("total_rows", run.totalRows);
    json.member("predictors", run.predictors);
    json.member("has_categories", run.hasCategories);
    json.member("imputed_numbers", run.imputedNumbers);
    json.member("missing_categories", run.missingCategories);
    json.member("copies_kept_together", run.copiesKeptTogether);
    json.member("metric", run.metric);
    json.member("repeats", run.repeats);
    json.member("stratified_groups", run.stratifiesGroups);
    json.member("baseline_score", run.baselineScore);
}

void writeRunRecord(JsonStream& json, const RunRecord& run) {
    writeRunCounts(json, run);
    json.member("table_columns", run.tableColumns);
    json.member("seconds", run.seconds);
    json.objects(
        "codings", run.codings,
        [&](const ColumnCoding& coding) {
            json.member("name", coding.name);
            json.member("type", keyword(coding.type));
            json.member("levels", coding.levels);
            json.member("median", coding.median);
            json.member("sd", coding.spread);
        },
        JsonStream::Layout::OneLine);
    json.objects(
        "cases", run.cases, [&](const CaseLine& line) { writeCaseLine(json, line); }, JsonStream::Layout::OneLine);
    if (run.modelChoice) {
        json.key("best_of_models").object([&] { writeModelChoice(json, *run.modelChoice); });
    }
    writeNotes(json, run.notes);
}

void writeModelChoice(JsonStream& json, const ModelChoice& choice) {
    json.member("models", choice.models);
    json.objects(
        "folds", choice.folds,
        [&](const ChosenModel& fold) {
            json.member("repeat", fold.repeat);
            json.member("fold", fold.fold);
            json.member("size", fold.size);
            json.member("model", fold.model);
            json.member("inner", fold.inner);
            json.member("outer", fold.outer);
        },
        JsonStream::Layout::OneLine);
    json.member("on_all_rows", choice.onAllRows);
}

Fitting readFitting(const JsonNode& node) {
    Fitting fitting{
        .learner = node["learner"].text(),
        .description = node.textOrEmpty("description"),
        .parameters = listOrEmpty(node, "parameters", readParameter),
        .tunedMetric = node.textOrEmpty("tuned_metric"),
        .finalModel = {.params = ParamSet(node["params"].text()),
                       .selected = node.textsOrEmpty("selected"),
                       .output =
                           node.ifPresent("output", &JsonNode::enumerator<OutputKind>).value_or(OutputKind::Values),
                       .candidate = node.countOrZero("candidate"),
                       .threshold = node.ifPresent("threshold", anyNumber),
                       .baseline = node.ifPresent("baseline", readHazard).value_or(CumulativeHazard())},
        .edited = node["edited"].flag(),
        .columns = node.textsOrEmpty("columns"),
        .bestInner = numbersOrEmpty(node, "best_inner"),
        .thresholds = numbersOrEmpty(node, "thresholds"),
        .importance = listOrEmpty(node, "importance", readImportance),
        .notes = listOrEmpty(node, "notes", readNote),
        .fingerprint = node.textOrEmpty("fingerprint")};

    std::size_t candidates = fitting.parameters.empty() ? 0 : 1;
    for (const TunedParameter& parameter : fitting.parameters) {
        candidates = std::min(candidates * parameter.values.size(), limits::gridValues + 1);
    }
    if (candidates > limits::gridValues) {
        node["parameters"].refuse("a grid within the limit");
    }
    const std::size_t most =
        node.has("parameters") ? candidates : limits::gridValues; // Format 1 has the grid elsewhere.
    fitting.innerScores =
        node["inner_scores"].list([&](const JsonNode& curve) { return curve.list(anyNumber, candidates, most); });

    if (node.has("intercept")) {
        fitting.finalModel.terms = {readTerms(node)};
    }
    if (node.has("by_class")) {
        fitting.finalModel.terms = node["by_class"].list(readTerms);
    }
    if (node.has("permutations")) {
        const auto permutations = node["permutations"].whole<std::size_t>();
        fitting.permutation = {permutations, node["as_good"].whole<std::size_t>(0, static_cast<double>(permutations))};
    }
    return fitting;
}

void writeFitting(JsonStream& json, const Fitting& fitting) {
    json.member("learner", fitting.learner);
    json.member("description", fitting.description);
    json.member("fingerprint", fitting.fingerprint);
    json.member("columns", fitting.columns);
    json.member("best_inner", fitting.bestInner);
    json.member("thresholds", fitting.thresholds);
    json.objects(
        "importance", fitting.importance,
        [&](const Importance& importance) {
            json.member("column", importance.column);
            json.member("drops", importance.drops);
            json.member("selected", importance.selected);
            json.member("same_sign", importance.sameSign);
        },
        JsonStream::Layout::OneLine);
    writeNotes(json, fitting.notes);
    json.objects(
        "parameters", fitting.parameters,
        [&](const TunedParameter& parameter) {
            json.member("name", parameter.name);
            json.member("grid", parameter.gridText);
            json.member("values", parameter.values);
        },
        JsonStream::Layout::OneLine);
    json.member("tuned_metric", fitting.tunedMetric);
    json.member("edited", fitting.edited);
    json.key("inner_scores").array([&] {
        for (const std::vector<double>& curve : fitting.innerScores) {
            json.value(curve);
        }
    });
    if (fitting.permutation) {
        json.member("permutations", fitting.permutation->permutations);
        json.member("as_good", fitting.permutation->asGood);
    }

    const FinalModel& model = fitting.finalModel;
    json.member("params", model.params.text());
    json.member("selected", model.selected);
    json.member("output", keyword(model.output));
    json.member("candidate", model.candidate);
    json.member("threshold", model.threshold);
    json.key("baseline").object([&] { writeHazard(json, model.baseline); }, JsonStream::Layout::OneLine);
    if (model.terms.size() == 1) {
        writeTerms(json, model.terms.front());
    } else {
        json.objects("by_class", model.terms, [&](const LinearTerms& terms) {
            json.member("class", terms.className);
            writeTerms(json, terms);
        });
    }
}

} // namespace ncv::inline study
