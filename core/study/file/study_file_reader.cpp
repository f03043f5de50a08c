#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/cell.h"
#include "core/study/file/json_node.h"
#include "core/study/file/migration.h"
#include "core/study/file/study_file.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/param_set.h"
#include "core/study/presentation.h"
#include "core/study/reading.h"
#include "core/study/run_record.h"
#include "core/study/study.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

// A key that format 1 lacks is optional, so that one reader serves both formats.
using Node = JsonNode;

double readScore(const Node& node) {
    return node.number();
}

Cell readScoreCell(const Node& node) {
    if (node.isNull()) {
        return {};
    }
    return node.isText() ? Cell::invalid(node.text()) : Cell(node.number());
}

Cell readSizeCell(const Node& node) {
    return node.isNull() || node.isText() ? readScoreCell(node) : Cell(node.whole<double>(1, limits::foldSize));
}

std::string textOrNothing(const Node& node, const char* key) {
    return node.has(key) ? node[key].text() : "";
}

std::optional<std::size_t> countOrNothing(const Node& node, const char* key) {
    return node.has(key) ? std::optional(node[key].whole<std::size_t>(0, UINT32_MAX)) : std::nullopt;
}

Settings readSettings(const Node& node) {
    return {.title = node["title"].text(),
            .problem = node["problem"].enumerator<ProblemType>(),
            .innerFolds = node["inner_folds"].optional([](const Node& n) { return n.whole<int>(2); }),
            .testTrainRatio = node["test_train_ratio"].optional([](const Node& n) { return n.number(1e-9, 1e9); }),
            .level = node["level"].number(0.01, 1 - 1e-12),
            .z = node["z"].optional([](const Node& n) { return n.number(0.01, 7); }),
            .headline = node["interval"].optional(&Node::enumerator<IntervalKind>)};
}

Description readDescription(const Node& node) {
    return {node["data_set"].text(), node["splitting"].text(),    node["grouping_unit"].text(),
            node["seed"].text(),     node["search_space"].text(), node["notes"].text()};
}

Presentation readPresentation(const Node& node) {
    const auto readKeys = [](const Node& list) {
        const std::vector<std::string> keys = list.list(&Node::text);
        return std::set(keys.begin(), keys.end());
    };
    return {.decimals = node["decimals"].optional([](const Node& n) { return n.whole<int>(0, limits::decimals); }),
            .sections = node["sections"].optional(readKeys),
            .paper = node["paper"].optional(&Node::enumerator<Paper>),
            .reference = node["against"].optional(&Node::text),
            .errorBar = node["error_bars"].enumerator<ErrorBar>(),
            .grouping = node["group_by"].enumerator<Grouping>()};
}

MetricKind readKind(const Node& node) {
    MetricKind kind = metricKindWithId(node["id"].text());
    kind.direction = node["direction"].optional(&Node::enumerator<Direction>);
    kind.bounds = {node["low"].optional(readScore).value_or(Bounds().low),
                   node["high"].optional(readScore).value_or(Bounds().high)};
    kind.namedNegative = node["named_negative"].flag();
    return kind;
}

Metric readMetric(const Node& node) {
    Metric metric(node["name"].text());
    metric.chosenDirection = node["direction"].optional(&Node::enumerator<Direction>);
    metric.rope = node["rope"].number(0);
    if (node.has("kind")) {
        metric.kind = readKind(node["kind"]);
    }
    return metric;
}

Place readPlace(const Node& owner) {
    if (!owner.has("place")) {
        return {};
    }
    const Node node = owner["place"];
    return {textOrNothing(node, "source"), textOrNothing(node, "sheet"), countOrNothing(node, "line"),
            countOrNothing(node, "column"), textOrNothing(node, "name")};
}

Diagnostic readNote(const Node& node) {
    return Diagnostic::note(node["code"].text(), node["text"].text(), {textOrNothing(node, "advice")}, readPlace(node));
}

Reading readReading(const Node& node) {
    const auto readSource = [](const Node& n) { return SourceRecord{n["name"].text(), n["encoding"].text()}; };
    const auto readOmission = [](const Node& n) {
        return Omission{readPlace(n), n["text"].text(), n["reason"].enumerator<OmissionReason>()};
    };
    return {node["sources"].list(readSource), node["left_out"].list(readOmission), node["notes"].list(readNote)};
}

RunRecord readRun(const Node& node) {
    return {.dataFile = node["data_file"].text(),
            .sheet = node["sheet"].text(),
            .target = node["target"].text(),
            .group = node["group"].text(),
            .ignored = node["ignored"].list(&Node::text),
            .positiveClass = node["positive_class"].text(),
            .metric = node["metric"].text(),
            .rows = node["rows"].whole<std::size_t>(),
            .droppedRows = node["dropped_rows"].whole<std::size_t>(),
            .predictors = node["predictors"].whole<std::size_t>(),
            .outerFolds = node["outer_folds"].whole<std::size_t>(),
            .innerFolds = node["inner_folds"].whole<std::size_t>(),
            .repeats = node["repeats"].whole<std::size_t>(),
            .seed = node["seed"].whole<std::uint32_t>(0, UINT32_MAX),
            .innerSeed = node["inner_seed"].whole<std::uint32_t>(0, UINT32_MAX),
            .gridText = node["grid"].text(),
            .grid = node["grid_values"].list([](const Node& n) { return n.number(0, 1e100); }, 1, limits::gridValues),
            .notes = node["notes"].list(readNote),
            .statedMark = fromKeyword<DecimalMark>(node["decimal"].text()),
            .positiveRows = countOrNothing(node, "positive_rows"),
            .statedEncoding = node.has("encoding") ? std::optional(node["encoding"].text()) : std::nullopt,
            .hasCategories = node.has("has_categories") && node["has_categories"].flag()};
}

