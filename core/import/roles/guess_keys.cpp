#include "core/base/text.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/guess.h"

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <map>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

using Columns = std::vector<GuessedColumn*>;

Columns columnsWith(Guess& guess, std::initializer_list<Role> roles) {
    Columns columns;
    for (const Role role : roles) {
        std::ranges::copy(guess.with(role), std::back_inserter(columns));
    }
    return columns;
}

Columns keyOf(Guess& guess) {
    return columnsWith(guess, {Role::Model, Role::DataSet, Role::Metric, Role::Part, Role::Repeat, Role::Fold});
}

bool assign(Guess& guess, Role role, GuessedColumn* column) {
    if (column == nullptr || guess.has(role)) {
        return false;
    }
    column->mapping.role = role;
    return true;
}

/// A column whose cells say "train" or "test".
void guessPart(Guess& guess) {
    for (GuessedColumn& column : guess.columns) {
        bool namesParts = column.isFree() && column.content.numbers == 0 && column.content.texts > 0;
        for (std::size_t row = 0; namesParts && row < std::min<std::size_t>(guess.frame.rows.size(), 200); ++row) {
            namesParts = partNamed(guess.frame.text(row, column.index)).has_value();
        }
        if (namesParts && guess.distinct({&column}) > 1) {
            assign(guess, Role::Part, &column);
        } else if (namesParts) {
            column.name = {Topic::Other};
        }
    }
}

void guessFold(Guess& guess) {
    const bool named = guess.has(Role::Fold) || assign(guess, Role::Fold, guess.firstAbout(Topic::Fold));
    Columns counters;
    for (GuessedColumn& column : guess.columns) {
        if (column.isAbout(Topic::Counter) && column.content.isWhole()) {
            counters.push_back(&column);
        }
    }
    // Of "run" and "iteration", the later one runs faster.
    guess.result.foldsAreNamed = named || assign(guess, Role::Fold, counters.empty() ? nullptr : counters.back()) ||
                                 assign(guess, Role::Fold, guess.firstAbout(Topic::Site));
    GuessedColumn* repeat = guess.firstAbout(Topic::Repeat);
    if (!guess.result.foldsAreNamed && repeat != nullptr && guess.distinct({repeat}) > 1) {
        Columns key = columnsWith(guess, {Role::Metric, Role::Part});
        key.push_back(repeat);
        if (GuessedColumn* model = guess.firstAbout(Topic::Model)) {
            key.push_back(model);
        }
        // One row for each seed: random splits.
        guess.result.foldsAreNamed =
            guess.distinct(key) == guess.frame.rows.size() && assign(guess, Role::Fold, repeat);
    }
}

/// Takes the column into the key if it tells apart rows that were alike, and is no mere remark on each row.
bool separates(Guess& guess, GuessedColumn& column, Role role) {
    Columns key = keyOf(guess);
    const std::size_t before = guess.distinct(key);
    key.push_back(&column);
    const bool groups = 2 * guess.distinct({&column}) <= guess.frame.rows.size();
    if (before == guess.frame.rows.size() || !groups ||
        guess.distinct(key) < before + before / 2 + (before == 1 ? 1 : 0)) {
        return false;
    }
    column.mapping.role = role;
    return true;
}

void separateRepeatedFolds(Guess& guess) {
    for (const Topic topic :
         {Topic::DataSet, Topic::Model, Topic::Repeat, Topic::Counter, Topic::Site, Topic::Index, Topic::Unknown}) {
        for (GuessedColumn& column : guess.columns) {
            const bool isText = !column.content.isNumeric();
            if (!column.isAbout(topic) ||
                (topic == Topic::Unknown && (!isText || isUsualHyperparameter(column.name.extra)))) {
                continue;
            }
            if (topic == Topic::DataSet || topic == Topic::Site) {
                separates(guess, column, Role::DataSet);
            } else if (isText || topic == Topic::Model) {
                separates(guess, column, Role::Model);
            } else if (topic != Topic::Index) {
                separates(guess, column, Role::Repeat);
            }
        }
    }
}

