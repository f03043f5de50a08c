#include "core/study/edits/fold_editing.h"

#include "core/base/text.h"
#include "core/study/param_set.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace ncv::inline study {
namespace {

/// A row of the new table: its labels, and the old row whose values it takes.
struct PlannedRow {
    Fold fold;
    std::optional<std::size_t> source;
};
using RowPlan = std::vector<PlannedRow>;
using Rows = std::vector<std::size_t>;

/// Replaces the model's rows by those of the plan. A row without a source has no scores.
void applyPlan(Model& model, const RowPlan& plan) {
    for (Series& series : model.series) {
        series.rows = transformed(
            plan, [&](const PlannedRow& row) { return row.source ? std::move(series.rows[*row.source]) : Scores(); });
    }
    model.folds = transformed(plan, &PlannedRow::fold);
}

/// The rows of each repeat, with the repeats in the order in which they first appear.
std::vector<Rows> rowsByRepeat(const Model& model) {
    LabelIds ids;
    std::unordered_map<std::int64_t, std::size_t> groupOf;
    std::vector<Rows> groups;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        const auto [entry, isNew] = groupOf.try_emplace(ids.of(model.folds[row].repeat), groups.size());
        if (isNew) {
            groups.emplace_back();
        }
        groups[entry->second].push_back(row);
    }
    return groups;
}

/// A number above those of the labels, and above their count when they are names.
std::int64_t nextNumber(const std::vector<std::string>& labels) {
    std::int64_t highest = 0;
    for (const std::string& label : labels) {
        // A huge number counts as a name, so that counting on from it cannot overflow.
        const std::optional<std::int64_t> number = labelNumber(label);
        const bool isNumber = number && *number < INT32_MAX;
        const std::int64_t taken = isNumber ? *number : std::ssize(labels);
        highest = std::max(highest, taken);
    }
    return highest + 1;
}

/// The numbers that would lead up to that row's, and that none of the labels has.
std::vector<std::int64_t> numbersMissingAbove(const Model& model, std::size_t row,
                                              const std::vector<std::string>& labels) {
    const std::optional<std::int64_t> own =
        row < model.folds.size() ? labelNumber(model.folds[row].label) : std::nullopt;
    std::unordered_set<std::int64_t> taken;
    for (const std::string& label : labels) {
        taken.insert(labelNumber(label).value_or(0));
    }
    std::vector<std::int64_t> missing;
    for (std::int64_t number = own.value_or(0) - 1;
         number > 0 && !taken.contains(number) && missing.size() < labels.size(); --number) {
        missing.insert(missing.begin(), number);
    }
    return missing;
}

std::vector<std::string> labelsOf(const Model& model, const Rows& rows) {
    return transformed(rows, [&](std::size_t row) { return model.folds[row].label; });
}

/// The labels, followed by new numbers until there are `count`.
std::vector<std::string> extended(std::vector<std::string> labels, std::size_t count) {
    for (std::int64_t next = nextNumber(labels); labels.size() < count; ++next) {
        labels.push_back(cat(next));
    }
    return labels;
}

/// A label for each of at least `count` repeats. The sole repeat of a model that had none becomes "1".
std::vector<std::string> repeatLabels(const Model& model, const std::vector<Rows>& groups, std::size_t count) {
    std::vector<std::string> labels =
        transformed(groups, [&](const Rows& group) { return model.folds[group.front()].repeat; });
    if (labels.size() == 1 && labels.front().empty()) {
        labels.front() = "1";
    }
    return extended(std::move(labels), count);
}

} // namespace

void setCell(Model& model, std::size_t metric, std::size_t row, Field field, Cell cell) {
    (field == Field::Size ? model.folds[row].size : model.series[metric].rows[row].*Scores::of(field)) =
        std::move(cell);
}

void setText(Model& model, std::size_t metric, std::size_t row, Field field, std::string text) {
    if (field == Field::Repeat) {
        model.folds[row].repeat = std::move(text);
        return;
    }
    if (field == Field::Fold) {
        model.folds[row].label = std::move(text);
        return;
    }
    const ParamSet before = model.series[metric].rows[row].params;
    const ParamSet after(std::move(text));
    for (Series& series : model.series) {
        if (series.rows[row].params == before) {
            series.rows[row].params = after;
        }
    }
}

