#pragma once

#include "core/study/study.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace ncv::inline study {

/// The number that a label stands for: 1 for "1", "1.0", "Fold01", "Repeat 1" and "1/5"; none for "Site 1".
std::optional<std::int64_t> labelNumber(std::string_view label);

/// Gives every label an integer, the same for labels that mean the same. Names get negative ones.
class LabelIds {
public:
    static constexpr std::int64_t none = -1; ///< The empty label.

    std::int64_t of(std::string_view label);

private:
    std::unordered_map<std::string, std::int64_t> names_;
};

/// What pairs a fold of one model with a fold of another.
struct FoldKey {
    std::int64_t repeat = 0;
    std::int64_t fold = 0;

    auto operator<=>(const FoldKey&) const = default;
};

struct FoldKeyHash {
    std::size_t operator()(const FoldKey& key) const {
        constexpr std::size_t primeAboveMostFolds = 1'000'003;
        return static_cast<std::size_t>(key.repeat) * primeAboveMostFolds + static_cast<std::size_t>(key.fold);
    }
};

std::vector<FoldKey> foldKeys(std::span<const Fold> folds, LabelIds& ids);
/// The rows whose labels an earlier row already has, in ascending order.
std::vector<std::size_t> repeatedRows(std::span<const Fold> folds);

/// K folds in each of R repeats. Where repeats differ in length, K is the longest.
struct Shape {
    std::size_t folds = 0;
    std::size_t repeats = 1;

    std::size_t rows() const { return folds * repeats; }
    bool operator==(const Shape&) const = default;
};

Shape shapeOf(std::span<const Fold> folds);
/// "fold 3" or "repeat 2, fold 3", for use in a sentence.
std::string foldName(const Fold& fold);

} // namespace ncv::inline study
