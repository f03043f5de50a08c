#include "core/import/assembly/merging.h"

#include "core/base/codes.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/assembly/file_names.h"
#include "core/import/assembly/study_builder.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace ncv::inline import {
namespace {

/// One score that a file gives: its data set, the key of its metric, its fold, and which of the three it is.
using ScoreKey = std::tuple<std::string, std::string, FoldKey, Field>;

/// Adds the key of each score that the model has. False as soon as one is there already.
bool addScoreKeys(std::set<ScoreKey>& keys, LabelIds& ids, const Study& study, const Model& model) {
    const std::string& dataSet = study.dataSets[model.dataSet].name;
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        const std::string key = metricKey(study.metrics[metric].name);
        for (std::size_t row = 0; row < model.folds.size(); ++row) {
            const FoldKey fold{ids.of(model.folds[row].repeat), ids.of(model.folds[row].label)};
            for (const Field field : {Field::Outer, Field::Inner, Field::Train}) {
                if (cellAt(model, metric, row, field).isEmpty()) {
                    continue;
                }
                const bool isNew = keys.emplace(dataSet, key, fold, field).second;
                if (!isNew) {
                    return false;
                }
            }
        }
    }
    return true;
}

/// Whether two of the files give the same score of the same fold of a model with this name.
bool scoresOverlap(const std::vector<NamedStudy>& files, const std::string& modelName) {
    LabelIds ids;
    std::set<ScoreKey> keys;
    for (const NamedStudy& file : files) {
        for (const Model& model : file.study.models) {
            if (model.name == modelName && !addScoreKeys(keys, ids, file.study, model)) {
                return true;
            }
        }
    }
    return false;
}

bool holdsOneFold(const NamedStudy& file) {
    return file.study.models.front().folds.size() == 1;
}

/// A cluster job may write one unlabelled row to each file. Then the files are the folds, and their names label them.
void labelFoldsByFiles(std::vector<NamedStudy>& files) {
    const bool areOfOneDataSet = files.front().study.dataSets == files.back().study.dataSets;
    if (!std::ranges::all_of(files, holdsOneFold) || std::ranges::any_of(files, &NamedStudy::foldsAreNamed) ||
        !areOfOneDataSet) {
        return;
    }

    const std::vector<std::string> names = distinctNamesOf(pathsOf(files));
    const bool someAreNumbered =
        std::ranges::any_of(files, [](const NamedStudy& file) { return !foldInName(file.path).fold.empty(); });
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (someAreNumbered && isSummaryLabel(stemOf(files[index].path))) {
            throw Refusal("summary_among_folds", "This file's name suggests a summary, but the others are folds.",
                          {"Leave it out, or give it a fold's name."}, {files[index].path});
        }
        const FoldMention mention = foldInName(files[index].path);
        for (Model& model : files[index].study.models) {
            Fold& fold = model.folds.front();
            fold.label = mention.fold.empty() ? names[index] : mention.fold;
            fold.repeat = mention.repeat;
        }
    }
}

void moveOuterScores(Study& study, Cell Scores::* target) {
    for (Model& model : study.models) {
        for (Series& series : model.series) {
            for (Scores& row : series.rows) {
                std::swap(row.outer, row.*target);
            }
        }
    }
}

/// inner.csv beside outer.csv: scores that were read as outer ones are inner or training scores if the file's name
/// says so.
void takePartsFromNames(std::vector<NamedStudy>& files) {
    const std::vector<std::string> paths = pathsOf(files);
    for (NamedStudy& file : files) {
        const std::string stem = stemOf(file.path);
        if (namesSelectionPart(stem, paths) && !hasAnyScore(file.study, &Scores::inner) &&
            !hasAnyScore(file.study, &Scores::train)) {
            moveOuterScores(file.study, understand(stem).part == Part::Train ? &Scores::train : &Scores::inner);
        }
    }
}

/// A lone list of "SVM accuracy" has no other to tell its model from its metric, and would be joined to the next file's
/// model as one more metric.
void takeLearnerFromMetricName(Study& study) {
    if (study.models.size() != 1 || study.metrics.size() != 1 || !study.models.front().name.empty()) {
        return;
    }
    const ColumnName name = understand(study.metrics.front().name);
    if (!name.metric.empty() && mentionsLearner(name.extra)) {
        study.models.front().name = name.extra;
        study.metrics.front().rename(name.metric);
    }
}

