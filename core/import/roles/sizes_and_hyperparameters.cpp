#include "core/base/text.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/claims.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/keys.h"
#include "core/import/roles/mapping.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

namespace ncv::inline import {
namespace {

/// An unknown column whose numbers recur, as those of a grid do. One that never changes shows no choice.
bool recursLikeGrid(const ColumnFacts& facts, const Column& column) {
    const std::string& header = facts.header(column);
    if (!column.content.isNumeric() || header.empty() || namesCount(header)) {
        return false;
    }
    const std::size_t distinct = facts.distinct({&column});
    if (distinct == 1 || distinct == facts.rows()) {
        return false;
    }
    // Scores tie too, but a grid's values are round.
    constexpr double mostGridSteps = 100;
    const auto first = PrintedNumber::read(facts.text(0, column));
    const bool isRound = !first || std::abs(first->value) < mostGridSteps * first->unit;
    return isRound ||
           !facts.resembles(column, facts.where([](const Column& other) { return other.name.topic == Topic::Score; }));
}

ColumnMapping asHyperparameters(const ColumnFacts& facts, const Column& column) {
    const std::string_view first = facts.text(0, column);
    if (column.name.topic == Topic::Params || first.starts_with('{') || contains(first, '=')) {
        return {.role = Role::Params, .model = column.name.extra};
    }
    const bool namesParameter = column.name.topic == Topic::Parameter && !column.name.extra.empty();
    return {.role = Role::Params, .parameter = namesParameter ? column.name.extra : facts.frame().label(column.index)};
}

} // namespace

Claims claimSize(const ColumnFacts& facts, const Keys& keys) {
    const Columns sizes = facts.where([&](const Column& column) {
        if (!column.isAbout(Topic::Size) || !keys.leaves(column)) {
            return false;
        }
        // scikit-learn's test_size=0.2 is a setting, not a count.
        return !facts.text(0, column).starts_with("0.") || facts.distinct({&column}) > 1;
    });
    if (sizes.empty() || !facts.chosenAs(Role::Size).empty()) {
        return {};
    }
    const auto howSurelyOuter = [](const Column* column) {
        return column->name.part == Part::CrossValidation ? Part::Validation : column->name.part;
    };
    return {.columns = {{std::ranges::max(sizes, {}, howSurelyOuter), {Role::Size}, Strength::AsSize}}};
}

Claims claimHyperparameters(const ColumnFacts& facts, const Keys& keys) {
    Claims claims;
    for (const Column& column : facts.all()) {
        const bool isFree = keys.leaves(column);
        const bool isUnknown = isFree && column.isAbout(Topic::Unknown);
        const bool isNamed = isFree && (column.isAbout(Topic::Params) || column.isAbout(Topic::Parameter));
        if (isNamed || column.chosen == Role::Params || &column == keys.winners ||
            (isUnknown && isUsualHyperparameter(facts.header(column)))) {
            claims.columns.push_back({&column, asHyperparameters(facts, column), Strength::ByName});
        } else if (isUnknown && recursLikeGrid(facts, column)) {
            claims.columns.push_back({&column, asHyperparameters(facts, column), Strength::ByValues});
        }
    }
    return claims;
}

} // namespace ncv::inline import
