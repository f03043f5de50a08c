#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/cell.h"
#include "core/study/file/json_node.h"
#include "core/study/file/migration.h"
#include "core/study/file/plan_file.h"
#include "core/study/file/predictions_file.h"
#include "core/study/file/run_file.h"
#include "core/study/file/shared_json.h"
#include "core/study/file/study_file.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/param_set.h"
#include "core/study/plan/run_record.h"
#include "core/study/presentation.h"
#include "core/study/reading.h"
#include "core/study/study.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline study {
namespace {

// A key that format 1 lacks is optional, so that one reader serves all formats.
using Node = JsonNode;

// A setting outside these bounds is taken for damage.
constexpr int fewestInnerFolds = 2;
constexpr double smallestRatio = 1e-9;
constexpr double largestRatio = 1e9;
constexpr double lowestLevel = 0.01;
constexpr double highestLevel = 1 - 1e-12;
constexpr double smallestZ = 0.01;
constexpr double largestZ = 7;

double readScore(const Node& node) {
    return node.number();
}

Cell readScoreCell(const Node& node) {
    if (node.isNull()) {
        return {};
    }
    if (node.isText()) {
        return Cell::invalid(node.text());
    }
    return node.number();
}

Cell readSizeCell(const Node& node) {
    if (node.isNull() || node.isText()) {
        return readScoreCell(node);
    }
    return node.whole<double>(1, limits::foldSize);
}

Settings readSettings(const Node& node) {
    const auto readInnerFolds = [](const Node& n) { return n.whole<int>(fewestInnerFolds); };
    const auto readRatio = [](const Node& n) { return n.number(smallestRatio, largestRatio); };
    const auto readZ = [](const Node& n) { return n.number(smallestZ, largestZ); };
    return {.title = node["title"].text(),
            .problem = node["problem"].enumerator<ProblemType>(),
            .innerFolds = node["inner_folds"].optional(readInnerFolds),
            .testTrainRatio = node["test_train_ratio"].optional(readRatio),
            .level = node["level"].number(lowestLevel, highestLevel),
            .z = node["z"].optional(readZ),
            .headline = node["interval"].optional(&Node::enumerator<IntervalKind>),
            .threshold = node.ifPresent("threshold", [](const Node& n) { return n.number(0, 1); }),
            .sameSplits = node.ifPresent("same_splits", &Node::flag),
            .horizon = node.ifPresent("horizon", readScore)};
}

Description readDescription(const Node& node) {
    return {.dataSet = node["data_set"].text(),
            .splitting = node["splitting"].text(),
            .groupingUnit = node["grouping_unit"].text(),
            .seed = node["seed"].text(),
            .searchSpace = node["search_space"].text(),
            .notes = node["notes"].text(),
            .missingData = node.textOrEmpty("missing_data"),
            .availability = node.textOrEmpty("availability"),
            .preprocessing = node.ifPresent("preprocessing", &Node::enumerator<Preprocessing>),
            .relatedRows = node.ifPresent("related_rows", &Node::enumerator<RelatedRows>)};
}

std::map<ChartSubject, ChartLook> readChartLooks(const Node& list) {
    const auto looks = list.list([&](const Node& node) {
        const ChartSubject subject{node["chart"].text(), node["data_set"].text(), node["metric"].text(),
                                   node["model"].text()};
        const ChartLook look{.title = node["title"].text(),
                             .low = node["low"].optional(readScore),
                             .high = node["high"].optional(readScore),
                             .width = node["width"].enumerator<ChartWidth>(),
                             .isGreyscale = node["greyscale"].flag(),
                             .left = node.ifPresent("left", readScore),
                             .right = node.ifPresent("right", readScore)};
        return std::pair(subject, look);
    });
    return {looks.begin(), looks.end()};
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
            .ranking = node.ifPresent("ranking", &Node::enumerator<RankingStyle>).value_or(RankingStyle::Dots),
            .grouping = node["group_by"].enumerator<Grouping>(),
            .hasAppendix = node.flagOrFalse("appendix"),
            .cells = node.ifPresent("cells", &Node::enumerator<CellSpread>).value_or(CellSpread::Interval),
            .charts = node.has("charts") ? readChartLooks(node["charts"]) : Presentation().charts};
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
    metric.readAs = node.textOrEmpty("read_as");
    if (node.has("kind")) {
        metric.kind = readKind(node["kind"]);
    }
    return metric;
}

