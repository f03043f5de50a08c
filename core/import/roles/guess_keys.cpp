#include "core/base/text.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/guess.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// The columns that so far tell one row from another.
GuessedColumns keyOf(Guess& guess) {
    return guess.withAny({Role::Model, Role::DataSet, Role::Metric, Role::Part, Role::Repeat, Role::Fold});
}

/// Gives the column the role. False if the column is null or another column has the role.
bool tryAssign(Guess& guess, Role role, GuessedColumn* column) {
    if (column == nullptr || guess.has(role)) {
        return false;
    }
    column->mapping.role = role;
    return true;
}

/// Whether the column's cells all say "train", "test" or the like.
bool cellsNameParts(const Frame& frame, const GuessedColumn& column) {
    constexpr std::size_t sampledRows = 200;
    if (!column.content.isText()) {
        return false;
    }
    for (std::size_t row = 0; row < std::min(frame.rows.size(), sampledRows); ++row) {
        if (!partNamed(frame.text(row, column.index))) {
            return false;
        }
    }
    return true;
}

void guessPart(Guess& guess) {
    for (GuessedColumn& column : guess.columns) {
        if (!column.isFree() || !cellsNameParts(guess.frame, column)) {
            continue;
        }
        if (guess.countDistinct({&column}) > 1) {
            tryAssign(guess, Role::Part, &column);
        } else {
            column.name = {Topic::Other};
        }
    }
}

/// Of counters such as "run" and "iteration", the last is taken for the inner loop, and so for the folds.
GuessedColumn* lastCounter(Guess& guess) {
    GuessedColumn* last = nullptr;
    for (GuessedColumn& column : guess.columns) {
        if (column.isAbout(Topic::Counter) && column.content.isWhole()) {
            last = &column;
        }
    }
    return last;
}

/// A column of seeds or repeats that has one row for each value stands for random splits. Null if there is none.
GuessedColumn* seedOfRandomSplits(Guess& guess) {
    GuessedColumn* seed = guess.firstAbout(Topic::Repeat);
    if (seed == nullptr || guess.countDistinct({seed}) <= 1) {
        return nullptr;
    }

    GuessedColumns key = guess.withAny({Role::Metric, Role::Part});
    key.push_back(seed);
    if (GuessedColumn* model = guess.firstAbout(Topic::Model)) {
        key.push_back(model);
    }
    return guess.identifiesRows(key) ? seed : nullptr;
}

/// The column whose name makes it the most likely to label the folds, or null.
GuessedColumn* findFoldColumn(Guess& guess) {
    if (GuessedColumn* fold = guess.firstAbout(Topic::Fold)) {
        return fold;
    }
    if (GuessedColumn* counter = lastCounter(guess)) {
        return counter;
    }
    if (GuessedColumn* site = guess.firstAbout(Topic::Site)) {
        return site;
    }
    return seedOfRandomSplits(guess);
}

/// Whether the column tells apart rows that the key so far leaves alike, and is not just a remark on each row.
bool separatesRows(Guess& guess, GuessedColumn& column) {
    const std::size_t rows = guess.frame.rows.size();
    GuessedColumns key = keyOf(guess);
    const std::size_t before = guess.countDistinct(key);
    const bool valuesRecur = 2 * guess.countDistinct({&column}) <= rows;
    if (before == rows || !valuesRecur) {
        return false;
    }

    // A second model or repeat would double the count. Half as many again allows for one that is incomplete.
    const std::size_t leastGain = std::max<std::size_t>(before / 2, 1);
    key.push_back(&column);
    return guess.countDistinct(key) >= before + leastGain;
}

/// The role that the column would have if it told repeated folds apart. Absent if it cannot be what does.
std::optional<Role> roleAsSeparator(const GuessedColumn& column) {
    const bool holdsText = !column.content.isNumeric();
    switch (column.name.topic) {
    case Topic::DataSet:
    case Topic::Site:
        return Role::DataSet;
    case Topic::Model:
        return Role::Model;
    case Topic::Repeat:
    case Topic::Counter:
        return holdsText ? Role::Model : Role::Repeat;
    case Topic::Index:
        if (holdsText) {
            return Role::Model;
        }
        return std::nullopt;
    default:
        if (holdsText && !isUsualHyperparameter(column.name.extra)) {
            return Role::Model;
        }
        return std::nullopt;
    }
}

/// Where a fold's label comes more than once, adds columns to the key, the most telling names first.
void separateRepeatedFolds(Guess& guess) {
    for (const Topic topic :
         {Topic::DataSet, Topic::Model, Topic::Repeat, Topic::Counter, Topic::Site, Topic::Index, Topic::Unknown}) {
        for (GuessedColumn& column : guess.columns) {
            if (!column.isAbout(topic)) {
                continue;
            }
            const auto role = roleAsSeparator(column);
            if (role && separatesRows(guess, column)) {
                column.mapping.role = *role;
            }
        }
    }
}

/// The lengths of the runs of equal cells down the column.
std::vector<std::size_t> runLengths(const Frame& frame, std::size_t column) {
    std::vector<std::size_t> runs;
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        if (row == 0 || frame.text(row, column) != frame.text(row - 1, column)) {
            runs.push_back(0);
        }
        ++runs.back();
    }
    return runs;
}