/// Winners do not come as one run of rows each, unless by a chance that equal runs or a gap in the labels rule out.
bool comesInBlocks(Guess& guess, GuessedColumn& model) {
    std::vector<std::size_t> runs;
    for (std::size_t row = 0; row < guess.frame.rows.size(); ++row) {
        if (row == 0 || guess.frame.text(row, model.index) != guess.frame.text(row - 1, model.index)) {
            runs.push_back(0);
        }
        ++runs.back();
    }
    const auto [shortest, longest] = std::ranges::minmax(runs);
    return runs.size() == guess.distinct({&model}) && shortest > 1 &&
           ((shortest == longest && shortest > 2) || !isCounting(guess.frame, guess.with(Role::Fold).front()->index));
}

/// With one row for each fold, a model column names the winner of that fold.
void guessModelBesideFolds(Guess& guess, GuessedColumn& model) {
    const bool foldsRecur = guess.distinct(keyOf(guess)) < guess.frame.rows.size();
    if (foldsRecur || guess.distinct({&model}) == 1 || comesInBlocks(guess, model)) {
        model.mapping.role = Role::Model;
    } else {
        model.name = {.topic = Topic::Parameter, .extra = guess.frame.names[model.index]};
    }
}

bool groupsAreEqual(const Guess& guess, const GuessedColumn& column) {
    std::map<std::string_view, std::size_t> sizes;
    std::string_view above;
    for (std::size_t row = 0; row < guess.frame.rows.size(); ++row) {
        above = guess.frame.text(row, column.index).empty() ? above : guess.frame.text(row, column.index);
        ++sizes[above];
    }
    return std::ranges::all_of(sizes, [&](const auto& group) { return group.second == sizes.begin()->second; });
}

/// No column is named as the fold's. The first may still be an index, or name the rows.
void guessWithoutFolds(Guess& guess) {
    GuessedColumn& first = guess.columns.front();
    const bool mayName =
        first.isFree() && first.name.topic <= Topic::Counter && first.content.texts > 0 && !first.content.isNumeric();
    GuessedColumn* model = guess.firstAbout(Topic::Model);
    if (!model && mayName && guess.columns.size() > 1) {
        if (guess.distinct({&first}) == guess.frame.rows.size() && !guess.mentions(Topic::Spread)) {
            first.mapping.role = Role::Fold;
            guess.ask("folds_or_models",
                      cat("Do the names in ", guess.quoted(first),
                          " stand for folds? If they are models, the table lacks the score of each fold."),
                      first, {guess.choice(Role::Fold, first)});
            return;
        }
        model = &first;
    }
    if (model != nullptr && assign(guess, Role::Model, model) && !groupsAreEqual(guess, *model)) {
        guess.ask("models_or_winners",
                  cat("Does ", guess.quoted(*model), " name models to compare, or the winner of each fold?"), *model,
                  {guess.choice(Role::Model, *model), guess.choice(Role::Params, *model)});
    }
    GuessedColumn* dataset = guess.firstAbout(Topic::DataSet);
    if (dataset != nullptr && guess.distinct({dataset}) > 1) {
        assign(guess, Role::DataSet, dataset);
    }
    // An index that runs on through several models would pair no folds, so there the order of rows serves.
    for (GuessedColumn& column : guess.columns) {
        const bool isIndex = column.isAbout(Topic::Index) && column.content.isWhole() && guess.columns.size() > 1;
        if (isIndex && (guess.frame.hasHeader || isCounting(guess.frame, column.index))) {
            column.name.topic = Topic::Other;
            assign(guess, Role::Fold, keyOf(guess).empty() ? &column : nullptr);
        }
    }
}

} // namespace

void guessKeys(Guess& guess) {
    guessPart(guess);
    assign(guess, Role::Metric, guess.firstAbout(Topic::MetricName));
    guessFold(guess);
    assign(guess, Role::Repeat, guess.firstAbout(Topic::Repeat));
    if (!guess.result.foldsAreNamed) {
        guessWithoutFolds(guess);
        return;
    }
    if (GuessedColumn* model = guess.has(Role::Model) ? nullptr : guess.firstAbout(Topic::Model)) {
        guessModelBesideFolds(guess, *model);
    }
    separateRepeatedFolds(guess);
    for (GuessedColumn& column : guess.columns) {
        if (column.isAbout(Topic::Index) && column.content.isWhole()) {
            column.name.topic = Topic::Other;
        }
    }
}

} // namespace ncv