void insertRows(Model& model, std::size_t at, std::size_t count) {

    // The new rows join the repeat of the row that they push down, or else the last repeat.
    std::string repeat;
    if (!model.folds.empty()) {
        repeat = model.folds[std::min(at, model.folds.size() - 1)].repeat;
    }

    std::vector<std::string> labels;
    RowPlan plan;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        plan.push_back({model.folds[row], row});
        if (model.folds[row].repeat == repeat) {
            labels.push_back(model.folds[row].label);
        }
    }

    RowPlan added;
    for (const std::int64_t number : numbersMissingAbove(model, at, labels)) {
        if (added.size() < count) {
            added.push_back({.fold = {.repeat = repeat, .label = cat(number)}});
        }
    }
    for (std::int64_t next = nextNumber(labels); added.size() < count; ++next) {
        added.push_back({.fold = {.repeat = repeat, .label = cat(next)}});
    }
    plan.insert(plan.begin() + static_cast<std::ptrdiff_t>(at), added.begin(), added.end());
    applyPlan(model, plan);
}

void removeRows(Model& model, const std::vector<std::size_t>& rows) {
    const std::unordered_set<std::size_t> removed(rows.begin(), rows.end());
    RowPlan plan;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        if (!removed.contains(row)) {
            plan.push_back({model.folds[row], row});
        }
    }
    if (plan.empty()) {
        plan.push_back({.fold = {.label = "1"}}); // A model always has a row.
    }
    applyPlan(model, plan);
}

std::vector<Fold> addSkippedFolds(Model& model, const std::vector<Fold>& all) {
    RowPlan plan;
    std::vector<Fold> skipped;
    std::size_t next = 0;
    for (const Fold& fold : all) {
        if (next < model.folds.size() && model.folds[next].repeat == fold.repeat &&
            model.folds[next].label == fold.label) {
            plan.push_back({model.folds[next], next});
            ++next;
        } else {
            plan.push_back({skipped.emplace_back(Fold{.repeat = fold.repeat, .label = fold.label})});
        }
    }
    if (next < model.folds.size() || next == 0 || plan[next - 1].source == next - 1) {
        return {};
    }
    applyPlan(model, plan);
    return skipped;
}

void growTo(Model& model, std::size_t count) {
    if (count <= model.folds.size()) {
        return;
    }
    const Shape shape = shapeOf(model.folds);
    const bool hasWholeRepeats = shape.repeats > 1 && shape.rows() == model.folds.size();
    if (hasWholeRepeats) {
        const std::size_t repeatsNeeded = (count + shape.folds - 1) / shape.folds;
        reshape(model, {.folds = shape.folds, .repeats = repeatsNeeded});
    } else {
        insertRows(model, model.folds.size(), count - model.folds.size());
    }
}

std::size_t rowsLostByReshape(const Model& model, Shape shape) {
    const std::vector<Rows> groups = rowsByRepeat(model);
    std::size_t lost = 0;
    for (std::size_t repeat = 0; repeat < groups.size(); ++repeat) {
        const std::size_t kept = repeat < shape.repeats ? shape.folds : 0;
        for (std::size_t fold = kept; fold < groups[repeat].size(); ++fold) {
            if (rowHasData(model, groups[repeat][fold])) {
                ++lost;
            }
        }
    }
    return lost;
}

void reshape(Model& model, Shape shape) {
    std::vector<Rows> groups = rowsByRepeat(model);
    const std::vector<std::string> repeats = repeatLabels(model, groups, shape.repeats);
    groups.resize(shape.repeats);

    RowPlan plan;
    for (std::size_t repeat = 0; repeat < shape.repeats; ++repeat) {
        // A new repeat takes its fold labels from the first.
        const Rows& rows = groups[repeat];
        const Rows& labelledRows = rows.empty() ? groups.front() : rows;
        const std::vector<std::string> labels = extended(labelsOf(model, labelledRows), shape.folds);

        for (std::size_t fold = 0; fold < shape.folds; ++fold) {
            PlannedRow row{.fold = {.label = labels[fold]}};
            if (shape.repeats > 1) {
                row.fold.repeat = repeats[repeat];
            }
            if (fold < rows.size()) {
                row.source = rows[fold];
                row.fold.size = model.folds[rows[fold]].size;
            }
            plan.push_back(std::move(row));
        }
    }
    applyPlan(model, plan);
}

void regroup(Model& model, std::size_t folds) {
    const bool hasRepeats = model.folds.size() > folds;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        model.folds[row].repeat = hasRepeats ? cat(row / folds + 1) : "";
        model.folds[row].label = cat(row % folds + 1);
    }
}

} // namespace ncv::inline study
