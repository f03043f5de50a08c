#include "core/base/diagnostic.h"
#include "core/base/json_stream.h"
#include "core/base/keywords.h"
#include "core/study/cell.h"
#include "core/study/file/plan_file.h"
#include "core/study/file/predictions_file.h"
#include "core/study/file/run_file.h"
#include "core/study/file/shared_json.h"
#include "core/study/file/study_file.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/run_record.h"
#include "core/study/presentation.h"
#include "core/study/study.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline study {
namespace {

constexpr auto oneLine = JsonStream::Layout::OneLine;

void writeCell(JsonStream& json, std::string_view name, const Cell& cell) {
    if (cell.isInvalid()) {
        json.member(name, cell.text());
    } else {
        json.member(name, cell.number());
    }
}

template <typename Enum>
void writeKeyword(JsonStream& json, std::string_view name, std::optional<Enum> value) {
    if (value) {
        json.member(name, keyword(*value));
    } else {
        json.member(name, std::nullopt);
    }
}

void writeSettings(JsonStream& json, const Settings& settings) {
    json.member("title", settings.title);
    json.member("problem", keyword(settings.problem));
    json.member("inner_folds", settings.innerFolds);
    json.member("test_train_ratio", settings.testTrainRatio);
    json.member("level", settings.level);
    json.member("z", settings.z);
    writeKeyword(json, "interval", settings.headline);
    json.member("threshold", settings.threshold);
    json.member("same_splits", settings.sameSplits);
    json.member("horizon", settings.horizon);
}

void writeDescription(JsonStream& json, const Description& description) {
    json.member("data_set", description.dataSet);
    json.member("splitting", description.splitting);
    json.member("grouping_unit", description.groupingUnit);
    json.member("seed", description.seed);
    json.member("search_space", description.searchSpace);
    json.member("notes", description.notes);
    json.member("missing_data", description.missingData);
    json.member("availability", description.availability);
    writeKeyword(json, "preprocessing", description.preprocessing);
    writeKeyword(json, "related_rows", description.relatedRows);
}

void writePresentation(JsonStream& json, const Presentation& presentation) {
    std::optional<std::vector<std::string>> sections;
    if (presentation.sections) {
        sections.emplace(presentation.sections->begin(), presentation.sections->end());
    }
    json.member("decimals", presentation.decimals);
    json.member("sections", sections);
    writeKeyword(json, "paper", presentation.paper);
    json.member("against", presentation.reference);
    json.member("error_bars", keyword(presentation.errorBar));
    json.member("cells", keyword(presentation.cells));
    json.member("ranking", keyword(presentation.ranking));
    json.member("group_by", keyword(presentation.grouping));
    json.member("appendix", presentation.hasAppendix);
    json.objects("charts", presentation.charts, [&](const auto& edited) {
        const auto& [subject, look] = edited;
        json.member("chart", subject.chart);
        json.member("data_set", subject.dataSet);
        json.member("metric", subject.metric);
        json.member("model", subject.model);
        json.member("title", look.title);
        json.member("low", look.low);
        json.member("high", look.high);
        json.member("left", look.left);
        json.member("right", look.right);
        json.member("width", keyword(look.width));
        json.member("greyscale", look.isGreyscale);
    });
}

void writeMetric(JsonStream& json, const Metric& metric) {
    json.member("name", metric.name);
    writeKeyword(json, "direction", metric.chosenDirection);
    json.member("rope", metric.rope);
    if (!metric.readAs.empty()) {
        json.member("read_as", metric.readAs);
    }
    json.key("kind").object([&] {
        json.member("id", metric.kind.id);
        writeKeyword(json, "direction", metric.kind.direction);
        json.member("low", metric.kind.bounds.low);
        json.member("high", metric.kind.bounds.high);
        json.member("named_negative", metric.kind.namedNegative);
    });
}

void writeSeries(JsonStream& json, const Series& series) {
    const auto writeRow = [&](const Scores& row) {
        writeCell(json, "train", row.train);
        writeCell(json, "inner", row.inner);
        writeCell(json, "outer", row.outer);
        json.member("params", row.params.text());
    };
    writeCell(json, "non_nested", series.nonNested);
    json.objects("rows", series.rows, writeRow, oneLine);
}

void writeModel(JsonStream& json, const Model& model) {
    const auto writeFold = [&](const Fold& fold) {
        json.member("repeat", fold.repeat);
        json.member("fold", fold.label);
        writeCell(json, "size", fold.size);
    };
    json.member("name", model.name);
    json.member("data_set", model.dataSet);
    json.member("candidates", model.candidates);
    if (!model.readAs.empty()) {
        json.member("read_as", model.readAs);
    }
    if (model.mark) {
        json.member("mark", *model.mark);
    }
    json.objects("folds", model.folds, writeFold, oneLine);
    json.objects("series", model.series, [&](const Series& series) { writeSeries(json, series); });
    if (model.fitting) {
        json.key("fitting").object([&] { writeFitting(json, *model.fitting); });
    }
}

} // namespace

std::string toStudyFile(const Study& study, const std::filesystem::path& folder) {
    JsonStream json;
    json.object([&] {
        json.member("format", "ncv-study");
        json.member("version", studyFormatVersion);
        json.key("settings").object([&] { writeSettings(json, study.settings); });
        json.key("description").object([&] { writeDescription(json, study.description); });
        json.key("presentation").object([&] { writePresentation(json, study.presentation); });
        json.objects(
            "data_sets", study.dataSets, [&](const DataSet& dataSet) { json.member("name", dataSet.name); }, oneLine);
        json.objects("metrics", study.metrics, [&](const Metric& metric) { writeMetric(json, metric); }, oneLine);
        json.objects("models", study.models, [&](const Model& model) { writeModel(json, model); });
        writePredictions(json, study);
        json.key("reading").object([&] {
            writeReading(json, study.reading);
            writeNotes(json, study.reading.notes);
            writeOrigins(json, study.reading.origins, folder);
        });
        if (study.run) {
            json.key("run").object([&] {
                json.key("plan").object([&] { writePlan(json, study.run->plan, folder); });
                writeRunRecord(json, *study.run);
            });
        }
    });
    return json.take();
}

} // namespace ncv::inline study
