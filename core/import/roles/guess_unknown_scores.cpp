#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/guess.h"
#include "core/table/workbook/dates.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// The first cell of a text column that looks like a damaged score: a date, or a word among fractions.
std::optional<std::string_view> damagedScoreIn(const Frame& frame, const GuessedColumn& column) {
    constexpr std::size_t sampledRows = 50;
    for (std::size_t row = 0; row < std::min(frame.rows.size(), sampledRows); ++row) {
        const std::string_view text = frame.text(row, column.index);
        const bool isWordAmongFractions = column.content.hasFractions() && !looksNumeric(text) && !isMissing(text);
        if (isWordAmongFractions || isDate(text)) {
            return text;
        }
    }
    return std::nullopt;
}

/// Beside columns that are read as scores, one of dates or of some numbers is probably damaged.
void noteDamagedColumns(Guess& guess) {
    for (const GuessedColumn& column : guess.columns) {
        if (!column.isAbout(Topic::Unknown) || column.content.isNumeric() || isUsualHyperparameter(column.name.extra)) {
            continue;
        }
        if (const auto text = damagedScoreIn(guess.frame, column)) {
            guess.result.notes.push_back(Diagnostic::note(
                "text_column",
                cat(guess.quoted(column), " was left out, because it holds text such as ", inQuotes(*text), "."),
                {"If these are scores, correct them: a spreadsheet may turn numbers into dates."}));
        }
    }
}

GuessedColumns unknownNumericColumns(Guess& guess) {
    GuessedColumns numeric;
    for (GuessedColumn& column : guess.columns) {
        const bool isUnknown = column.isAbout(Topic::Unknown) || column.isAbout(Topic::Index);
        if (isUnknown && column.content.isNumeric()) {
            numeric.push_back(&column);
        }
    }
    return numeric;
}

/// A number for a name, as pandas gives it, counts as none.
bool areAllUnnamed(const Frame& frame, const GuessedColumns& columns) {
    return std::ranges::all_of(columns, [&](const GuessedColumn* column) {
        const std::string& name = frame.names[column->index];
        return name.empty() || isDigit(name.front());
    });
}

void askWhichIsOuter(Guess& guess, const GuessedColumns& numeric) {
    // Outer scores usually come last, and the user has other ways to name a column that is not offered.
    constexpr std::size_t mostChoices = 4;
    std::vector<Choice> choices;
    for (const GuessedColumn* column : std::span(numeric).last(std::min(numeric.size(), mostChoices))) {
        choices.push_back(guess.choice(Role::Outer, *column));
    }
    guess.result.questions.push_back(Diagnostic::question("unnamed_columns",
                                                          "The columns have no names. Which holds the outer scores?",
                                                          {.choices = std::move(choices)}));
}

/// The numeric columns of the program's own fold table, which may be copied without its header.
constexpr std::array foldTableRoles{Role::Size, Role::Train, Role::Inner, Role::Outer};

bool looksLikeFoldTable(const Frame& frame, const GuessedColumns& numeric) {
    if (frame.hasHeader || numeric.size() != foldTableRoles.size()) {
        return false;
    }
    return numeric[0]->content.isWhole() && !numeric[1]->content.isWhole();
}

/// Beside fractions, whole numbers under the name of a hyperparameter are its values and not scores.
void dropWholeHyperparameters(GuessedColumns& numeric) {
    const auto isWhole = [](const GuessedColumn* column) { return column->content.isWhole(); };
    if (std::ranges::all_of(numeric, isWhole)) {
        return;
    }
    std::erase_if(numeric, [&](const GuessedColumn* column) {
        return isWhole(column) && isUsualHyperparameter(column->name.extra);
    });
}

void noteColumnsAsModels(Guess& guess, const GuessedColumns& models) {
    std::vector<std::string> names;
    for (const GuessedColumn* column : models) {
        names.push_back(guess.quoted(*column));
    }

    const Choice asMetricsInstead{Setting::UnknownColumns, std::string(keyword(UnknownColumns::Metrics)),
                                  "They are metrics"};
    const std::string_view reading = names.size() > 1 ? " were read as one model each." : " was read as a model.";
    guess.result.notes.push_back(
        Diagnostic::note("columns_as_models", cat("No column is named as a score, so ", listInWords(names), reading),
                         {.choices = {asMetricsInstead}}));
}

/// Each column's name is taken for a model's, unless the user says otherwise or the rows already name the models.
void nameSeriesAfterColumns(Guess& guess, const GuessedColumns& scores) {
    const bool rowsNameOnlyModels = guess.has(Role::Model) && !guess.has(Role::Metric);
    if (guess.options.unknownColumnsAreMetrics() || rowsNameOnlyModels) {
        for (GuessedColumn* column : scores) {
            column->mapping.metric = guess.frame.label(column->index);
        }
        return;
    }

    for (GuessedColumn* column : scores) {
        column->mapping.model = guess.frame.label(column->index);
    }
    noteColumnsAsModels(guess, scores);
}

} // namespace

void takeUnknownColumnsAsScores(Guess& guess) {
    noteDamagedColumns(guess);
    GuessedColumns numeric = unknownNumericColumns(guess);
    if (numeric.empty()) {
        return;
    }

    const bool areUnnamed = areAllUnnamed(guess.frame, numeric);
    if (numeric.size() > 1 && areUnnamed && !guess.options.unknownColumnsAreMetrics()) {
        askWhichIsOuter(guess, numeric);
    }
    if (looksLikeFoldTable(guess.frame, numeric)) {
        for (std::size_t i = 0; i < foldTableRoles.size(); ++i) {
            numeric[i]->mapping.role = foldTableRoles.at(i);
        }
        return;
    }

    if (guess.frame.hasHeader) {
        dropWholeHyperparameters(numeric);
    }
    for (GuessedColumn* column : numeric) {
        column->mapping.role = Role::Outer;
    }
    if (numeric.size() > 1 || !areUnnamed) {
        nameSeriesAfterColumns(guess, numeric);
    }
}

} // namespace ncv
