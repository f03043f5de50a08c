#include "core/study/fold_labels.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <system_error>
#include <utility>

namespace ncv {
namespace {

constexpr std::string_view countingWords = "fold|outerfold|outer|testfold|cvfold|split|cv|iter|iteration|resample|"
                                           "bootstrap|slice|rep|repeat|repetition|run|seed|round";

std::string repeatOrFoldName(std::string_view noun, std::string_view label) {
    const auto number = labelNumber(label);
    return number ? cat(noun, " ", *number) : cat(noun, " ", shortened(label, 40));
}

} // namespace

std::optional<std::int64_t> labelNumber(std::string_view label) {
    const std::size_t start = label.find_first_of("0123456789");
    if (start == std::string_view::npos) {
        return std::nullopt;
    }
    if (start > 0) {
        std::string prefix = lowerCase(label.substr(0, start));
        std::erase_if(prefix, [](char c) { return contains(" _-.#:", c); });
        if (!isOneOf(prefix, countingWords)) {
            return std::nullopt;
        }
    }
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(label.data() + start, label.data() + label.size(), number);
    const std::string_view rest(end, label.data() + label.size());
    const bool zeroFraction = rest.starts_with('.') && rest.find_first_not_of('0', 1) == std::string_view::npos;
    // "1/5" counts folds; "2021/22" is a season.
    const bool ofTotal =
        rest.starts_with('/') && number < 1000 && rest.size() > 1 && std::ranges::all_of(rest.substr(1), isDigit);
    if (error != std::errc() || !(rest.empty() || zeroFraction || ofTotal)) {
        return std::nullopt;
    }
    return number;
}

std::int64_t LabelIds::of(std::string_view label) {
    if (label.empty()) {
        return none;
    }
    if (const auto number = labelNumber(label)) {
        return *number;
    }
    return names_.try_emplace(std::string(label), none - 1 - static_cast<std::int64_t>(names_.size())).first->second;
}

std::vector<FoldKey> foldKeys(std::span<const Fold> folds, LabelIds& ids) {
    std::vector<FoldKey> keys;
    keys.reserve(folds.size());
    for (const Fold& fold : folds) {
        keys.push_back({ids.of(fold.repeat), ids.of(fold.label)});
    }
    return keys;
}

std::vector<std::size_t> repeatedRows(std::span<const Fold> folds) {
    LabelIds ids;
    const std::vector<FoldKey> keys = foldKeys(folds, ids);
    std::vector<std::size_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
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
    const std::string name = repeatOrFoldName("fold", fold.label);
    return fold.repeat.empty() ? name : cat(repeatOrFoldName("repeat", fold.repeat), ", ", name);
}

} // namespace ncv
