#include "core/study/edits/edit.h"

#include "core/study/predictions/fold_scores.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

namespace ncv::inline study {
namespace {

template <typename T>
std::vector<T> slice(const std::vector<T>& all, RowRange range) {
    return {all.begin() + static_cast<std::ptrdiff_t>(range.first),
            all.begin() + static_cast<std::ptrdiff_t>(range.end)};
}

template <typename T>
bool holdsAt(const std::vector<T>& all, RowRange range, const std::vector<T>& items) {
    return std::ranges::equal(std::span(all).subspan(range.first, range.end - range.first), items);
}

/// Puts `items` in the place of `range`, and leaves in `items` what stood there.
template <typename T>
void exchangeRange(std::vector<T>& all, RowRange range, std::vector<T>& items) {
    const auto first = all.begin() + static_cast<std::ptrdiff_t>(range.first);
    const auto end = all.begin() + static_cast<std::ptrdiff_t>(range.end);
    if (end - first == std::ssize(items)) {
        std::swap_ranges(first, end, items.begin());
        return;
    }
    std::vector<T> removed(std::make_move_iterator(first), std::make_move_iterator(end));
    all.insert(all.erase(first, end), std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
    items = std::move(removed);
}

bool isSameRow(const Model& a, std::size_t rowA, const Model& b, std::size_t rowB) {
    return a.folds[rowA] == b.folds[rowB] &&
           std::ranges::equal(a.series, b.series,
                              [&](const Series& ofA, const Series& ofB) { return ofA.rows[rowA] == ofB.rows[rowB]; });
}

/// The title and the kind of problem enter no figure.
bool giveSameFigures(Settings a, const Settings& b) {
    a.title = b.title;
    a.problem = b.problem;
    return a == b;
}

} // namespace

struct Edit::Swapper {
    Study& study;

    void operator()(Settings& other) const { std::swap(study.settings, other); }
    void operator()(Description& other) const { std::swap(study.description, other); }
    void operator()(Presentation& other) const { std::swap(study.presentation, other); }
    void operator()(MetricAt& other) const { std::swap(study.metrics[other.index], other.metric); }
    void operator()(CandidatesOf& other) const { std::swap(study.models[other.model].candidates, other.candidates); }
    void operator()(Study& other) const { std::swap(study, other); }

    void operator()(NonNestedOf& other) const {
        std::swap(study.models[other.series.model].series[other.series.metric].nonNested, other.score);
    }

    void operator()(RowsOf& other) const {
        Model& model = study.models[other.model];
        const std::size_t count = other.folds.size();
        exchangeRange(model.folds, other.replaced, other.folds);
        for (std::size_t metric = 0; metric < model.series.size(); ++metric) {
            exchangeRange(model.series[metric].rows, other.replaced, other.scores[metric]);
        }
        other.replaced.end = other.replaced.first + count;
    }
};

/// Tells whether a part differs from the study, and adds what differs to `change`.
struct Edit::Comparer {
    const Study& study;
    Change& change;

    bool operator()(const Description& other) const { return other != study.description; }
    bool operator()(const Presentation& other) const { return other != study.presentation; }
    bool operator()(const Study& /*other*/) const { return true; }
    /// Rows were compared when they were kept, since later parts may have moved them.
    bool operator()(const RowsOf& /*other*/) const { return true; }

    bool operator()(const Settings& other) const {
        change.everything = change.everything || !giveSameFigures(other, study.settings);
        return other != study.settings;
    }

    bool operator()(const MetricAt& other) const {
        const bool differs = other.metric != study.metrics[other.index];
        if (differs) {
            change.metrics.insert(other.index);
        }
        return differs;
    }

    bool operator()(const CandidatesOf& other) const {
        const bool differs = other.candidates != study.models[other.model].candidates;
        for (std::size_t metric = 0; differs && metric < study.metrics.size(); ++metric) {
            change.series.insert({other.model, metric});
        }
        return differs;
    }

