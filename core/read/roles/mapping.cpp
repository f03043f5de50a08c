#include "core/read/roles/mapping.h"

#include "core/read/layout/find_frames.h"
#include "core/read/layout/row_kinds.h"
#include "core/read/roles/guess.h"
#include "core/study/fold_labels.h"
#include "core/study/result.h"
#include "core/study/text.h"

#include <algorithm>
#include <unordered_set>

namespace ncv {
namespace {

std::size_t findColumn(const Frame& frame, const std::string& wanted) {
    const auto count = frame.names.size();
    for (const bool exactly : {true, false}) {
        for (std::size_t column = 0; column < count && !wanted.starts_with('#'); ++column) {
            if (exactly ? frame.names[column] == wanted : lowerCase(frame.label(column)) == lowerCase(wanted)) {
                return column;
            }
        }
    }
    const auto number = labelNumber(std::string_view(wanted).substr(wanted.starts_with('#') ? 1 : 0));
    if (number && *number >= 1 && static_cast<std::size_t>(*number) <= count) {
        return static_cast<std::size_t>(*number) - 1;
    }
    std::vector<std::string> names;
    for (std::size_t column = 0; column < count; ++column) {
        names.push_back(inQuotes(frame.label(column)));
    }
    throw Refusal(cat("There is no column ", inQuotes(wanted), ". The columns are ", listInWords(names, 20), "."));
}

/// A name can mislead: "test_location" holds no score, and "split" may hold "train" and "test".
void correctByContent(const Frame& frame, GuessedColumn& column) {
    ColumnName& name = column.name;
    const std::string_view first = frame.rows.empty() ? "" : frame.text(0, column.index);
    const bool isText = column.content.numbers == 0 && column.content.texts > 0;
    const bool isVague = name.topic == Topic::Score && name.metric.empty() && !name.extra.empty();
    if (isText && name.topic != Topic::Params && name.topic != Topic::Other &&
        (isFoldLabel(first) || namesRepeat(first)) && name.topic != Topic::Model) {
        name.topic = namesRepeat(first) ? Topic::Repeat : Topic::Fold;
    } else if (isVague && (isText || column.content.isWhole()) && name.part != Part::Unstated) {
        name.topic = name.part == Part::Train || name.part == Part::Inner ? Topic::Other : Topic::Site;
    } else if (name.topic == Topic::Score && name.metricAndExtra.empty() && name.part == Part::Outer &&
               column.content.isWhole() && isCounting(frame, column.index)) {
        name.topic = Topic::Counter;
    } else if (name.topic == Topic::Score && isText && !contains(first, '.') &&
               !isDigit(first.empty() ? ' ' : first.front()) && name.part == Part::Unstated) {
        name = {.topic = Topic::Unknown, .extra = frame.names[column.index]}; // loss = "hinge"
    } else if (isText && name.topic <= Topic::Index && (first.starts_with('{') || contains(first, '='))) {
        name = {Topic::Params};
    } else if (column.content.numbers > column.content.wholeNumbers && name.topic >= Topic::Index &&
               name.topic <= Topic::MetricName && !isFoldLabel(first)) {
        name = {.topic = name.topic == Topic::MetricName ? Topic::Score : Topic::Unknown,
                .extra = name.topic == Topic::MetricName ? "" : frame.names[column.index]};
    }
}

void guessSize(Guess& guess) {
    GuessedColumn* best = nullptr;
    for (GuessedColumn& column : guess.columns) {
        // scikit-learn's test_size=0.2 is a setting, not a count.
        const bool isShare = column.isAbout(Topic::Size) && guess.frame.text(0, column.index).starts_with("0.") &&
                             guess.distinct({&column}) == 1;
        const auto rank = [](const GuessedColumn& c) {
            return c.name.part == Part::CrossValidation ? Part::Validation : c.name.part;
        };
        if (column.isAbout(Topic::Size) && !isShare && (!best || rank(column) > rank(*best))) {
            best = &column;
        }
    }
    if (best && !guess.has(Role::Size)) {
        best->mapping.role = Role::Size;
    }
}

/// An unknown column is a hyperparameter if it has a usual name, or if its numbers recur as those of a grid do.
void guessHyperparameters(Guess& guess) {
    for (GuessedColumn& column : guess.columns) {
        const std::string& name = guess.frame.names[column.index];
        const bool recurs = column.isAbout(Topic::Unknown) && column.content.isNumeric() && !name.empty() &&
                            guess.distinct({&column}) < guess.frame.rows.size();
        if (column.isAbout(Topic::Params) || column.isAbout(Topic::Parameter) || recurs ||
            (column.isAbout(Topic::Unknown) && isUsualHyperparameter(name))) {
            column.mapping.role = Role::Params;
        }
        if (column.mapping.role != Role::Params) {
            continue;
        }
        const std::string_view first = guess.frame.text(0, column.index);
        if (column.name.topic == Topic::Params || first.starts_with('{') || contains(first, '=')) {
            const bool ofOneModel = std::ranges::any_of(
                guess.with(Role::Outer), [&](auto* outer) { return outer->mapping.model == column.name.extra; });
            column.mapping.model = ofOneModel ? column.name.extra : "";
        } else {
            column.mapping.parameter = column.name.topic == Topic::Parameter && !column.name.extra.empty()
                                           ? column.name.extra
                                           : guess.frame.label(column.index);
        }
    }
}

bool isSearch(Guess& guess) {
    const bool hasOwnOuter = std::ranges::any_of(guess.with(Role::Outer), [&](const GuessedColumn* column) {
        return column->chosen || (guess.result.foldsAreNamed && guess.result.scoresAreNamed && !column->name.isMean &&
                                  column->name.part != Part::Unstated);
    });
    const bool numbersTrials = std::ranges::any_of(guess.columns, [&](const GuessedColumn& column) {
        return column.mapping.role == Role::Fold && !column.chosen &&
               isOneOf(lowerCase(guess.frame.names[column.index]), "number|trial|trial_id|trial_number|trial id");
    });
    const bool hasMeanTest =
        std::ranges::any_of(guess.frame.names, [](const std::string& name) { return name.starts_with("mean_test_"); });
    const bool hasFolds =
        std::ranges::any_of(guess.with(Role::Fold), [](auto* column) { return column->name.topic == Topic::Fold; });
    return !hasOwnOuter && ((guess.mentions(Topic::SearchOnly) && (hasMeanTest || !hasFolds)) ||
                            ((numbersTrials || (hasMeanTest && !hasFolds)) && guess.has(Role::Params)));
}

bool holdsOnlyMeans(Guess& guess) {
    const std::vector<GuessedColumn*> outers = guess.with(Role::Outer);
    if (std::ranges::any_of(outers, &GuessedColumn::chosen)) {
        return false;
    }
    const auto isMean = [&](const GuessedColumn* column) {
        const std::string_view first = guess.frame.text(0, column->index);
        return column->name.isMean || contains(first, "±") || contains(first, "+/-") || contains(first, " (");
    };
    const bool hasSpread = std::ranges::any_of(
        guess.columns, [](auto& column) { return column.name.topic == Topic::Spread && !column.name.isMean; });
    if (outers.empty()) {
        return guess.mentions(Topic::Spread) ||
               std::ranges::any_of(guess.columns, [&](const GuessedColumn& column) { return isMean(&column); });
    }
    std::vector<GuessedColumn*> series = guess.with(Role::Model);
    const bool rowForEachModel = !series.empty() && guess.distinct(series) > 1;
    for (const Role role : {Role::Metric, Role::Dataset, Role::Part}) {
        std::ranges::copy(guess.with(role), std::back_inserter(series));
    }
    return !guess.result.foldsAreNamed && (hasSpread || std::ranges::all_of(outers, isMean) ||
                                           (rowForEachModel && guess.distinct(series) == guess.frame.rows.size()));
}

/// With no folds named, a hyperparameter that rises from row to row is more likely a grid than the folds' choices.
void doubtGrid(Guess& guess) {
    const std::vector<GuessedColumn*> outers = guess.with(Role::Outer);
    const std::vector<GuessedColumn*> params = guess.with(Role::Params);
    const std::size_t rows = guess.frame.rows.size();
    if (guess.result.foldsAreNamed || outers.empty() || outers.front()->chosen || params.empty() ||
        guess.has(Role::Inner) || rows < 3 || guess.distinct(params) < rows) {
        return;
    }
    const auto rises = [&](const GuessedColumn* column) {
        std::vector<double> values;
        for (std::size_t row = 0; row < rows; ++row) {
            values.push_back(
                typedScoreCell(guess.frame.text(row, column->index), DecimalMark::Comma).number().value_or(0));
        }
        return column->content.isNumeric() && std::ranges::is_sorted(values) && values.front() < values.back();
    };
    if (const auto rising = std::ranges::find_if(params, rises); rising != params.end()) {
        guess.result.doubts.push_back(
            {cat(guess.quoted(**rising), " rises from row to row, as among the candidates of one search, whose scores "
                                         "are no estimate. Are the rows really outer folds?"),
             guess.option(Role::Outer, *outers.front())});
    }
}

std::optional<std::string> obstacleOf(Guess& guess) {
    if (isSearch(guess)) {
        return "The rows are the candidates or trials of one hyperparameter search, not outer folds, and their scores "
               "are optimistic. "
               "Run the search inside an outer cross-validation, and give one score for each outer fold.";
    }
    if (!guess.has(Role::Inner) || guess.has(Role::Outer)) {
        if (holdsOnlyMeans(guess)) {
            return std::string(meansOnlyMessage);
        }
    }
    if (!guess.has(Role::Outer) && !guess.has(Role::Inner) && !guess.has(Role::Train) && !guess.has(Role::Params)) {
        return "No column of scores was found. Name the column of outer scores \"outer\", or choose it with --column "
               "outer=NAME.";
    }
    return std::nullopt;
}

} // namespace

std::vector<std::size_t> Mapping::columnsWith(Role role) const {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns[column].role == role) {
            found.push_back(column);
        }
    }
    return found;
}

std::optional<std::size_t> Mapping::columnWith(Role role) const {
    const std::vector<std::size_t> found = columnsWith(role);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

Mapping guessMapping(const Frame& frame, const ReadOptions& options) {
    if (frame.rows.empty() || frame.names.empty()) {
        return {.columns = std::vector<ColumnMapping>(frame.names.size()), .obstacle = std::string(meansOnlyMessage)};
    }
    Guess guess{frame, options};
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        guess.columns.push_back({column, understand(frame.names[column]), contentOf(frame, column)});
        correctByContent(frame, guess.columns.back());
    }
    for (const ColumnChoice& choice : options.columns) {
        GuessedColumn& column = guess.columns[findColumn(frame, choice.column)];
        column.chosen = true;
        column.mapping.role = choice.role;
    }
    guessKeys(guess);
    guessScores(guess);
    guessSize(guess);
    guessHyperparameters(guess);
    guessDecimalMarks(guess);
    doubtGrid(guess);
    guess.result.obstacle = obstacleOf(guess);
    for (GuessedColumn& column : guess.columns) {
        guess.result.columns.push_back(std::move(column.mapping));
    }
    return std::move(guess.result);
}

} // namespace ncv
