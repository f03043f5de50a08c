#pragma once

#include "core/study/metrics/metric.h"
#include "core/study/predictions/predictions.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv::inline study {

/// What a run predicts: numbers, classes, or times to an event.
struct Outcome {
    ProblemType problem = ProblemType::Regression;
    /// The classes in order, but of two the positive one is last. For times, what says censored and then what says
    /// event.
    std::vector<std::string> labels;

    bool isClasses() const { return problem == ProblemType::Classification; }
    bool isNumbers() const { return problem == ProblemType::Regression; }
    bool isTimes() const { return problem == ProblemType::Survival; }
    /// Whether each row has one of the labels, by which folds are then stratified.
    bool hasLabels() const { return !isNumbers(); }

    std::size_t classes() const { return isClasses() ? labels.size() : 0; }
    /// How many values a model gives for a row: one, unless there are three classes or more.
    std::size_t outputs() const { return classes() > 2 ? classes() : 1; }
    /// The positive class or the event. Empty if there is none.
    std::string positive() const { return labels.size() == 2 ? labels.back() : ""; }

    Task task() const {
        if (isClasses()) {
            return classes() > 2 ? Task::Multiclass : Task::Binary;
        }
        return isTimes() ? Task::Survival : Task::Regression;
    }

    bool operator==(const Outcome&) const = default;
};

} // namespace ncv::inline study
