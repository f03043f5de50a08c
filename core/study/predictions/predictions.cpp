#include "core/study/predictions/predictions.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace ncv::inline study {
namespace {

/// The index of each fold's repeat.
std::vector<std::size_t> repeatsOfFolds(const std::vector<FoldLabel>& folds) {
    std::vector<std::size_t> repeats(folds.size());
    for (std::size_t fold = 1; fold < folds.size(); ++fold) {
        repeats[fold] = repeats[fold - 1] + (folds[fold].repeat == folds[fold - 1].repeat ? 0 : 1);
    }
    return repeats;
}

} // namespace

bool PredictedRows::hasOneClassPerFold() const {
    return areClasses() && hasFolds() && std::ranges::all_of(byFold(), [&](const RowList& rows) {
               return std::ranges::all_of(rows, [&](RowIndex row) { return truth[row] == truth[rows.front()]; });
           });
}

std::vector<RowList> PredictedRows::byFold() const {
    std::vector<RowList> lists(folds.size());
    for (RowIndex row = 0; row < size(); ++row) {
        lists[fold[row]].push_back(row);
    }
    return lists;
}

std::vector<RowList> PredictedRows::byRepeat() const {
    const std::vector<std::size_t> repeats = repeatsOfFolds(folds);
    std::vector<RowList> lists(repeats.back() + 1);
    for (RowIndex row = 0; row < size(); ++row) {
        lists[repeats[fold[row]]].push_back(row);
    }
    return lists;
}

double CumulativeHazard::at(double time) const {
    const auto steps = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    return steps == 0 ? 0 : values[steps - 1];
}

double Predictions::riskOf(RowIndex row) const {
    if (output != OutputKind::LogHazards) {
        return values[row];
    }
    const double hazard = baselines[rows->fold[row]].at(rows->horizon);
    return hazard > 0 ? -std::expm1(-hazard * std::exp(values[row])) : 0;
}

std::size_t Predictions::predictedClass(RowIndex row, double threshold) const {
    if (!labels.empty()) {
        return labels[row];
    }
    if (task() == Task::Binary) {
        return values[row] > cutFor(threshold) ? 1 : 0;
    }
    const auto ofRow = std::span(values).subspan(row * rows->classes.size(), rows->classes.size());
    return static_cast<std::size_t>(std::ranges::max_element(ofRow) - ofRow.begin());
}

Diagnostic tooManyPredictions() {
    return Diagnostic::pastLimit("There are", limits::predictions, "predictions over all models and repeats",
                                 "Keep fewer models or repeats.");
}

bool pairRowByRow(const PredictedRows& a, const PredictedRows& b) {
    if (&a == &b) {
        return true;
    }
    const bool areSameCases = a.ids == b.ids && (!a.ids.empty() || a.fold == b.fold);
    return areSameCases && a.classes == b.classes && a.truth == b.truth && a.byRepeat() == b.byRepeat();
}

Predictions subsetOf(const Predictions& predictions, const RowList& rows, Groups groups) {
    const PredictedRows& all = *predictions.rows;
    PredictedRows kept{.task = all.task, .classes = all.classes, .heldOut = all.heldOut, .horizon = all.horizon};
    const bool areHazards = predictions.output == OutputKind::LogHazards;
    Predictions subset{.output = areHazards ? OutputKind::Probabilities : predictions.output};
    const std::size_t width = predictions.values.size() / all.size();

    std::map<std::string_view, std::uint32_t> repeats; // In the order of the folds.
    std::vector<bool> hasRows(all.folds.size());
    std::ranges::for_each(rows, [&](RowIndex row) { hasRows[all.fold[row]] = true; });
    for (std::size_t fold = 0; fold < all.folds.size(); ++fold) {
        if (hasRows[fold] && repeats.try_emplace(all.folds[fold].repeat, repeats.size()).second) {
            kept.folds.push_back({.repeat = all.folds[fold].repeat});
        }
    }

    const auto take = [](auto& into, const auto& from, RowIndex row) {
        if (!from.empty()) {
            into.push_back(from[row]);
        }
    };
    for (const RowIndex row : rows) {
        kept.fold.push_back(repeats.at(all.folds[all.fold[row]].repeat));
        take(kept.truth, all.truth, row);
        take(kept.events, all.events, row);
        if (groups == Groups::Kept) {
            take(kept.group, all.group, row);
        }
        take(subset.labels, predictions.labels, row);
        for (std::size_t index = 0; index < width; ++index) {
            subset.values.push_back(areHazards ? predictions.riskOf(row) : predictions.values[row * width + index]);
        }
    }
    subset.rows = Shared(std::move(kept));
    return subset;
}

Predictions withClassesSwapped(const Predictions& predictions) {
    PredictedRows rows = *predictions.rows;
    std::swap(rows.classes.front(), rows.classes.back());
    for (double& truth : rows.truth) {
        truth = 1 - truth;
    }

    Predictions swapped = predictions;
    swapped.rows = Shared(std::move(rows));
    for (double& value : swapped.values) {
        value = reversedScore(value, swapped.output);
    }
    for (std::uint32_t& label : swapped.labels) {
        label = 1 - label;
    }
    return swapped;
}

} // namespace ncv::inline study
