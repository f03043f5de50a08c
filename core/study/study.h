#pragma once

#include "core/base/place.h"
#include "core/study/cell.h"
#include "core/study/metrics/metric.h"
#include "core/study/param_set.h"
#include "core/study/plan/run_record.h"
#include "core/study/predictions/predictions.h"
#include "core/study/presentation.h"
#include "core/study/reading.h"

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline study {

enum class IntervalKind { Normal, StudentT, Corrected, Recommended };

constexpr auto keywordsOf(IntervalKind /*any*/) {
    return std::to_array<std::string_view>({"z", "t", "corrected", "recommended"});
}

/// One outer fold. The labels are text, because a fold may be named after a site or a season.
struct Fold {
    std::string repeat; ///< Empty when the design has no repeats.
    std::string label;
    Cell size;

    bool operator==(const Fold&) const = default;
};

/// What one metric measured in one fold. Tuning for another metric may choose other hyperparameters.
struct Scores {
    Cell train;
    Cell inner;
    Cell outer;
    ParamSet params;
    /// The training, the inner or else the outer score.
    static constexpr Cell Scores::* of(Field field) {
        return field == Field::Train ? &Scores::train : field == Field::Inner ? &Scores::inner : &Scores::outer;
    }

    bool operator==(const Scores&) const = default;
};

/// The scores of one model on one metric.
struct Series {
    std::vector<Scores> rows; ///< One for each of the model's folds.
    Cell nonNested;

    bool operator==(const Series&) const = default;
};

/// Folds of different data sets are never paired. Most studies have one data set, without a name.
struct DataSet {
    std::string name;
    bool operator==(const DataSet&) const = default;
};

/// One model on one data set. Models of the same name on other data sets are the same method, with folds of their own.
struct Model {
    std::string name;
    std::optional<int> candidates; ///< Settings tried by each search; 0 for a model that tunes nothing.
    std::vector<Fold> folds;
    std::vector<Series> series; ///< One for each of the study's metrics.
    std::optional<Fitting> fitting;
    std::size_t dataSet = 0;         ///< Index in the study.
    std::optional<std::size_t> mark; ///< Which colour and marker it keeps. Absent, they follow from its place.
    Shared<Predictions> predictions; ///< Empty if there are only fold scores.
    bool predictionsAreOfRun = false;
    std::vector<Shared<Predictions>> validations; ///< The predictions of a run's final model on other tables.
    std::string readAs; ///< Its name in the files that it was read from, if the user has changed that.

    bool operator==(const Model&) const = default;
};

/// The numbers of outer folds and repeats are not here: they follow from the folds, so they cannot disagree.
struct Settings {
    std::string title;
    ProblemType problem = ProblemType::Classification;
    std::optional<int> innerFolds;
    std::optional<double> testTrainRatio; ///< For random splits; K-fold implies 1 / (K - 1).
    double level = 0.95;
    std::optional<double> z;              ///< When given, it sets the level.
    std::optional<IntervalKind> headline; ///< The user's choice; otherwise the recommended one.
    std::optional<double> threshold;      ///< For probabilities of two classes. Absent for the usual one.
    std::optional<bool> sameSplits;       ///< Whether repeats are seeds on the same folds. Absent, the scores tell.

    std::optional<double>
        horizon; ///< For times to an event, if the user chose one. The predicted rows have the one in use.

    double thresholdInUse() const { return threshold.value_or(usualThreshold); }

    bool operator==(const Settings&) const = default;
};

/// Where scaling, imputation and feature selection were fitted.
enum class Preprocessing { InsideFolds, BeforeSplitting, None };

/// What became of rows that share a patient, a site or another unit.
enum class RelatedRows { None, KeptTogether, Split };

constexpr auto keywordsOf(Preprocessing /*any*/) {
    return std::to_array<std::string_view>({"inside", "before", "none"});
}

constexpr auto keywordsOf(RelatedRows /*any*/) {
    return std::to_array<std::string_view>({"none", "together", "split"});
}

/// What the user tells of the study, for the methods text. Each may be empty.
struct Description {
    std::string dataSet;
    std::string splitting;
    std::string groupingUnit;
    std::string seed;
    std::string searchSpace;
    std::string notes;
    std::string missingData;
    std::string availability; ///< Of the code and the data.
    std::optional<Preprocessing> preprocessing;
    std::optional<RelatedRows> relatedRows;

    bool operator==(const Description&) const = default;
};

/// Everything that the user entered, as a plain value.
struct Study {
    Settings settings;
    std::vector<Metric> metrics;
    std::vector<Model> models;
    Description description;
    std::optional<RunRecord> run;
    std::vector<DataSet> dataSets = std::vector<DataSet>(1);
    Reading reading;
    Presentation presentation;

    bool operator==(const Study&) const = default;
};

/// One model on one metric, by their indices in a study.
struct SeriesId {
    std::size_t model = 0;
    std::size_t metric = 0;

    auto operator<=>(const SeriesId&) const = default;
};

/// One unnamed model and metric with five empty folds.
Study blankStudy();
/// Whether anything was entered beside the fold's labels.
bool rowHasData(const Model& model, std::size_t row);
bool hasData(const Model& model);
bool hasData(const Study& study);
bool hasScores(const Series& series);

/// Whether any fold of the study has this score, such as `&Scores::outer`.
bool hasAnyScore(const Study& study, Cell Scores::* score);

/// Whether the study has inner folds, candidates, inner scores or chosen hyperparameters.
bool recordsInnerSearch(const Study& study);
/// "svm (iris)", as a name stands in reports. Without a name for the data set, just "svm".
std::string withDataSet(std::string_view name, const DataSet& dataSet);
/// The model's name with its data set, or "Model 2" if neither has one.
std::string modelName(const Study& study, std::size_t model);
/// The model's name as readers see it. A run's model that still has its learner's name has that learner's title, such
/// as "Boosted trees".
std::string modelTitle(const Study& study, std::size_t model);
/// The models that `name` means: "svm" is that model on every data set, and "svm (iris)" on one.
std::vector<std::size_t> modelsNamed(const Study& study, std::string_view name);

/// Which colour and marker the model has, counted from 0. A model on several data sets has the same on all.
std::size_t markNumberOf(const Study& study, std::size_t model);
/// The cell of a numeric field: size, train, inner or outer.
const Cell& cellAt(const Model& model, std::size_t metric, std::size_t row, Field field);
std::string textAt(const Model& model, std::size_t metric, std::size_t row, Field field);
/// "outer score", for use in a sentence.
std::string_view fieldName(Field field);

} // namespace ncv::inline study