Reading readReading(const Node& node) {
    const auto readSource = [](const Node& n) { return SourceRecord{n["name"].text(), n["encoding"].text()}; };
    const auto readOmission = [](const Node& n) {
        Omission omission{readPlace(n), n["text"].text(), n["reason"].enumerator<OmissionReason>(),
                          n["numbers"].whole<std::size_t>()};
        if (omission.numbers > 0) {
            omission.lines = {n["first_line"].whole<std::size_t>(), n["last_line"].whole<std::size_t>()};
        }
        return omission;
    };
    return {node["sources"].list(readSource),    node["left_out"].list(readOmission), node["notes"].list(readNote),
            node["scores"].whole<std::size_t>(), node.countOrZero("predictions"),     node.textsOrEmpty("arguments")};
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
                .candidates = node["candidates"].optional([](const Node& n) { return n.whole<int>(); }),
                .mark = node.ifPresent("mark", [](const Node& n) { return n.whole<std::size_t>(); }),
                .readAs = node.textOrEmpty("read_as")};
    const auto readFold = [](const Node& n) {
        return Fold{n["repeat"].text(), n["fold"].text(), readSizeCell(n["size"])};
    };
    model.folds = node["folds"].list(readFold, 1, 2 * limits::rows);

    ParamSetCache paramSets;
    const auto readOneSeries = [&](const Node& n) { return readSeries(n, model.folds.size(), paramSets); };
    const std::size_t metrics = study.metrics.size();
    model.series = node["series"].list(readOneSeries, metrics, metrics);

    if (node.has("fitting")) {
        model.fitting = readFitting(node["fitting"]);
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
        study.run = readRunRecord(root["run"]);
    }
    if (root.has("data_sets")) {
        const auto readDataSet = [](const Node& n) { return DataSet{n["name"].text()}; };
        study.dataSets = root["data_sets"].list(readDataSet, 1, limits::dataSets);
    }
    if (root.has("reading")) {
        study.reading = readReading(root["reading"]);
    }
    if (root.has("presentation")) {
        study.presentation = readPresentation(root["presentation"]);
    }
    study.models = root["models"].list([&](const Node& model) { return readModel(model, study); }, 1,
                                       limits::models * study.dataSets.size());
    if (root.has("predictions")) {
        readPredictions(root["predictions"], study);
    }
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

Result<Study> fromStudyFile(std::string_view bytes, const std::filesystem::path& folder) {
    return attempt([&] {
        const nlohmann::json json = parseJson(bytes);
        const Node root(json);
        if (!root.has("format") || root["format"].text() != "ncv-study") {
            throw Refusal("not_a_study", R"(This is not a study: it lacks "format": "ncv-study".)",
                          {"If it holds scores, give it an extension other than .ncv."});
        }

        const int version = root["version"].whole<int>(1);
        if (version > studyFormatVersion) {
            throw Refusal("newer_format",
                          cat("The study was saved by a newer version of the program (format ", version,
                              "; this one reads up to ", studyFormatVersion, ")."),
                          {"The file was left as it is. Update the program to open it."});
        }

        Study study = readWholeStudy(root);
        if (root.has("reading")) {
            study.reading.origins = readOrigins(root["reading"], folder);
        }
        if (version == 1) {
            migrateFromFormat1(study, root);
        }
        if (version <= 2) {
            migrateFromFormat2(study, root, folder);
        } else if (study.run) {
            study.run->plan = readPlan(root["run"]["plan"], folder);
        }
        return study;
    });
}

bool isStudyFile(std::string_view name, std::string_view bytes) {
    if (lowerCase(name).ends_with(".ncv")) {
        return true;
    }
    // The format is the file's first key, unless an editor has sorted them.
    constexpr std::size_t inspectedBytes = 4096;
    const std::string_view head = bytes.substr(0, inspectedBytes);
    return trim(head).starts_with('{') && contains(head, "\"ncv-study\"");
}

} // namespace ncv::inline study
