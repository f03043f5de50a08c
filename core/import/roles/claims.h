#pragma once

#include "core/base/diagnostic.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/keys.h"
#include "core/import/roles/mapping.h"

#include <array>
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

} // namespace ncv::inline import
