#pragma once

#include "core/study/file/run_members.h"
#include "core/study/metrics/catalogue.h"

// All that was entered. A key that format 1 lacks is optional, so that one reader serves all formats.

namespace ncv::inline study {

void membersOf(auto& file, Is<Settings> auto& settings) {
    file.member("title", settings.title);
    file.member("problem", settings.problem);
    file.member("inner_folds", settings.innerFolds, {2});
    file.member("test_train_ratio", settings.testTrainRatio, {1e-9, 1e9});
    file.member("level", settings.level, {0.01, 1 - 1e-12});
    file.member("z", settings.z, {0.01, 7});
    file.member("interval", settings.headline);
    file.member(mayLack("threshold"), settings.threshold, {0, 1});
    file.member(mayLack("same_splits"), settings.sameSplits);
    file.member(mayLack("horizon"), settings.horizon);
}

void membersOf(auto& file, Is<Description> auto& description) {
    file.member("data_set", description.dataSet);
    file.member("splitting", description.splitting);
    file.member("grouping_unit", description.groupingUnit);
    file.member("seed", description.seed);
    file.member("search_space", description.searchSpace);
    file.member("notes", description.notes);
    file.member(mayLack("missing_data"), description.missingData);
    file.member(mayLack("availability"), description.availability);
    file.member(mayLack("preprocessing"), description.preprocessing);
    file.member(mayLack("related_rows"), description.relatedRows);
}

void membersOf(auto& file, Is<Presentation> auto& presentation) {
    file.member("decimals", presentation.decimals, {0, limits::decimals});
    file.member("sections", presentation.sections);
    file.member("paper", presentation.paper);
    file.member("against", presentation.reference);
    file.member("error_bars", presentation.errorBar);
    file.member(mayLack("cells"), presentation.cells);
    file.member(mayLack("ranking"), presentation.ranking);
    file.member("group_by", presentation.grouping);
    file.member(mayLack("appendix"), presentation.hasAppendix);
    file.objects(mayLack("charts"), presentation.charts, {}, [](auto& own, auto& edited) {
        auto& [subject, look] = edited;
        own.member("chart", subject.chart);
        own.member("data_set", subject.dataSet);
        own.member("metric", subject.metric);
        own.member("model", subject.model);
        own.member("title", look.title);
        own.member("low", look.low);
        own.member("high", look.high);
        own.member(mayLack("left"), look.left);
        own.member(mayLack("right"), look.right);
        own.member("width", look.width);
        own.member("greyscale", look.isGreyscale);
    });
}

void membersOf(auto& file, Is<MetricKind> auto& kind) {
    file.member("id", kind.id);
    if constexpr (reads<decltype(file)>) {
        kind = metricKindWithId(kind.id);
        kind.bounds = {}; // An infinite end is written as null.
    }
    file.member("direction", kind.direction);
    file.member(mayLack("low"), kind.bounds.low);
    file.member(mayLack("high"), kind.bounds.high);
    file.member("named_negative", kind.namedNegative);
}

void membersOf(auto& file, Is<Metric> auto& metric) {
    file.member("name", metric.name);
    if constexpr (reads<decltype(file)>) {
        metric.rename(metric.name);
    }
    file.member("direction", metric.chosenDirection);
    file.member("rope", metric.rope, {0});
    file.member(unlessEmpty("read_as"), metric.readAs);
    file.member(mayLack("kind"), metric.kind);
}

void membersOf(auto& file, Is<DataSet> auto& dataSet) {
    file.member("name", dataSet.name);
}

void membersOf(auto& file, Is<Fold> auto& fold) {
    file.member("repeat", fold.repeat);
    file.member("fold", fold.label);
    file.member("size", fold.size, {1, limits::foldSize, true});
}

void membersOf(auto& file, Is<Scores> auto& row) {
    file.member("train", row.train);
    file.member("inner", row.inner);
    file.member("outer", row.outer);
    file.member("params", row.params);
}

void membersOf(auto& file, Is<Model> auto& model, const Study& study) {
    file.member("name", model.name);
    file.member(mayLack("data_set"), model.dataSet, indexBelow(study.dataSets.size()));
    file.member("candidates", model.candidates);
    file.member(unlessEmpty("read_as"), model.readAs);
    file.member(unlessEmpty("mark"), model.mark);
    file.member("folds", model.folds, itemCount(1, 2 * limits::rows));
    const Allowed forEachMetric = itemCount(study.metrics.size(), study.metrics.size());
    file.objects("series", model.series, forEachMetric, [&](auto& own, auto& series) {
        own.member("non_nested", series.nonNested);
        own.member("rows", series.rows, itemCount(model.folds.size(), model.folds.size()));
    });
    file.member(unlessEmpty("fitting"), model.fitting);
}

/// The parts of a study that its file holds in another form.
struct StoredParts {
    std::vector<PredictionSet> predictions;
    std::vector<ImportOrigin> origins; ///< With paths that start at the file's folder.
    std::optional<Plan> plan;          ///< With such paths too. Formats 1 and 2 have none.
};

void membersOf(auto& file, Is<Study> auto& study, Is<StoredParts> auto& stored) {
    file.member("settings", study.settings);
    file.member("description", study.description);
    file.member(mayLack("presentation"), study.presentation);
    file.member(mayLack("data_sets"), study.dataSets, itemCount(1, limits::dataSets));
    file.member("metrics", study.metrics, itemCount(1, limits::metrics));
    file.objects("models", study.models, itemCount(1, limits::models * study.dataSets.size()),
                 [&](auto& own, auto& model) { membersOf(own, model, study); });
    file.objects(unlessEmpty("predictions"), stored.predictions, itemCount(0, limits::models),
                 [&](auto& own, auto& set) { membersOf(own, set, study.models); });
    file.object(mayLack("reading"), [&](auto& own) {
        membersOf(own, study.reading);
        own.member("notes", study.reading.notes);
        own.member(unlessEmpty("origins"), stored.origins);
    });
    if (file.has("run", study.run)) {
        file.object("run", [&](auto& own) {
            own.member(mayLack("plan"), stored.plan);
            membersOf(own, *study.run);
        });
    }
}

} // namespace ncv::inline study
