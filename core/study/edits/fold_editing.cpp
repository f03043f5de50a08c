#include "core/study/edits/fold_editing.h"

#include "core/base/text.h"
#include "core/study/param_set.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace ncv {
namespace {

/// A row of the new table: its labels, and the old row whose values it takes.
struct PlannedRow {
    Fold fold;
    std::optional<std::size_t> source;
};
using Plan = std::vector<PlannedRow>;
using Rows = std::vector<std::size_t>;

void markEdited(Model& model) {
    if (model.fitting) {
        model.fitting->edited = true;
    }
}

void carryOut(Model& model, const Plan& plan) {
    markEdited(model);
    for (Series& series : model.series) {
        std::vector<Scores> rows;
        rows.reserve(plan.size());
        for (const PlannedRow& row : plan) {
            rows.push_back(row.source ? std::move(series.rows[*row.source]) : Scores{});
        }
        series.rows = std::move(rows);
    }
    model.folds.clear();
    for (const PlannedRow& row : plan) {
        model.folds.push_back(row.fold);
    }
}

std::vector<Rows> rowsByRepeat(const Model& model) {
    LabelIds ids;
    std::unordered_map<std::int64_t, std::size_t> groupOf;
    std::vector<Rows> groups;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        const std::size_t group = groupOf.try_emplace(ids.of(model.folds[row].repeat), groups.size()).first->second;
        groups.resize(groupOf.size());
        groups[group].push_back(row);
    }
    return groups;
}

/// The first number, if the labels are plain consecutive numbers with no repeats.
std::optional<std::int64_t> numberedFrom(const Model& model) {
    const std::int64_t first = !model.folds.empty() && model.folds.front().label == "0" ? 0 : 1;
    std::int64_t expected = first;
    const bool inOrder = std::ranges::all_of(
        model.folds, [&](const Fold& fold) { return fold.repeat.empty() && fold.label == cat(expected++); });
    return inOrder ? std::optional(first) : std::nullopt;
}

void renumber(Model& model, std::optional<std::int64_t> first) {
    for (std::size_t row = 0; first && row < model.folds.size(); ++row) {
        model.folds[row].label = cat(*first + static_cast<std::int64_t>(row));
    }
}

/// A number above those of the labels, and above their count when they are names.
std::int64_t nextNumber(const std::vector<std::string>& labels) {
    std::int64_t next = 0;
    for (const std::string& label : labels) {
        const auto number = labelNumber(label);
        next = std::max(next, (number && *number < INT32_MAX ? *number : std::ssize(labels)) + 1);
    }
    return labels.empty() ? 1 : next;
}

std::vector<std::string> labelsOf(const Model& model, const Rows& rows) {
    std::vector<std::string> labels;
    labels.reserve(rows.size());
    for (const std::size_t row : rows) {
        labels.push_back(model.folds[row].label);
    }
    return labels;
}

std::vector<std::string> extended(std::vector<std::string> labels, std::size_t count) {
    for (std::int64_t next = nextNumber(labels); labels.size() < count; ++next) {
        labels.push_back(cat(next));
    }
    return labels;
}

} // namespace

void setCell(Model& model, std::size_t metric, std::size_t row, Field field, Cell cell) {
    if (cell != cellAt(model, metric, row, field)) {
        markEdited(model);
    }
    Scores& scores = model.series[metric].rows[row];
    switch (field) {
    case Field::Size:
        model.folds[row].size = std::move(cell);
        break;
    case Field::Train:
        scores.train = std::move(cell);
        break;
    case Field::Inner:
        scores.inner = std::move(cell);
        break;
    default:
        scores.outer = std::move(cell);
    }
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
    const auto first = numberedFrom(model);
    const std::string repeat = model.folds.empty() ? "" : model.folds[std::min(at, model.folds.size() - 1)].repeat;
    std::vector<std::string> labels;
    Plan plan;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        plan.push_back({model.folds[row], row});
        if (model.folds[row].repeat == repeat) {
            labels.push_back(model.folds[row].label);
        }
    }
    Plan added;
    for (std::int64_t next = nextNumber(labels); added.size() < count; ++next) {
        added.push_back({{repeat, cat(next), {}}, std::nullopt});
    }
    plan.insert(plan.begin() + static_cast<std::ptrdiff_t>(at), added.begin(), added.end());
    carryOut(model, plan);
    renumber(model, first);
}

void removeRows(Model& model, const std::vector<std::size_t>& rows) {
    const auto first = numberedFrom(model);
    const std::unordered_set<std::size_t> removed(rows.begin(), rows.end());
    Plan plan;
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        if (!removed.contains(row)) {
            plan.push_back({model.folds[row], row});
        }
    }
    if (plan.empty()) {
        plan.push_back({{"", "1", {}}, std::nullopt});
    }
    carryOut(model, plan);
    renumber(model, first);
}

void growTo(Model& model, std::size_t count) {
    if (count <= model.folds.size()) {
        return;
    }
    const Shape shape = shapeOf(model.folds);
    if (shape.repeats > 1 && shape.rows() == model.folds.size()) {
        reshape(model, {shape.folds, (count + shape.folds - 1) / shape.folds});
    } else {
        insertRows(model, model.folds.size(), count - model.folds.size());
    }
}

std::size_t rowsLostByReshape(const Model& model, Shape shape) {
    const std::vector<Rows> groups = rowsByRepeat(model);
    std::size_t lost = 0;
    for (std::size_t repeat = 0; repeat < groups.size(); ++repeat) {
        for (std::size_t fold = repeat < shape.repeats ? shape.folds : 0; fold < groups[repeat].size(); ++fold) {
            lost += rowHasData(model, groups[repeat][fold]) ? 1U : 0U;
        }
    }
    return lost;
}

void reshape(Model& model, Shape shape) {
    std::vector<Rows> groups = rowsByRepeat(model);
    std::vector<std::string> repeats;
    repeats.reserve(groups.size());
    for (const Rows& group : groups) {
        const std::string& label = model.folds[group.front()].repeat;
        repeats.push_back(label.empty() && groups.size() == 1 ? "1" : label);
    }
    repeats = extended(std::move(repeats), shape.repeats);
    groups.resize(shape.repeats);
    Plan plan;
    for (std::size_t repeat = 0; repeat < shape.repeats; ++repeat) {
        const Rows& rows = groups[repeat];
        const auto labels = extended(labelsOf(model, rows.empty() ? groups.front() : rows), shape.folds);
        for (std::size_t fold = 0; fold < shape.folds; ++fold) {
            const auto source = fold < rows.size() ? std::optional(rows[fold]) : std::nullopt;
            plan.push_back(
                {{shape.repeats > 1 ? repeats[repeat] : "", labels[fold], source ? model.folds[*source].size : Cell()},
                 source});
        }
    }
    carryOut(model, plan);
}

void regroup(Model& model, std::size_t folds) {
    for (std::size_t row = 0; row < model.folds.size(); ++row) {
        model.folds[row].repeat = model.folds.size() > folds ? cat(row / folds + 1) : "";
        model.folds[row].label = cat(row % folds + 1);
    }
}

} // namespace ncv