/// Whether each model has one block of rows, in a way that the winners of the folds would hardly have by chance.
bool comesInBlocks(Guess& guess, GuessedColumn& model) {
    const std::vector<std::size_t> runs = runLengths(guess.frame, model.index);
    const auto [shortest, longest] = std::ranges::minmax(runs);
    if (runs.size() != guess.countDistinct({&model}) || shortest == 1) {
        return false;
    }

    const bool blocksAreEqualAndLong = shortest == longest && shortest > 2;
    const std::size_t foldColumn = guess.with(Role::Fold).front()->index;
    return blocksAreEqualAndLong || !isCounting(guess.frame, foldColumn);
}

/// With one row for each fold, a model column names the winner of that fold, which is a hyperparameter.
void guessModelBesideFolds(Guess& guess) {
    GuessedColumn* model = guess.firstAbout(Topic::Model);
    if (model == nullptr || guess.has(Role::Model)) {
        return;
    }

    const bool foldsRecur = !guess.identifiesRows(keyOf(guess));
    if (foldsRecur || guess.countDistinct({model}) == 1 || comesInBlocks(guess, *model)) {
        model->mapping.role = Role::Model;
    } else {
        model->name = {.topic = Topic::Parameter, .extra = guess.frame.names[model->index]};
    }
}

/// Keeps the steps that follow from taking a row number for a score or a hyperparameter.
void ignoreIndexColumns(Guess& guess) {
    for (GuessedColumn& column : guess.columns) {
        if (column.isAbout(Topic::Index) && column.content.isWhole()) {
            column.name.topic = Topic::Other;
        }
    }
}

/// Whether each value of the column has as many rows as the others. A blank cell repeats the one above.
bool groupsAreEqual(const Frame& frame, std::size_t column) {
    std::map<std::string_view, std::size_t> sizes;
    std::string_view value;
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        if (!frame.text(row, column).empty()) {
            value = frame.text(row, column);
        }
        ++sizes[value];
    }
    return std::ranges::all_of(sizes, [&](const auto& group) { return group.second == sizes.begin()->second; });
}

/// Whether the column holds text under a name that leaves open what the text stands for.
bool mayNameRows(const GuessedColumn& column) {
    const Topic topic = column.name.topic;
    const bool isNeutralName =
        topic == Topic::Unknown || topic == Topic::Index || topic == Topic::Fold || topic == Topic::Counter;
    return column.isFree() && isNeutralName && column.content.texts > 0 && !column.content.isNumeric();
}

void takeNamesAsFolds(Guess& guess, GuessedColumn& column) {
    column.mapping.role = Role::Fold;
    guess.ask("folds_or_models",
              cat("Do the names in ", guess.quoted(column),
                  " stand for folds? If they are models, the table lacks the score of each fold."),
              column, {guess.choice(Role::Fold, column)});
}

/// Models that are compared have the same number of rows. Otherwise the column may name winners, so the user is asked.
void takeNamesAsModels(Guess& guess, GuessedColumn& column) {
    if (tryAssign(guess, Role::Model, &column) && !groupsAreEqual(guess.frame, column.index)) {
        guess.ask("models_or_winners",
                  cat("Does ", guess.quoted(column), " name models to compare, or the winner of each fold?"), column,
                  {guess.choice(Role::Model, column), guess.choice(Role::Params, column)});
    }
}

/// An index labels the folds only if there is no other key. One that runs on through several models would pair no
/// folds, so there the order of the rows serves.
void takeIndexAsFolds(Guess& guess) {
    for (GuessedColumn& column : guess.columns) {
        const bool mayBeIndex = column.isAbout(Topic::Index) && column.content.isWhole() && guess.columns.size() > 1;
        if (mayBeIndex && (guess.frame.hasHeader || isCounting(guess.frame, column.index))) {
            column.name.topic = Topic::Other;
            if (keyOf(guess).empty()) {
                column.mapping.role = Role::Fold;
            }
        }
    }
}

/// No column is named as the fold's. The first may still be an index, or name the rows.
void guessWithoutFolds(Guess& guess) {
    GuessedColumn& first = guess.columns.front();
    if (GuessedColumn* model = guess.firstAbout(Topic::Model)) {
        takeNamesAsModels(guess, *model);
    } else if (mayNameRows(first) && guess.columns.size() > 1) {
        if (guess.identifiesRows({&first}) && !guess.mentions(Topic::Spread)) {
            takeNamesAsFolds(guess, first);
            return;
        }
        takeNamesAsModels(guess, first);
    }

    GuessedColumn* dataSet = guess.firstAbout(Topic::DataSet);
    if (dataSet != nullptr && guess.countDistinct({dataSet}) > 1) {
        tryAssign(guess, Role::DataSet, dataSet);
    }
    takeIndexAsFolds(guess);
}

} // namespace

void guessKeys(Guess& guess) {
    guessPart(guess);
    tryAssign(guess, Role::Metric, guess.firstAbout(Topic::MetricName));
    if (!guess.has(Role::Fold)) {
        tryAssign(guess, Role::Fold, findFoldColumn(guess));
    }
    guess.result.foldsAreNamed = guess.has(Role::Fold);
    tryAssign(guess, Role::Repeat, guess.firstAbout(Topic::Repeat));

    if (guess.result.foldsAreNamed) {
        guessModelBesideFolds(guess);
        separateRepeatedFolds(guess);
        ignoreIndexColumns(guess);
    } else {
        guessWithoutFolds(guess);
    }
}

} // namespace ncv
