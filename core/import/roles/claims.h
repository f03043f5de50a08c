#pragma once

#include "core/base/diagnostic.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/keys.h"
#include "core/import/roles/mapping.h"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace ncv::inline import {

// Each pass claims columns for its roles, seeing only the facts and the keys. So their order does not matter.

/// Of two claims to one column, the stronger holds. No two passes claim with the same strength.
enum class Strength { ByValues, AsSize, ByName, AsScore };

struct Claim {
    const Column* column = nullptr;
    ColumnMapping mapping;
    Strength strength = Strength::ByValues;
};

struct Claims {
    std::vector<Claim> columns;
    std::vector<Diagnostic> notes;
    std::vector<Diagnostic> questions;
    bool namesScores = false;
};

using RolePass = Claims (*)(const ColumnFacts& facts, const Keys& keys);

/// Training, inner and outer scores, and the metric and model of each.
Claims claimScores(const ColumnFacts& facts, const Keys& keys);
Claims claimSize(const ColumnFacts& facts, const Keys& keys);
Claims claimHyperparameters(const ColumnFacts& facts, const Keys& keys);

inline constexpr std::array<RolePass, 3> rolePasses{claimScores, claimSize, claimHyperparameters};

/// The mapping, by these passes. It is that of guessMapping() in whichever order they stand.
Mapping mappingBy(std::span<const RolePass> passes, const Frame& frame, const ReadOptions& options);

// The two ways in which a table has its scores.

/// Each name says what its column measures: "inner_auc", "Test RMSE".
Claims claimNamedScores(const ColumnFacts& facts, const Keys& keys, const Columns& scores);

/// The names are those of models, or of metrics that we do not know, and every column is an outer score.
Claims claimSiblings(const ColumnFacts& facts, const Keys& keys, const Columns& siblings);

/// A column's mark comes from its own numbers, then from the rest of the table, never from the locale.
void settleDecimalMarks(const ColumnFacts& facts, Mapping& mapping);

// Whether the rows of a table, once its roles are known, are outer folds at all.

/// Why the rows are no outer folds: they are the candidates of a search, cases, or summaries.
std::optional<Diagnostic> obstacleOf(const ColumnFacts& facts, const Mapping& mapping);

} // namespace ncv::inline import
