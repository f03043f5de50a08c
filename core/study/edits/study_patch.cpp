#include "core/study/edits/study_patch.h"

#include <algorithm>
#include <utility>

namespace ncv {

template <typename T>
StudyPatch::Splice<T>::Splice(const std::vector<T>& from, std::vector<T> to) {
    const auto [fromStart, toStart] = std::ranges::mismatch(from, to);
    const auto [fromEnd, toEnd] = std::mismatch(from.rbegin(), std::make_reverse_iterator(fromStart), to.rbegin(),
                                                std::make_reverse_iterator(toStart));
    at = static_cast<std::size_t>(fromStart - from.begin());
    count = static_cast<std::size_t>(fromEnd.base() - fromStart);
    items.assign(std::make_move_iterator(toStart), std::make_move_iterator(toEnd.base()));
}

template <typename T>
void StudyPatch::Splice<T>::swapWith(std::vector<T>& all) {
    const auto first = all.begin() + static_cast<std::ptrdiff_t>(at);
    const auto last = first + static_cast<std::ptrdiff_t>(count);
    if (count == items.size()) {
        std::swap_ranges(first, last, items.begin());
        return;
    }
    std::vector<T> removed(std::make_move_iterator(first), std::make_move_iterator(last));
    all.insert(all.erase(first, last), std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
    count = items.size();
    items = std::move(removed);
}

StudyPatch::StudyPatch(const Study& from, Study to) : other_(std::move(to)) {
    if (from.models.size() != other_.models.size() || from.metrics.size() != other_.metrics.size()) {
        return;
    }
    for (std::size_t model = 0; model < from.models.size(); ++model) {
        folds_.emplace_back(from.models[model].folds, std::exchange(other_.models[model].folds, {}));
        for (std::size_t metric = 0; metric < from.metrics.size(); ++metric) {
            scores_.emplace_back(from.models[model].series[metric].rows,
                                 std::exchange(other_.models[model].series[metric].rows, {}));
        }
    }
}

void StudyPatch::swapWith(Study& study) {
    std::swap(study, other_);
    for (std::size_t model = 0; model < folds_.size(); ++model) {
        Model& target = study.models[model];
        target.folds.swap(other_.models[model].folds);
        folds_[model].swapWith(target.folds);
        for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
            target.series[metric].rows.swap(other_.models[model].series[metric].rows);
            scores_[model * study.metrics.size() + metric].swapWith(target.series[metric].rows);
        }
    }
}

bool StudyPatch::touchesRows() const {
    const auto isEmpty = [](const auto& splice) { return splice.isEmpty(); };
    return folds_.empty() || !std::ranges::all_of(folds_, isEmpty) || !std::ranges::all_of(scores_, isEmpty);
}

} // namespace ncv
