#include "core/study/fold_labels.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <charconv>
#include <system_error>
#include <utility>

namespace ncv::inline study {
namespace {

constexpr std::string_view countingWords = "fold|outerfold|outer|testfold|cvfold|split|cv|iter|iteration|resample|"
                                           "bootstrap|slice|rep|repeat|repetition|run|seed|round";

/// "1/5" counts folds, but "2021/22" is a season. Numbers from here on are taken for years.
constexpr std::int64_t firstYear = 1000;
constexpr std::size_t longestShownLabel = 40;

/// Whether the text before a label's number is a word such as "Fold_".
bool isCountingPrefix(std::string_view text) {
    std::string word = lowerCase(text);
    std::erase_if(word, [](char c) { return contains(" _-.#:", c); });
    return isOneOf(word, countingWords);
}

std::string repeatOrFoldName(std::string_view noun, std::string_view label) {
    if (const auto number = labelNumber(label)) {
        return cat(noun, " ", *number);
    }
    return cat(noun, " ", shortened(label, longestShownLabel));
}

} // namespace

std::optional<std::int64_t> labelNumber(std::string_view label) {
    const std::size_t start = label.find_first_of("0123456789");
    if (start == std::string_view::npos || (start > 0 && !isCountingPrefix(label.substr(0, start)))) {
        return std::nullopt;
    }

    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(label.data() + start, label.data() + label.size(), number);
    if (error != std::errc()) {
        return std::nullopt;
    }

    const std::string_view rest(end, label.data() + label.size());
    const bool isZeroFraction = rest.starts_with('.') && rest.find_first_not_of('0', 1) == std::string_view::npos;
    const bool isTotal = rest.starts_with('/') && number < firstYear && isDigits(rest.substr(1));
    if (rest.empty() || isZeroFraction || isTotal) {
        return number;
    }
    return std::nullopt;
}

std::int64_t LabelIds::of(std::string_view label) {
    if (label.empty()) {
        return none;
    }
    if (const auto number = labelNumber(label)) {
        return *number;
    }
    const std::int64_t idIfNew = none - 1 - static_cast<std::int64_t>(names_.size());
    return names_.try_emplace(std::string(label), idIfNew).first->second;
}

std::vector<FoldKey> foldKeys(std::span<const Fold> folds, LabelIds& ids) {
    return transformed(folds, [&](const Fold& fold) { return FoldKey{ids.of(fold.repeat), ids.of(fold.label)}; });
}

std::vector<std::size_t> repeatedRows(std::span<const Fold> folds) {
    LabelIds ids;
    const std::vector<FoldKey> keys = foldKeys(folds, ids);

    // In sorted order, rows with equal labels are neighbours, the earliest first.
    std::vector<std::size_t> order = transformed(indices(keys.size()));
    if (!std::ranges::is_sorted(keys)) {
        std::ranges::sort(order, {}, [&](std::size_t row) { return std::pair(keys[row], row); });
    }

    std::vector<std::size_t> repeated;
    for (std::size_t i = 1; i < order.size(); ++i) {
        if (keys[order[i]] == keys[order[i - 1]]) {
            repeated.push_back(order[i]);
        }
    }
    std::ranges::sort(repeated);
    return repeated;
}

Shape shapeOf(std::span<const Fold> folds) {
    LabelIds ids;
    std::unordered_map<std::int64_t, std::size_t> lengths;
    Shape shape;
    for (const Fold& fold : folds) {
        shape.folds = std::max(shape.folds, ++lengths[ids.of(fold.repeat)]);
    }
    shape.repeats = std::max<std::size_t>(lengths.size(), 1);
    return shape;
}

std::string foldName(const Fold& fold) {
    if (fold.repeat.empty()) {
        return repeatOrFoldName("fold", fold.label);
    }
    return cat(repeatOrFoldName("repeat", fold.repeat), ", ", repeatOrFoldName("fold", fold.label));
}

} // namespace ncv::inline study
