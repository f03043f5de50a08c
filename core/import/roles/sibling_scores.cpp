#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/claims.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/keys.h"
#include "core/import/roles/mapping.h"
#include "core/table/workbook/dates.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

/// The first cell that shows a column of unknown name to be damaged scores: a date, or text among fractions.
std::optional<std::string_view> damagedCell(const ColumnFacts& facts, const Column& column) {
    constexpr std::size_t rowsExamined = 50;
    if (!column.isAbout(Topic::Unknown) || column.content.isNumeric() || isUsualHyperparameter(column.name.extra)) {
        return std::nullopt;
    }
    for (std::size_t row = 0; row < std::min(facts.rows(), rowsExamined); ++row) {
        const std::string_view text = facts.text(row, column);
        if (isDate(text) || (column.content.hasFractions() && !looksNumeric(text) && !isMissing(text))) {
            return text;
        }
    }
    return std::nullopt;
}

std::vector<Diagnostic> notesOnDamagedColumns(const ColumnFacts& facts, const Keys& keys) {
    std::vector<Diagnostic> notes;
    for (const Column& column : facts.all()) {
        if (const auto text = keys.leaves(column) ? damagedCell(facts, column) : std::nullopt) {
            notes.push_back(Diagnostic::note(
                "text_column",
                cat(facts.quoted(column), " was left out, because it holds text such as ", inQuotes(*text), "."),
                {"If these are scores, correct them: a spreadsheet may turn numbers into dates."}));
        }
    }
    return notes;
}

Diagnostic whichUnnamedColumn(const ColumnFacts& facts, const Columns& columns) {
    // Outer scores usually come last, and a few choices are enough beside the means to name any column.
    constexpr std::size_t mostChoices = 4;
    std::vector<Choice> choices = transformed(std::span(columns).last(std::min(columns.size(), mostChoices)),
                                              [&](const Column* column) { return facts.choice(Role::Outer, *column); });
    return Diagnostic::question("unnamed_columns", "The columns have no names. Which holds the outer scores?",
                                {.choices = std::move(choices)});
}

/// Size, training, inner, outer: the order of our own table. Empty if the columns are not like that.
std::vector<Claim> claimsInOwnOrder(const ColumnFacts& facts, const Columns& columns) {
    constexpr std::array roles{Role::Size, Role::Train, Role::Inner, Role::Outer};
    if (facts.frame().hasHeader || columns.size() != roles.size() || !columns[0]->content.isWhole() ||
        columns[1]->content.isWhole()) {
        return {};
    }
    return transformed(indices(roles.size()),
                       [&](std::size_t i) { return Claim{columns[i], {roles.at(i)}, Strength::AsScore}; });
}

/// Beside fractions, whole numbers under such a name are a count or a setting.
Columns withoutSettings(const ColumnFacts& facts, Columns columns) {
    if (facts.frame().hasHeader &&
        std::ranges::any_of(columns, [](const Column* column) { return !column->content.isWhole(); })) {
        std::erase_if(columns, [&](const Column* column) {
            const std::string& header = facts.header(*column);
            return column->content.isWhole() && (isUsualHyperparameter(header) || namesCount(header));
        });
    }
    return columns;
}

Diagnostic readAsModelsNote(const std::vector<std::string>& names) {
    const Choice asMetrics = choiceOf(UnknownColumns::Metrics, "They are metrics");
    const std::string_view reading = names.size() > 1 ? " were read as one model each." : " was read as a model.";
    return Diagnostic::note({"columns_as_models", "Columns were taken for models"},
                            cat("No column is named as a score, so ", listInWords(names), reading),
                            {.choices = {asMetrics}});
}

} // namespace

Claims claimSiblings(const ColumnFacts& facts, const Keys& keys, const Columns& siblings) {
    Claims claims{.notes = notesOnDamagedColumns(facts, keys)};
    const bool statedMetrics = facts.options().unknownColumnsAreMetrics();
    const bool areUnnamed = std::ranges::all_of(siblings, [&](const Column* column) {
        const std::string& header = facts.header(*column);
        return header.empty() || isDigit(header.front());
    });
    if (siblings.size() > 1 && areUnnamed && !statedMetrics) {
        claims.questions.push_back(whichUnnamedColumn(facts, siblings));
    }
    claims.columns = claimsInOwnOrder(facts, siblings);
    if (!claims.columns.empty()) {
        return claims;
    }

    const Columns scores = withoutSettings(facts, siblings);
    const bool areMetrics = statedMetrics || (keys.has(Role::Model) && !keys.has(Role::Metric));
    if (areMetrics && !statedMetrics && facts.options().unknownColumns == UnknownColumns::Models) {
        throw Refusal("unfit_option", "The source names the models elsewhere, so these names cannot be models too.",
                      {"Choose only the lines or columns with the scores, or point at them."});
    }
    std::vector<std::string> models;
    for (const Column* column : scores) {
        ColumnMapping mapping{Role::Outer};
        const bool isNamed = scores.size() > 1 || !areUnnamed;
        if (isNamed && areMetrics) {
            mapping.metric = facts.frame().label(column->index);
        } else if (isNamed) {
            mapping.model = facts.frame().label(column->index);
            models.push_back(facts.quoted(*column));
        }
        claims.columns.push_back({column, std::move(mapping), Strength::AsScore});
    }
    if (!models.empty()) {
        claims.notes.push_back(readAsModelsNote(models));
    }
    return claims;
}

} // namespace ncv::inline import
