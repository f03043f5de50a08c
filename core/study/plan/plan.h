#pragma once

#include "core/base/numbers.h"
#include "core/base/ranges.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/run_metric.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// All that a run needs, as one value. plan_options.h describes each part once, for the command line and the study file.

namespace ncv::inline study {

/// What the user has settled about reading a data table. Everything else is detected.
struct TableReading {
    std::optional<std::string> sheet;
    std::optional<DecimalMark> mark;
    std::optional<std::string> encoding;
    std::optional<bool> hasHeader;
    bool isTransposed = false;    ///< The cases are in columns.
    bool dropsStrayCells = false; ///< Stray cells are those beside the table.
    bool ignoresWeights = false;  ///< The weights that an ARFF file gives its rows.

    bool operator==(const TableReading&) const = default;
};

struct PlannedTable {
    std::string path;        ///< Absolute, unless it is no file. A study file has it relative to itself.
    std::string fingerprint; ///< Of its bytes at the last run. Empty before that.

    /// Without its folder.
    std::string name() const;

    bool operator==(const PlannedTable&) const = default;
};

/// The path of a table that was piped in, and the start of that of an example. Neither is a file.
constexpr std::string_view pipedTable = "standard input";
constexpr std::string_view exampleFolder = ":/examples/";

enum class ColumnType { Number, Category, Date };
/// What stands in for a value such as "<5".
enum class DetectionLimit { Half, Limit, Missing };

constexpr auto keywordsOf(ColumnType /*any*/) {
    return std::to_array<std::string_view>({"number", "category", "date"});
}

constexpr auto keywordsOf(DetectionLimit /*any*/) {
    return std::to_array<std::string_view>({"half", "limit", "missing"});
}

/// What the cells of some columns mean, where the user knows better than their look.
struct ColumnMeanings {
    std::map<std::string, ColumnType> types;
    std::map<std::string, std::set<std::string>> missingCodes;
    std::optional<DetectionLimit> detectionLimit;
    /// For each column, lists of categories such as "Ex|ex-smoker". Those of one list become its first.
    std::map<std::string, std::set<std::string>> merges;
    /// What other tables call a column.
    std::map<std::string, std::set<std::string>> otherNames;

    bool operator==(const ColumnMeanings&) const = default;
};

/// The columns that are not simply predictors. A column is given by its name, or as "#3".
struct ColumnRoles {
    std::string target; ///< With an event, the time to it.
    std::string event;
    std::string group;
    std::string time;
    std::string id;
    std::vector<std::string> ignored;
    std::vector<std::string> kept;      ///< Columns that predict, whatever speaks against it.
    std::vector<std::string> subgroups; ///< Columns that part the rows, and keep their other roles.
    bool dropIncompleteRows = false;
    std::optional<std::string> positiveClass; ///< If absent: the usual one.
    bool splitsCopies = false;                ///< Equal rows are different cases, however many there are.
    bool splitsGroups = false;                ///< Rows that share an identifier may fall into different folds.

    std::vector<std::string> reversed; ///< Existing scores whose higher values mean a lower risk.

    bool reverses(const std::string& column) const { return contains(reversed, column); }

    bool operator==(const ColumnRoles&) const = default;
};

/// The learner of a model that is one column, used as it is.
constexpr std::string_view existingScore = "score";

struct PlannedModel {
    std::string name;
    std::string learner;
    std::vector<std::string> predictors;      ///< Names, in which * stands for any text. If empty: all that predict.
    std::map<std::string, std::string> grids; ///< By parameter, those that the user gave.

    bool isScore() const { return learner == existingScore; }

    bool operator==(const PlannedModel&) const = default;
};

/// How a threshold is chosen from a fold's inner predictions.
struct ThresholdRule {
    enum class Aim { Youden, Sensitivity, Specificity };

    Aim aim = Aim::Youden;
    double least = 0; ///< The sensitivity or specificity to reach.

    /// "youden", "sensitivity=0.9".
    std::string text() const;
    static std::optional<ThresholdRule> from(std::string_view text);

    bool operator==(const ThresholdRule&) const = default;
};

struct Plan {
    PlannedTable table;
    TableReading reading;
    ColumnMeanings meanings;
    ColumnRoles roles;

    std::optional<ProblemType> task;  ///< If absent: what the models, the metrics or the target imply.
    std::vector<PlannedModel> models; ///< Unless one is fitted, the outcome's usual learner comes first.
    std::optional<RunMetric> metric;  ///< If absent: R², the C-index, ROC AUC, or for more classes accuracy.
    std::vector<RunMetric> furtherMetrics;
    std::optional<RunMetric> tunedMetric; ///< What the searches optimise. If absent: see recipeFor().
    std::optional<std::string> grid;      ///< For each model's alpha or C, unless it has its own.
    std::optional<std::string> selection; ///< A grid of the numbers of predictors to keep.
    bool balancesClasses = false;
    bool stratifiesGroups = false;
    std::size_t permutations = 0;

    std::size_t outerFolds = 5;
    std::size_t innerFolds = 3;
    std::optional<std::size_t> repeats; ///< If absent: by the size of the table.
    std::uint32_t seed = 0;
    std::optional<std::uint32_t> innerSeed; ///< If absent: the seed.
    bool showsGroups = false; ///< The groups' names label the folds and the predictions. They may be those of people.

    bool measuresImportance = false;
    std::optional<ThresholdRule> threshold;
    std::vector<PlannedTable> validations;

    /// Null if the plan has no model of that name.
    const PlannedModel* modelNamed(std::string_view name) const;

    bool operator==(const Plan&) const = default;
};

/// "Boosted trees" for "xgboost". Empty for a name that is no learner's.
std::string_view learnerTitle(std::string_view learner);

/// A model that has its learner's name has that learner's title.
std::string titleOf(const PlannedModel& model);

/// The learner of a plan that names none.
std::string usualLearner(ProblemType problem);
bool isUsualLearner(std::string_view learner);

/// The names of all learners that can be fitted.
std::vector<std::string> learnerNames();

} // namespace ncv::inline study
