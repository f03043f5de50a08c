#include "core/import/assembly/merging.h"

#include "core/base/codes.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/assembly/file_names.h"
#include "core/import/assembly/study_builder.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/cell.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>

namespace ncv {
namespace {

template <typename Visit>
void forEachScore(const Study& study, Visit visit) {
    for (const Model& model : study.models) {
        for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
            for (std::size_t row = 0; row < model.folds.size(); ++row) {
                visit(model, metric, model.folds[row], model.series[metric].rows[row]);
            }
        }
    }
}

/// Whether two of the files give the same score of the same fold of a model with this name.
bool collide(const std::vector<NamedStudy>& files, const std::string& name) {
    LabelIds ids;
    std::set<std::tuple<std::string, std::string, FoldKey, Field>> given; // The texts are the data set and the metric.
    bool found = false;
    for (const NamedStudy& file : files) {
        std::vector<std::string> keys;
        std::ranges::transform(file.study.metrics, std::back_inserter(keys),
                               [](const Metric& metric) { return metricKey(metric.name); });
        forEachScore(file.study, [&](const Model& model, std::size_t metric, const Fold& fold, const Scores& scores) {
            for (const auto& [cell, field] : {std::pair{&scores.outer, Field::Outer},
                                              {&scores.inner, Field::Inner},
                                              {&scores.train, Field::Train}}) {
                if (!found && model.name == name && !cell->isEmpty()) {
                    found = !given
                                 .emplace(file.study.dataSets[model.dataSet].name, keys[metric],
                                          FoldKey{ids.of(fold.repeat), ids.of(fold.label)}, field)
                                 .second;
                }
            }
        });
    }
    return found;
}

std::vector<std::string> pathsOf(const std::vector<NamedStudy>& files) {
    std::vector<std::string> paths;
    std::ranges::transform(files, std::back_inserter(paths), &NamedStudy::path);
    return paths;
}

bool holdOneFoldEach(const std::vector<NamedStudy>& files) {
    return std::ranges::all_of(files,
                               [](const NamedStudy& file) { return file.study.models.front().folds.size() == 1; });
}

/// A file of inner scores or hyperparameters often names neither the model nor the metric of the others.
void adoptOnlyNames(std::vector<NamedStudy>& files) {
    std::set<std::string> models;
    std::map<std::string, std::string> metrics;
    for (const NamedStudy& file : files) {
        for (const Model& model : file.study.models) {
            models.insert(model.name);
        }
        for (const Metric& metric : file.study.metrics) {
            metrics.emplace(metricKey(metric.name), metric.name);
        }
    }
    models.erase("");
    metrics.erase(metricKey(""));
    for (NamedStudy& file : files) {
        bool hasOuter = false;
        forEachScore(file.study, [&](auto&, std::size_t, auto&, const Scores& scores) {
            hasOuter = hasOuter || !scores.outer.isEmpty();
        });
        if (Model& model = file.study.models.front(); !hasOuter && models.size() == 1 && model.name.empty()) {
            model.name = *models.begin();
        }
        if (file.study.metrics.size() == 1 && metrics.size() == 1 && file.study.metrics.front().name.empty()) {
            file.study.metrics.front().rename(metrics.begin()->second);
        }
    }
}

void nameModels(std::vector<NamedStudy>& files) {
    std::map<std::string, bool> collides;
    for (const NamedStudy& file : files) {
        for (const Model& model : file.study.models) {
            collides.try_emplace(model.name, false);
        }
    }
    for (auto& [name, value] : collides) {
        value = collide(files, name);
    }
    const bool oneFoldEach = holdOneFoldEach(files);
    const std::vector<std::string> names = namesAfter(pathsOf(files));
    const std::vector<std::string> groups = oneFoldEach ? groupsOf(pathsOf(files)) : names;
    for (std::size_t index = 0; index < files.size(); ++index) {
        for (Model& model : files[index].study.models) {

            if (collides[model.name] || (model.name.empty() && collides.size() > 1)) {
                const std::string& file = groups[index];
                model.name = model.name.empty() ? file : cat(model.name, " (", file, ")");
            }
        }
    }
}

void refuseCollisions(const std::vector<NamedStudy>& files) {
    std::set<std::string> checked;
    for (const NamedStudy& file : files) {
        const Model& model = file.study.models.front();
        if (checked.insert(model.name).second && collide(files, model.name)) {
            throw Refusal(codes::repeatedFold, cat("A fold is given twice among the files like ", file.path, "."),
                          {"Remove the duplicate, or add a column that names the repeat or the model."});
        }
    }
}

/// inner.csv beside outer.csv: the file's name says what its columns do not.
void takePartsFromNames(std::vector<NamedStudy>& files) {
    for (NamedStudy& file : files) {
        const ColumnName name = understand(std::filesystem::path(file.path).stem().string());
        bool onlyOuter = true;
        forEachScore(file.study, [&](auto&, std::size_t, auto&, const Scores& scores) {
            onlyOuter = onlyOuter && scores.inner.isEmpty() && scores.train.isEmpty();
        });
        const std::vector<Word> words = wordsOf(std::filesystem::path(file.path).stem().string());
        const bool saysSo =
            std::ranges::any_of(words, [](const Word& word) { return isOneOf(word.text, "inner|train|training"); });
        for (Model& model : onlyOuter&& saysSo ? std::span(file.study.models) : std::span<Model>()) {
            for (Series& series : model.series) {
                std::ranges::for_each(series.rows, [&](Scores& row) {
                    std::swap(row.outer, name.part == Part::Train ? row.train : row.inner);
                });
            }
        }
    }
}

void fill(Cell& cell, const Cell& other) {
    cell = other.isEmpty() ? cell : other;
}

/// Returns the index that each of the study's metrics got.
std::vector<std::size_t> addScores(StudyBuilder& builder, const Study& study) {
    std::vector<std::size_t> metrics;
    std::ranges::transform(study.metrics, std::back_inserter(metrics),
                           [&](const Metric& metric) { return builder.metric(metric.name); });
    for (const Model& model : study.models) {
        const std::size_t index = builder.model(model.name, study.dataSets[model.dataSet].name);
        builder.modelAt(index).candidates = model.candidates;
        for (std::size_t from = 0; from < model.folds.size(); ++from) {
            const std::size_t row = builder.row(index, model.folds[from].repeat, model.folds[from].label);
            fill(builder.fold(index, row).size, model.folds[from].size);
            for (std::size_t metric = 0; metric < metrics.size(); ++metric) {
                const Scores& given = model.series[metric].rows[from];
                Scores& scores = builder.scores({index, metrics[metric]}, row);
                fill(scores.train, given.train);
                fill(scores.inner, given.inner);
                fill(scores.outer, given.outer);
                scores.params = given.params.empty() ? scores.params : given.params;
                fill(builder.series({index, metrics[metric]}).nonNested, model.series[metric].nonNested);
            }
        }
    }
    return metrics;
}

} // namespace

