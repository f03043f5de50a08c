#include "core/stats/folds/pairing.h"

#include "core/base/ranges.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <set>

namespace ncv::inline stats {
namespace {

using Keys = std::vector<FoldKey>;
using Part = std::int64_t FoldKey::*;

std::set<std::int64_t> valuesOf(const Keys& keys, Part part) {
    std::set<std::int64_t> values;
    for (const FoldKey& key : keys) {
        values.insert(values.end(), key.*part);
    }
    return values;
}

bool countsFrom(const std::set<std::int64_t>& values, std::int64_t first) {
    return !values.empty() && *values.begin() == first && *values.rbegin() == first + std::ssize(values) - 1;
}

/// Adds 1 to labels that count from 0, as in Python, where another model has as many that count from 1, as in R.
void align(std::vector<Keys>& models, Part part, std::set<std::size_t>& shifted) {
    std::vector<std::set<std::int64_t>> values;
    std::set<std::size_t> sizesCountedFromOne;
    for (const Keys& keys : models) {
        if (countsFrom(values.emplace_back(valuesOf(keys, part)), 1)) {
            sizesCountedFromOne.insert(values.back().size());
        }
    }
    for (std::size_t model = 0; model < models.size(); ++model) {
        if (countsFrom(values[model], 0) && sizesCountedFromOne.contains(values[model].size())) {
            std::ranges::for_each(models[model], [&](FoldKey& key) { ++(key.*part); });
            shifted.insert(model);
        }
    }
}

/// A model without repeat labels pairs with models that all have the same single one.
void adoptOnlyRepeat(std::vector<Keys>& models) {
    std::set<std::int64_t> repeats;
    for (const Keys& keys : models) {
        repeats.merge(valuesOf(keys, &FoldKey::repeat));
    }
    repeats.erase(LabelIds::none);
    if (repeats.size() != 1) {
        return;
    }
    for (Keys& keys : models) {
        for (FoldKey& key : keys) {
            key.repeat = *repeats.begin();
        }
    }
}

} // namespace

Pairing::Pairing(const Study& study) {
    LabelIds ids;
    std::vector<Keys> models =
        transformed(study.models, [&](const Model& model) { return foldKeys(model.folds, ids); });
    std::set<std::size_t> shifted;
    align(models, &FoldKey::fold, shifted);
    align(models, &FoldKey::repeat, shifted);
    adoptOnlyRepeat(models);
    shifted_.assign(shifted.begin(), shifted.end());
    for (const Keys& keys : models) {
        auto& rows = sorted_.emplace_back();
        for (std::size_t row = 0; row < keys.size(); ++row) {
            rows.emplace_back(keys[row], row);
        }
        std::ranges::sort(rows);
    }
}

std::vector<Pairing::Pair> Pairing::pairs(std::size_t modelA, std::size_t modelB) const {
    std::vector<Pair> found;
    found.reserve(sorted_[modelA].size());
    auto b = sorted_[modelB].begin();
    for (const auto& [key, row] : sorted_[modelA]) {
        while (b != sorted_[modelB].end() && b->first < key) {
            ++b;
        }
        if (b != sorted_[modelB].end() && b->first == key) {
            found.push_back({row, (b++)->second});
        }
    }
    return found;
}

} // namespace ncv::inline stats
