#pragma once

#include "core/base/diagnostic.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline study {

// Held-out rows, in columns. They never change once made, so that studies and undo steps share them.

enum class Task { Binary, Multiclass, Regression, Survival };

/// What a model gave for each row.
enum class OutputKind {
    Probabilities, ///< Of the positive class, of each class, or of the event by the horizon.
    DecisionValues,
    Labels,
    Values,
    Ranks,     ///< Scores on a scale of their own, which only put the rows in order.
    LogHazards ///< Each times its fold's baseline hazard.
};

/// Why the rows were new to the model: each was in a held-out fold, or all are new rows for one fixed model.
enum class HeldOut { Folds, External };

constexpr auto keywordsOf(HeldOut /*any*/) {
    return std::to_array<std::string_view>({"folds", "external"});
}

constexpr auto keywordsOf(Task /*any*/) {
    return std::to_array<std::string_view>({"binary", "multiclass", "regression", "survival"});
}

constexpr auto keywordsOf(OutputKind /*any*/) {
    return std::to_array<std::string_view>(
        {"probabilities", "decision_values", "labels", "values", "ranks", "log_hazards"});
}

using RowIndex = std::uint32_t;
using RowList = std::vector<RowIndex>;

struct FoldLabel {
    std::string repeat; ///< Empty without repeats.
    std::string fold;   ///< Empty if the rows have no folds.

    bool operator==(const FoldLabel&) const = default;
};

/// A column by which rows fall into subgroups.
struct RowAttribute {
    std::string name;
    std::vector<std::string> levels;
    std::vector<std::uint32_t> ofRow;

    bool operator==(const RowAttribute&) const = default;
};

/// A step function of time, 0 before its first step.
struct CumulativeHazard {
    std::vector<double> times;
    std::vector<double> values;

    double at(double time) const;

    bool operator==(const CumulativeHazard&) const = default;
};

/// The rows on which models were scored, repeat after repeat.
struct PredictedRows {
    Task task = Task::Binary;
    std::vector<std::string> classes;    ///< Of two, the positive one is last. More are in sorted order.
    std::vector<FoldLabel> folds;        ///< Repeat after repeat. Without folds, one for each repeat.
    std::vector<std::string> groupNames; ///< Empty where the groups are only numbered.

    // One element for each row. `ids` and `group` are empty if the source has none.
    std::vector<double> truth; ///< The value, the index of the class, or the time to the event or to censoring.
    std::vector<std::uint32_t> fold;
    std::vector<std::string> ids;
    std::vector<std::uint32_t> group;

    HeldOut heldOut = HeldOut::Folds;
    std::string name; ///< The name of the table, for a run's validation.
    std::vector<RowAttribute> attributes;

    std::vector<std::uint8_t> events; ///< For times: 1 for each row whose event was seen.
    double horizon = 0;               ///< For times: when the risks are judged.

    std::size_t size() const { return truth.size(); }
    std::size_t classAt(RowIndex row) const { return static_cast<std::size_t>(truth[row]); }
    bool areClasses() const { return task == Task::Binary || task == Task::Multiclass; }
    /// Whether the row is of the positive class, or had the event.
    bool hasEvent(RowIndex row) const { return task == Task::Survival ? events[row] != 0 : truth[row] == 1; }
    bool areExternal() const { return heldOut == HeldOut::External; }
    bool hasFolds() const { return !folds.front().fold.empty(); }

    /// Whether there are folds, and none has rows of two classes, as in leave-one-out. Each fit then lacks rows of just
    /// the class that it is tested on, so the scores of different folds rank the classes the wrong way round.
    bool hasOneClassPerFold() const;

    std::vector<RowList> byFold() const;
    std::vector<RowList> byRepeat() const;

    bool operator==(const PredictedRows&) const = default;
};

/// Compares by content, but at once if both are one object.
template <typename T>
class Shared {
public:
    Shared() = default;
    explicit Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

    explicit operator bool() const { return value_ != nullptr; }
    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }
    const T* get() const { return value_.get(); }

    bool operator==(const Shared& other) const {
        return value_ == other.value_ || (value_ && other.value_ && *value_ == *other.value_);
    }

private:
    std::shared_ptr<const T> value_;
};

/// One model's predictions.
struct Predictions {
    Shared<PredictedRows> rows;
    OutputKind output = OutputKind::Probabilities;

    /// For each row its value, or the positive class's probability or decision value. With several classes, a
    /// probability for each class in turn. Empty for labels alone.
    std::vector<double> values;

    /// The class that was predicted. Empty where it follows from the values.
    std::vector<std::uint32_t> labels;
    std::vector<CumulativeHazard> baselines; ///< For log hazards: the baseline hazard of each fold.

    Task task() const { return rows->task; }
    bool hasScores() const { return !values.empty(); }

    /// How strongly the model speaks for that class. With two classes, `which` must be the positive one.
    double scoreOf(RowIndex row, std::size_t which) const {
        return task() != Task::Multiclass ? values[row] : values[row * rows->classes.size() + which];
    }

    /// Whether the model says which class a row is of.
    bool callsClasses() const { return rows->areClasses() && (output != OutputKind::Ranks || !labels.empty()); }
    bool givesRisks() const { return output == OutputKind::Probabilities || output == OutputKind::LogHazards; }
    /// The probability of the positive class, or of the event by the horizon. It must give risks.
    double riskOf(RowIndex row) const;
    /// Above the cut, a row is called positive. Decision values are always cut at 0.
    double cutFor(double threshold) const { return output == OutputKind::Probabilities ? threshold : 0; }

    std::size_t predictedClass(RowIndex row, double threshold) const;

    bool operator==(const Predictions&) const = default;
};

constexpr double usualThreshold = 0.5;

Diagnostic tooManyPredictions();

/// Whether each row of one is the same case, in the same repeat, as that row of the other.
bool pairRowByRow(const PredictedRows& a, const PredictedRows& b);

enum class Groups { Kept, Dropped };

/// The predictions of `rows` alone, in their repeats but without folds. Log hazards become the risks by the horizon.
Predictions subsetOf(const Predictions& predictions, const RowList& rows, Groups groups = Groups::Dropped);

/// A score of one of two classes as that of the other.
inline double reversedScore(double score, OutputKind kind) {
    return kind == OutputKind::Probabilities ? 1 - score : -score;
}

/// The predictions of two classes, with the other class as the positive one.
Predictions withClassesSwapped(const Predictions& predictions);

} // namespace ncv::inline study