std::set<std::string> namesOfModels(const std::vector<NamedStudy>& files) {
    std::set<std::string> names;
    std::ranges::for_each(files, [&](const NamedStudy& file) { names.merge(setOf(file.study.models, &Model::name)); });
    return names;
}

/// A file of inner scores or hyperparameters often names neither the model nor the metric. If the other files name
/// just one, it gets that.
void fillInMissingNames(std::vector<NamedStudy>& files) {
    std::set<std::string> models = namesOfModels(files);
    std::map<std::string, std::string> metricsByKey;
    for (const NamedStudy& file : files) {
        for (const Metric& metric : file.study.metrics) {
            metricsByKey.emplace(metricKey(metric.name), metric.name);
        }
    }
    models.erase("");
    metricsByKey.erase(metricKey(""));

    for (NamedStudy& file : files) {
        Model& model = file.study.models.front();
        if (models.size() == 1 && model.name.empty() && !hasAnyScore(file.study, &Scores::outer)) {
            model.name = *models.begin();
        }
        if (metricsByKey.size() == 1 && hasOneUnnamedMetric(file.study)) {
            file.study.metrics.front().rename(metricsByKey.begin()->second);
        }
    }
}

/// The names that several models share, as their overlapping scores show, and the empty name if there are others.
std::set<std::string> ambiguousModelNames(const std::vector<NamedStudy>& files) {
    const std::set<std::string> names = namesOfModels(files);

    std::set<std::string> ambiguous;
    for (const std::string& name : names) {
        const bool isUnnamedAmongNamed = name.empty() && names.size() > 1;
        if (isUnnamedAmongNamed || scoresOverlap(files, name)) {
            ambiguous.insert(name);
        }
    }
    return ambiguous;
}

/// Tells models with an ambiguous name apart by their files: "svm (run1)", or just "run1" for an unnamed one.
void nameModelsAfterFiles(std::vector<NamedStudy>& files) {
    const std::set<std::string> ambiguous = ambiguousModelNames(files);
    const std::vector<std::string> paths = pathsOf(files);
    std::vector<std::string> fileNames = distinctNamesOf(paths); // This also refuses a file that is given twice.
    if (std::ranges::all_of(files, holdsOneFold)) {
        fileNames = modelNamesOf(paths);
    }

    for (std::size_t index = 0; index < files.size(); ++index) {
        for (Model& model : files[index].study.models) {
            if (ambiguous.contains(model.name)) {
                model.name = model.name.empty() ? fileNames[index] : cat(model.name, " (", fileNames[index], ")");
            }
        }
    }
}

void refuseOverlappingScores(const std::vector<NamedStudy>& files) {
    std::set<std::string> checked;
    for (const NamedStudy& file : files) {
        const std::string& name = file.study.models.front().name;
        const bool isUnchecked = checked.insert(name).second;
        if (isUnchecked && scoresOverlap(files, name)) {
            throw Refusal(codes::repeatedFold, cat("A fold is given twice among the files like ", file.path, "."),
                          {"Remove the duplicate, or add a column that names the repeat or the model."});
        }
    }
}

void copyIfGiven(Cell& target, const Cell& source) {
    if (!source.isEmpty()) {
        target = source;
    }
}

void copyIfGiven(Scores& target, const Scores& source) {
    copyIfGiven(target.train, source.train);
    copyIfGiven(target.inner, source.inner);
    copyIfGiven(target.outer, source.outer);
    if (!source.params.empty()) {
        target.params = source.params;
    }
}

/// `metricIndices` has the builder's index for each metric of the study.
void addModel(StudyBuilder& builder, const Study& study, const Model& model,
              const std::vector<std::size_t>& metricIndices) {
    const std::size_t index = builder.model(model.name, study.dataSets[model.dataSet].name);
    builder.modelAt(index).candidates = model.candidates;

    for (std::size_t sourceRow = 0; sourceRow < model.folds.size(); ++sourceRow) {
        const Fold& fold = model.folds[sourceRow];
        const std::size_t row = builder.row(index, fold.repeat, fold.label);
        copyIfGiven(builder.fold(index, row).size, fold.size);

        for (std::size_t metric = 0; metric < metricIndices.size(); ++metric) {
            const Series& source = model.series[metric];
            const SeriesId id{index, metricIndices[metric]};
            copyIfGiven(builder.scores(id, row), source.rows[sourceRow]);
            copyIfGiven(builder.series(id).nonNested, source.nonNested);
        }
    }
}

