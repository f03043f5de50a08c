#include "core/import/roles/mapping.h"

#include "core/base/ranges.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/roles/claims.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/keys.h"

#include <algorithm>
#include <span>
#include <utility>

namespace ncv::inline import {
namespace {

OmissionReason whyUnclaimed(const ColumnFacts& facts, const Column& column) {
    if (column.chosen) {
        return OmissionReason::UsersChoice;
    }
    if (column.content.isEmpty()) {
        return OmissionReason::Empty;
    }
    switch (column.name.topic) {
    case Topic::Unknown:
        return namesCount(facts.header(column)) ? OmissionReason::NotAScore : OmissionReason::Unrecognised;
    case Topic::Score:
        return column.name.isMean ? OmissionReason::Summary : OmissionReason::Unpaired;
    case Topic::Spread:
        return column.name.isMean ? OmissionReason::Summary : OmissionReason::Spread;
    default:
        return namesDuration(facts.header(column)) ? OmissionReason::Duration : OmissionReason::NotAScore;
    }
}

/// The roles that the keys and the user settle, before any pass.
Mapping mappingOfKeys(const ColumnFacts& facts, const Keys& keys) {
    Mapping mapping{.questions = keys.questions, .foldsAreNamed = keys.foldsAreNamed};
    for (const Column& column : facts.all()) {
        const auto key = keys.roles.find(&column);
        const Role role = key == keys.roles.end() ? column.chosen.value_or(Role::Ignore) : key->second;
        mapping.columns.push_back({.role = role, .whyIgnored = whyUnclaimed(facts, column)});
    }
    return mapping;
}

void grantClaims(Mapping& mapping, std::vector<Claims> all) {
    std::vector<Claim> claims;
    for (Claims& ofPass : all) {
        append(claims, std::move(ofPass.columns));
        append(mapping.notes, std::move(ofPass.notes));
        append(mapping.questions, std::move(ofPass.questions));
        mapping.scoresAreNamed = mapping.scoresAreNamed || ofPass.namesScores;
    }
    // The strongest comes last, and so stays.
    std::ranges::stable_sort(claims, {}, &Claim::strength);
    for (Claim& claim : claims) {
        mapping.columns[claim.column->index] = std::move(claim.mapping);
    }
}

/// "Best RF Params" belongs to one model only if that model has a column of scores.
void shareUnownedHyperparameters(Mapping& mapping) {
    const std::vector<std::size_t> outers = mapping.columnsWith(Role::Outer);
    for (const std::size_t column : mapping.columnsWith(Role::Params)) {
        std::string& owner = mapping.columns[column].model;
        if (std::ranges::none_of(outers, [&](std::size_t outer) { return mapping.columns[outer].model == owner; })) {
            owner.clear();
        }
    }
}

} // namespace

std::vector<std::size_t> Mapping::columnsWith(Role role) const {
    return filtered(indices(columns.size()), [&](std::size_t column) { return columns[column].role == role; });
}

std::optional<std::size_t> Mapping::columnWith(Role role) const {
    return indexOf(columns, role, &ColumnMapping::role);
}

Mapping mappingBy(std::span<const RolePass> passes, const Frame& frame, const ReadOptions& options) {
    if (frame.rows.empty() || frame.names.empty()) {
        return {.columns = std::vector<ColumnMapping>(frame.names.size()), .obstacle = onlySummaries()};
    }
    const ColumnFacts facts(frame, options);
    const Keys keys = keysOf(facts);
    std::vector<Claims> claims = transformed(passes, [&](RolePass pass) { return pass(facts, keys); });

    Mapping mapping = mappingOfKeys(facts, keys);
    grantClaims(mapping, std::move(claims));
    shareUnownedHyperparameters(mapping);

    settleDecimalMarks(facts, mapping);
    mapping.obstacle = obstacleOf(facts, mapping);
    return mapping;
}

Mapping guessMapping(const Frame& frame, const ReadOptions& options) {
    return mappingBy(rolePasses, frame, options);
}

} // namespace ncv::inline import