    bool operator()(const NonNestedOf& other) const {
        const bool differs = other.score != study.models[other.series.model].series[other.series.metric].nonNested;
        if (differs) {
            change.series.insert(other.series);
        }
        return differs;
    }
};

Edit Edit::replace(Study& study, Study next) {
    Edit edit;
    edit.parts_.emplace_back(std::exchange(study, std::move(next)));
    edit.change_ = Change::ofEverything();
    return edit;
}

void Edit::undo(Study& study) {
    std::for_each(parts_.rbegin(), parts_.rend(), [&](Part& part) { std::visit(Swapper{study}, part); });
}

void Edit::redo(Study& study) {
    for (Part& part : parts_) {
        std::visit(Swapper{study}, part);
    }
}

bool Edit::isSameTarget(const Part& a, const Part& b) {
    if (a.index() != b.index()) {
        return false;
    }
    if (const auto* metric = std::get_if<MetricAt>(&a)) {
        return metric->index == std::get<MetricAt>(b).index;
    }
    if (const auto* candidates = std::get_if<CandidatesOf>(&a)) {
        return candidates->model == std::get<CandidatesOf>(b).model;
    }
    if (const auto* nonNested = std::get_if<NonNestedOf>(&a)) {
        return nonNested->series == std::get<NonNestedOf>(b).series;
    }
    return true;
}

void Edit::keepValue(Part old) {
    if (std::ranges::none_of(parts_, [&](const Part& part) { return isSameTarget(part, old); })) {
        parts_.push_back(std::move(old));
    }
}

void Edit::dropUnchanged(const Study& study) {
    std::erase_if(parts_, [&](const Part& part) { return !std::visit(Comparer{study, change_}, part); });
}

bool Edit::absorb(const Edit& next, const Study& study) {
    const auto isSingleValue = [](const Part& part) {
        return !std::holds_alternative<RowsOf>(part) && !std::holds_alternative<Study>(part);
    };
    if (!std::ranges::all_of(parts_, isSingleValue) || !std::ranges::all_of(next.parts_, isSingleValue)) {
        return false;
    }

    for (const Part& later : next.parts_) {
        keepValue(later);
    }
    change_ = {};
    dropUnchanged(study);
    return true;
}

Settings& StudyEditor::settings() {
    edit_.keepValue(study_.settings);
    return study_.settings;
}

Description& StudyEditor::description() {
    edit_.keepValue(study_.description);
    return study_.description;
}

Presentation& StudyEditor::presentation() {
    edit_.keepValue(study_.presentation);
    return study_.presentation;
}

Metric& StudyEditor::metric(std::size_t index) {
    edit_.keepValue(Edit::MetricAt{index, study_.metrics[index]});
    return study_.metrics[index];
}

void StudyEditor::setCandidates(std::size_t model, std::optional<int> candidates) {
    edit_.keepValue(Edit::CandidatesOf{model, std::exchange(study_.models[model].candidates, candidates)});
}

void StudyEditor::setNonNested(SeriesId id, Cell score) {
    Cell& cell = study_.models[id.model].series[id.metric].nonNested;
    edit_.keepValue(Edit::NonNestedOf{id, std::exchange(cell, std::move(score))});
}

void StudyEditor::editRow(std::size_t model, std::size_t row, const std::function<void(Model&)>& change) {
    Model& target = study_.models[model];
    if (!isEditable(target)) {
        return;
    }
    const RowRange range{row, row + 1};
    Edit::RowsOf before{model, range, slice(target.folds, range)};
    for (const Series& series : target.series) {
        before.scores.push_back(slice(series.rows, range));
    }
    change(target);
    keepRows(std::move(before));
}

void StudyEditor::editRows(std::size_t model, const std::function<void(Model&)>& change) {
    Model& now = study_.models[model];
    if (!isEditable(now)) {
        return;
    }
    const Model old = now;
    change(now);

    RowRange inOld{0, old.folds.size()};
    RowRange inNew{0, now.folds.size()};
    const auto bothHaveRows = [&] { return inOld.first < inOld.end && inNew.first < inNew.end; };
    while (bothHaveRows() && isSameRow(old, inOld.first, now, inNew.first)) {
        ++inOld.first;
        ++inNew.first;
    }
    while (bothHaveRows() && isSameRow(old, inOld.end - 1, now, inNew.end - 1)) {
        --inOld.end;
        --inNew.end;
    }

    Edit::RowsOf before{model, inNew, slice(old.folds, inOld)};
    for (const Series& series : old.series) {
        before.scores.push_back(slice(series.rows, inOld));
    }
    keepRows(std::move(before));
}

void StudyEditor::keepRows(Edit::RowsOf before) {
    Model& model = study_.models[before.model];
    Change& change = edit_.change_;
    bool differs = !holdsAt(model.folds, before.replaced, before.folds);
    if (differs) {
        change.foldsOfModels.insert(before.model);
    }
    for (std::size_t metric = 0; metric < model.series.size(); ++metric) {
        if (!holdsAt(model.series[metric].rows, before.replaced, before.scores[metric])) {
            change.series.insert({before.model, metric});
            differs = true;
        }
    }
    if (!differs) {
        return;
    }
    // Where rows come or go, all those below them move.
    RowRange moved = before.replaced;
    if (before.folds.size() != moved.end - moved.first) {
        moved.end = model.folds.size() + before.folds.size();
    }
    const RowRange soFar = change.rows.value_or(moved);
    change.rows = {std::min(soFar.first, moved.first), std::max(soFar.end, moved.end)};
    edit_.parts_.emplace_back(std::move(before));
}

Edit StudyEditor::finish() {
    edit_.dropUnchanged(study_);
    return std::exchange(edit_, {});
}

} // namespace ncv::inline study