/// Joins models, metrics and folds of the same name. The settings are the first file's.
Study joinedStudy(const std::vector<NamedStudy>& files) {
    StudyBuilder builder;
    std::map<std::size_t, Metric> metricsByIndex;
    for (const NamedStudy& file : files) {
        std::vector<std::size_t> metricIndices;
        for (const Metric& metric : file.study.metrics) {
            metricIndices.push_back(builder.metric(metric.name));
            metricsByIndex.try_emplace(metricIndices.back(), metric);
        }
        for (const Model& model : file.study.models) {
            addModel(builder, file.study, model, metricIndices);
        }
    }

    Study study = builder.finish();
    study.settings = files.front().study.settings;
    study.presentation = files.front().study.presentation;
    for (auto& [index, metric] : metricsByIndex) {
        study.metrics[index] = std::move(metric);
    }
    return study;
}

void nameUnnamedRepeats(Study& study, const std::string& name) {
    for (Model& model : study.models) {
        for (Fold& fold : model.folds) {
            if (fold.repeat.empty()) {
                fold.repeat = name;
            }
        }
    }
}

void nameUnnamedModels(Study& study, const std::string& name) {
    for (Model& model : study.models) {
        if (model.name.empty()) {
            model.name = name;
        }
    }
}

/// rmse.csv beside mae.csv: the files' names say what their columns do not.
void nameMetricsAfterFiles(std::vector<NamedStudy>& files) {
    const auto isNamedAsMetric = [](const NamedStudy& file) {
        return hasOneUnnamedMetric(file.study) && namesOnlyMetric(stemOf(file.path));
    };
    if (std::ranges::all_of(files, isNamedAsMetric)) {
        for (NamedStudy& file : files) {
            file.study.metrics.front().rename(understand(stemOf(file.path)).metric);
        }
    }
}

/// Files of one fold each may each have a seed of their own, which does not make them repeats.
void dropFalseRepeats(Model& model) {
    if (shapeOf(model.folds).folds > 1 || model.folds.size() == 1) {
        return;
    }
    std::vector<Fold> plain = model.folds;
    for (Fold& fold : plain) {
        fold.repeat.clear();
    }
    if (repeatedRows(plain).empty()) {
        model.folds = std::move(plain);
    }
}

} // namespace

std::vector<std::string> pathsOf(const std::vector<NamedStudy>& files) {
    return transformed(files, &NamedStudy::path);
}

bool hasOneUnnamedMetric(const Study& study) {
    return study.metrics.size() == 1 && study.metrics.front().name.empty();
}

void labelBySheets(std::vector<NamedStudy>& sheets) {
    const std::vector<std::string> names = distinctNamesOf(pathsOf(sheets));
    const auto namesFoldOrPart = [](const std::string& name) { return foldMentionedIn(name) || partNamed(name); };
    const bool areMetrics = std::ranges::all_of(names, namesOnlyMetric);
    const bool areRepeats = std::ranges::all_of(names, namesRepeat);
    const bool areModels = !areMetrics && !areRepeats && !std::ranges::all_of(names, namesFoldOrPart);

    for (std::size_t index = 0; index < sheets.size(); ++index) {
        Study& study = sheets[index].study;
        if (areMetrics && hasOneUnnamedMetric(study)) {
            study.metrics.front().rename(names[index]);
        }
        if (areRepeats) {
            nameUnnamedRepeats(study, names[index]);
        }
        if (areModels) {
            nameUnnamedModels(study, names[index]);
        }
    }
}

Study merged(std::vector<NamedStudy> files) {
    if (files.size() == 1) {
        return std::move(files.front().study);
    }

    labelFoldsByFiles(files);
    const auto hasOtherMetrics = [&](const NamedStudy& file) {
        return file.study.metrics != files.front().study.metrics;
    };
    if (std::ranges::any_of(files, hasOtherMetrics)) {
        for (NamedStudy& file : files) {
            takeLearnerFromMetricName(file.study);
        }
    }
    nameMetricsAfterFiles(files);
    takePartsFromNames(files);
    fillInMissingNames(files);
    nameModelsAfterFiles(files);
    refuseOverlappingScores(files);
    Study study = joinedStudy(files);
    std::ranges::for_each(study.models, dropFalseRepeats);
    return study;
}

} // namespace ncv::inline import
