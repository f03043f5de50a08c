#pragma once

#include "core/base/text.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// What the words of a column's name say. The column's cells are not consulted here.
namespace ncv::inline import {

/// Stands between the levels of a column's name, as in caret's "CART~Accuracy".
constexpr char levelSeparator = '~';

/// What a column holds, going by its name. The order matters: callers test for ranges of topics.
enum class Topic {
    Unknown,
    Index, ///< Unnamed, or a row number
    Fold,
    Counter, ///< "run", "iteration", "id": a fold, or a repeat beside a fold
    Site,    ///< What a fold may be named after
    Repeat,
    Model,
    DataSet, ///< Rows that differ in it cannot share folds
    MetricName,
    Size,
    Params,    ///< All hyperparameters in one cell
    Parameter, ///< One hyperparameter
    Score,
    Spread,     ///< An SD, an SE or an interval
    SearchOnly, ///< Only found among the candidates of a search
    InnerOnly,  ///< Only found in mlr3's inner tuning results
    Other       ///< Times, counts and the like
};

/// Whether a column of this topic tells one row of scores from another.
constexpr bool labelsRows(Topic topic) {
    return topic >= Topic::Fold && topic <= Topic::MetricName;
}

/// The rows on which a score was measured, as its name has it. Of the first four, a later one is more surely
/// the outer fold, and code compares them by this order.
enum class Part { Validation, Unstated, Test, Outer, CrossValidation, Inner, Train };

/// What understand() makes of a column's name.
struct ColumnName {
    Topic topic = Topic::Unknown;
    Part part = Part::Unstated;
    std::string metric;         ///< Of a score; empty if it names none.
    std::string extra;          ///< The words left over: a model's name, a custom metric, or a parameter's name.
    std::string metricAndExtra; ///< Both in the name's order: the metric, if `extra` turns out not to be a model.
    bool extraIsModel = false;  ///< Its position shows that `extra` is a model: "svm_test", "CART~Accuracy".
    bool isMean = false;
};

ColumnName understand(std::string_view name);

/// The words of a name that are no role, metric, qualifier or parameter, in lower case.
std::vector<std::string> unknownWordsOf(std::string_view name);
/// "recall_inner_cv" and "fit_time", but not "Time forest". A word inside any other name is only a hint.
inline bool isWholeName(std::string_view name) {
    return unknownWordsOf(name).empty();
}

/// Caches understand(), for logs and records, which repeat their names on every line.
class NameCache {
public:
    const ColumnName& operator()(const std::string& name);

private:
    std::unordered_map<std::string, ColumnName> meanings_;
};

/// Some words of `name` in their own spelling, with what stood between neighbours.
std::string spelled(std::string_view name, std::span<const Word> words);
/// "train", "test" or the like, as the whole text of a cell.
std::optional<Part> partNamed(std::string_view text);
std::string_view wordFor(Part part);
/// "Mean", "Std. dev.", "Mean ± SD", "25%".
bool isSummaryLabel(std::string_view text);
/// Whether any word of the text is one of summaries, or "CV".
bool mentionsSummary(std::string_view text);
/// "n_features", "num_events", "Count", but not the usual hyperparameters such as "n_estimators".
bool namesCount(std::string_view name);
/// "(%)", "<dbl>", "f64", "seconds".
bool isUnitOrType(std::string_view text);
/// "alpha", "max_depth".
bool isUsualHyperparameter(std::string_view name);
/// "svm", "ResNet50", "tuned forest".
bool mentionsLearner(std::string_view name);
/// "AUC" or "test accuracy", but not "svm_auc".
bool namesOnlyMetric(std::string_view name);
/// "fit_time", "Elapsed (s)".
bool namesDuration(std::string_view name);

} // namespace ncv::inline import