void labelBySheets(std::vector<NamedStudy>& sheets) {
    const std::vector<std::string> names = namesAfter(pathsOf(sheets));
    const auto namesMetric = [](const std::string& name) {
        return !understand(name).metric.empty() && understand(name).extra.empty();
    };
    const auto namesFoldOrPart = [](const std::string& name) { return foldMentionedIn(name) || partNamed(name); };
    const bool areMetrics = std::ranges::all_of(names, namesMetric);
    const bool areRepeats = std::ranges::all_of(names, namesRepeat);
    const bool areModels = !areMetrics && !areRepeats && !std::ranges::all_of(names, namesFoldOrPart);
    for (std::size_t index = 0; index < sheets.size(); ++index) {
        Study& study = sheets[index].study;
        if (areMetrics && study.metrics.size() == 1 && study.metrics.front().name.empty()) {
            study.metrics.front().rename(names[index]);
        }
        for (Model& model : study.models) {
            model.name = areModels && model.name.empty() ? names[index] : model.name;
            std::ranges::for_each(model.folds, [&](Fold& fold) {
                fold.repeat = areRepeats && fold.repeat.empty() ? names[index] : fold.repeat;
            });
        }
    }
}

Study merged(std::vector<NamedStudy> files) {
    if (files.size() == 1) {
        return std::move(files.front().study);
    }
    // A cluster job that writes one unlabelled row to each file: the files are the folds.
    if (std::ranges::all_of(files, [](const NamedStudy& file) {
            return !file.foldsAreNamed && file.study.models.front().folds.size() == 1;
        })) {
        const std::vector<std::string> names = namesAfter(pathsOf(files));
        for (std::size_t index = 0; index < files.size(); ++index) {
            const FoldMention mention = foldInName(files[index].path);
            std::ranges::for_each(files[index].study.models, [&](Model& model) {
                model.folds.front().label = mention.fold.empty() ? names[index] : mention.fold;
                model.folds.front().repeat = mention.repeat;
            });
        }
    }
    takePartsFromNames(files);
    adoptOnlyNames(files);
    nameModels(files);
    refuseCollisions(files);
    StudyBuilder builder;
    std::map<std::size_t, Metric> metrics;
    for (const NamedStudy& file : files) {
        const std::vector<std::size_t> indices = addScores(builder, file.study);
        for (std::size_t metric = 0; metric < indices.size(); ++metric) {
            metrics.try_emplace(indices[metric], file.study.metrics[metric]);
        }
    }
    Study study = builder.finish();
    study.settings = files.front().study.settings;
    study.presentation = files.front().study.presentation;
    for (auto& [index, metric] : metrics) {
        study.metrics[index] = std::move(metric);
    }
    return study;
}

} // namespace ncv
