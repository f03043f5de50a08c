#pragma once

#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ncv::inline stats {

/// How often a value, or a whole setting, was chosen.
struct ValueCount {
    std::string text; ///< The first spelling met: 1 and 1.0 are one value.
    std::size_t count = 0;
};

struct ParameterChoices {
    std::string name;
    std::vector<ValueCount> values;                 ///< Numbers in ascending order, then text as it came.
    std::vector<std::optional<std::size_t>> byFold; ///< Indices into `values`.
};

struct Stability {
    std::size_t folds = 0; ///< The folds that state their hyperparameters.
    std::vector<ParameterChoices> parameters;
    std::vector<ValueCount> settings; ///< The most frequent first. Text that cannot be parsed is one setting.
};

Stability stabilityOf(std::span<const Scores> rows);
std::size_t countSettings(std::span<const Scores> rows);

} // namespace ncv::inline stats