Fitting readFitting(const Node& node, std::size_t gridSize) {
    const auto readCurve = [&](const Node& n) { return n.list(readScore, gridSize, gridSize); };
    const auto readCoefficient = [](const Node& n) { return Coefficient{n["column"].text(), readScore(n["value"])}; };
    return {.learner = node["learner"].text(),
            .parameter = node["parameter"].text(),
            .innerScores = node["inner_scores"].list(readCurve),
            .finalModel = {ParamSet(node["params"].text()), readScore(node["intercept"]),
                           node["coefficients"].list(readCoefficient)},
            .edited = node["edited"].flag()};
}

Series readSeries(const Node& node, std::size_t folds, ParamSetCache& paramSets) {
    const auto readRow = [&](const Node& n) {
        return Scores{readScoreCell(n["train"]), readScoreCell(n["inner"]), readScoreCell(n["outer"]),
                      paramSets(n["params"].text())};
    };
    return {node["rows"].list(readRow, folds, folds), readScoreCell(node["non_nested"])};
}

Model readModel(const Node& node, const Study& study) {
    Model model{.name = node["name"].text(),
                .candidates = node["candidates"].optional([](const Node& n) { return n.whole<int>(); })};
    const auto readFold = [](const Node& n) {
        return Fold{n["repeat"].text(), n["fold"].text(), readSizeCell(n["size"])};
    };
    model.folds = node["folds"].list(readFold, 1, 2 * limits::rows);
    ParamSetCache paramSets;
    const std::size_t metrics = study.metrics.size();
    model.series = node["series"].list([&](const Node& n) { return readSeries(n, model.folds.size(), paramSets); },
                                       metrics, metrics);
    if (node.has("fitting")) {
        model.fitting = readFitting(node["fitting"], study.run ? study.run->grid.size() : 0);
    }
    if (node.has("data_set")) {
        model.dataSet = node["data_set"].whole<std::size_t>(0, static_cast<double>(study.dataSets.size() - 1));
    }
    return model;
}

Study readWholeStudy(const Node& root) {
    Study study{.settings = readSettings(root["settings"]),
                .metrics = root["metrics"].list(readMetric, 1, limits::metrics),
                .description = readDescription(root["description"])};
    if (root.has("run")) {
        study.run = readRun(root["run"]);
    }
    if (root.has("data_sets")) {
        study.dataSets =
            root["data_sets"].list([](const Node& n) { return DataSet{n["name"].text()}; }, 1, limits::models);
    }
    if (root.has("reading")) {
        study.reading = readReading(root["reading"]);
    }
    if (root.has("presentation")) {
        study.presentation = readPresentation(root["presentation"]);
    }
    study.models = root["models"].list([&](const Node& model) { return readModel(model, study); }, 1, limits::models);
    return study;
}

nlohmann::json parseJson(std::string_view bytes) {
    try {
        return nlohmann::json::parse(bytes);
    } catch (const nlohmann::json::parse_error& error) {
        const auto line = 1 + std::ranges::count(bytes.substr(0, error.byte), '\n');
        throw Refusal(codes::damagedInput, "The study is damaged or cut short.", studyRepairAdvice(), {.line = line});
    } catch (const nlohmann::json::exception&) {
        throw Refusal(codes::damagedInput, "The study is damaged: it holds a number that is too large.",
                      studyRepairAdvice());
    }
}

} // namespace

Result<Study> fromStudyFile(std::string_view bytes) {
    return attempt([&] {
        const nlohmann::json json = parseJson(bytes);
        const Node root(json);
        if (!root.has("format") || root["format"].text() != "ncv-study") {
            throw Refusal("not_a_study", R"(This is not a study: it lacks "format": "ncv-study".)",
                          {"If it holds scores, give it another extension than .ncv."});
        }
        const int version = root["version"].whole<int>(1);
        if (version > studyFormatVersion) {
            throw Refusal("newer_format",
                          cat("The study was saved by a newer version of the program (format ", version,
                              "; this one reads up to ", studyFormatVersion, ")."),
                          {"The file was left as it is. Update the program to open it."});
        }
        Study study = readWholeStudy(root);
        if (version == 1) {
            migrateFromFormat1(study);
        }
        return study;
    });
}

bool isStudyFile(std::string_view name, std::string_view bytes) {
    constexpr std::size_t start = 4096; // The format is the file's first key, unless an editor has sorted them.
    const std::string_view head = bytes.substr(0, start);
    return lowerCase(name).ends_with(".ncv") || (trim(head).starts_with('{') && contains(head, "\"ncv-study\""));
}

} // namespace ncv
