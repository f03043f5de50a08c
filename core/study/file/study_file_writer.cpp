#include "core/base/json_stream.h"
#include "core/study/file/shared_json.h"
#include "core/study/file/study_file.h"
#include "core/study/keywords.h"

namespace ncv {
namespace {

constexpr auto oneLine = JsonStream::Layout::OneLine;

void writeCell(JsonStream& json, std::string_view name, const Cell& cell) {
    cell.isInvalid() ? json.member(name, cell.text()) : json.member(name, cell.number());
}

template <typename Enum>
void writeChoice(JsonStream& json, std::string_view name, std::optional<Enum> choice) {
    json.member(name, choice ? std::optional(keyword(*choice)) : std::nullopt);
}

void writeSettings(JsonStream& json, const Settings& settings) {
    json.member("title", settings.title);
    json.member("problem", keyword(settings.problem));
    json.member("inner_folds", settings.innerFolds);
    json.member("test_train_ratio", settings.testTrainRatio);
    json.member("level", settings.level);
    json.member("z", settings.z);
    writeChoice(json, "interval", settings.headline);
}

void writeDescription(JsonStream& json, const Description& description) {
    json.member("data_set", description.dataSet);
    json.member("splitting", description.splitting);
    json.member("grouping_unit", description.groupingUnit);
    json.member("seed", description.seed);
    json.member("search_space", description.searchSpace);
    json.member("notes", description.notes);
}

void writeFitting(JsonStream& json, const Fitting& fitting) {
    json.member("learner", fitting.learner);
    json.member("parameter", fitting.parameter);
    json.member("edited", fitting.edited);
    json.key("inner_scores").array([&] {
        for (const std::vector<double>& curve : fitting.innerScores) {
            json.value(curve);
        }
    });
    json.member("params", fitting.finalModel.params);
    json.member("intercept", fitting.finalModel.intercept);
    json.objects(
        "coefficients", fitting.finalModel.coefficients,
        [&](const Coefficient& coefficient) {
            json.member("column", coefficient.column);
            json.member("value", coefficient.value);
        },
        oneLine);
}

void writeModel(JsonStream& json, const Model& model) {
    json.member("name", model.name);
    json.member("candidates", model.candidates);
    json.objects(
        "folds", model.folds,
        [&](const Fold& fold) {
            json.member("repeat", fold.repeat);
            json.member("fold", fold.label);
            writeCell(json, "size", fold.size);
        },
        oneLine);
    json.objects("series", model.series, [&](const Series& series) {
        writeCell(json, "non_nested", series.nonNested);
        json.objects(
            "rows", series.rows,
            [&](const Scores& row) {
                writeCell(json, "train", row.train);
                writeCell(json, "inner", row.inner);
                writeCell(json, "outer", row.outer);
                json.member("params", row.params);
            },
            oneLine);
    });
    if (model.fitting) {
        json.key("fitting").object([&] { writeFitting(json, *model.fitting); });
    }
}

} // namespace

std::string toStudyFile(const Study& study) {
    JsonStream json;
    json.object([&] {
        json.member("format", "ncv-study");
        json.member("version", studyFormatVersion);
        json.key("settings").object([&] { writeSettings(json, study.settings); });
        json.key("description").object([&] { writeDescription(json, study.description); });
        json.objects(
            "metrics", study.metrics,
            [&](const Metric& metric) {
                json.member("name", metric.name);
                writeChoice(json, "direction", metric.direction);
                json.member("rope", metric.rope);
            },
            oneLine);
        json.objects("models", study.models, [&](const Model& model) { writeModel(json, model); });
        if (study.run) {
            json.key("run").object([&] {
                writeRunRecord(json, *study.run);
                writeNotes(json, study.run->notes);
            });
        }
    });
    return json.take();
}

} // namespace ncv
