#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/guess.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

namespace ncv {
namespace {

/// The metric's key without its sign, so that "neg_mse" and "mse" match.
std::string unsignedKey(const std::string& metric) {
    std::string key = metricKey(metric);
    if (key.starts_with('-')) {
        key.erase(0, 1);
    }
    return key;
}

/// Columns that are named as scores, or that the user made scores.
GuessedColumns namedScores(Guess& guess) {
    GuessedColumns scores;
    for (GuessedColumn& column : guess.columns) {
        // A column that is named "outer" counts even if it is empty, so that no other takes its place.
        const bool isNamedOuter =
            column.isFree() && column.name.topic == Topic::Score && column.name.part == Part::Outer;
        const bool isChosenScore = column.chosenByUser && isScore(column.mapping.role);
        if (column.isAbout(Topic::Score) || isNamedOuter || isChosenScore) {
            scores.push_back(&column);
        }
    }
    return scores;
}

/// For a column that only the user calls a score. If several have its role, their names tell them apart.
void nameChosenScore(Guess& guess, GuessedColumn& column) {
    if (guess.with(column.mapping.role).size() <= 1) {
        return;
    }
    if (guess.options.unknownColumnsAreMetrics()) {
        column.mapping.metric = guess.frame.label(column.index);
    } else {
        column.mapping.model = guess.frame.label(column.index);
    }
}

/// Whether the left-over words of a name are a model's. `extras` has those of all columns with the same metric.
bool extraNamesModel(Guess& guess, const ColumnName& name, const std::set<std::string>& extras) {
    const bool hasMetric = !name.metric.empty();
    const bool extrasVary = extras.size() > 1;
    if (name.extraIsModel) {
        return hasMetric || extrasVary;
    }
    // "svm_auc" beside "rf_auc", but not beside a plain "auc" or a column of models.
    return hasMetric && extrasVary && !extras.contains("") && !guess.has(Role::Model);
}

void nameMetricsAndModels(Guess& guess, const GuessedColumns& scores) {
    std::map<std::string, std::set<std::string>> extrasByMetric;
    for (const GuessedColumn* column : scores) {
        extrasByMetric[metricKey(column->name.metric)].insert(column->name.extra);
    }

    for (GuessedColumn* column : scores) {
        const ColumnName& name = column->name;
        if (name.topic != Topic::Score) {
            nameChosenScore(guess, *column);
        } else if (extraNamesModel(guess, name, extrasByMetric[metricKey(name.metric)])) {
            column->mapping.metric = name.metric;
            column->mapping.model = name.extra;
        } else {
            column->mapping.metric = name.metricAndExtra;
        }

        // Cells that carry their own % sign are read as fractions.
        if (contains(guess.frame.text(0, column->index), '%')) {
            column->mapping.metric = replaceAll(column->mapping.metric, " (%)", "");
        }
    }
}

/// "Mean AUC" beside an unknown column for each model sums up that row, and is not the fold's score.
bool areRowMeans(const Guess& guess, const GuessedColumns& scores) {
    const auto isPlainMean = [](const GuessedColumn* column) {
        return column->name.isMean && column->name.part == Part::Unstated && !column->chosenByUser;
    };
    const auto mayBeModel = [](const GuessedColumn& column) {
        return column.isAbout(Topic::Unknown) && column.content.isNumeric();
    };
    return guess.result.foldsAreNamed && std::ranges::all_of(scores, isPlainMean) &&
           std::ranges::count_if(guess.columns, mayBeModel) > 1;
}

bool sameSeries(const GuessedColumn& a, const GuessedColumn& b) {
    return a.mapping.model == b.mapping.model && unsignedKey(a.mapping.metric) == unsignedKey(b.mapping.metric);
}

bool isHeldOut(const GuessedColumn& column) {
    if (column.chosenByUser) {
        return column.mapping.role == Role::Outer;
    }
    return column.name.part == Part::Test || column.name.part == Part::Outer;
}

/// Whether the name of a column that the user left alone does not say on which rows its score was measured.
bool hasUnstatedPart(const GuessedColumn& column) {
    return !column.chosenByUser && column.name.part == Part::Unstated;
}

/// Names such as "val" and "cv" mean the inner score only if another column has a better claim to be the outer one.
bool isInnerScore(const Guess& guess, const GuessedColumn& column, const GuessedColumns& scores) {
    const auto anyOther = [&](auto predicate) {
        return std::ranges::any_of(scores,
                                   [&](const GuessedColumn* other) { return other != &column && predicate(*other); });
    };
    const auto isPlainScore = [](const GuessedColumn& other) {
        return other.name.part == Part::Unstated && !other.name.isMean;
    };
    const auto isNamedOuter = [](const GuessedColumn& other) { return other.name.part == Part::Outer; };
    const auto isSameScoreWithoutPart = [&](const GuessedColumn& other) {
        return hasUnstatedPart(other) && sameSeries(other, column);
    };

    switch (column.name.part) {
    case Part::Inner:
        return true;
    case Part::Validation:
        return anyOther(isHeldOut);
    case Part::CrossValidation:
        return anyOther(isHeldOut) || anyOther(isPlainScore);
    case Part::Test:
        // A search's own "mean_test_score", beside the outer score.
        return column.name.isMean && guess.result.foldsAreNamed && anyOther(isNamedOuter);
    default:
        // mlr3's inner tuning results do not say "inner" in the score's name.
        return guess.mentions(Topic::InnerOnly) && !anyOther(isSameScoreWithoutPart);
    }
}

Role roleByPart(const Guess& guess, const GuessedColumn& column, const GuessedColumns& scores) {
    if (column.name.part == Part::Train) {
        return Role::Train;
    }
    return isInnerScore(guess, column, scores) ? Role::Inner : Role::Outer;
}

/// Keras calls the training loss "loss" and the held-out one "val_loss". Others mean the reverse, so this reads the
/// names as Keras does, and asks.
void guessTrainingBesideValidation(Guess& guess) {
    for (const GuessedColumn* validation : guess.with(Role::Outer)) {
        if (validation->name.part != Part::Validation || validation->chosenByUser) {
            continue;
        }
        for (GuessedColumn* plain : guess.with(Role::Outer)) {
            if (!hasUnstatedPart(*plain) || !sameSeries(*plain, *validation)) {
                continue;
            }
            plain->mapping.role = Role::Train;
            guess.ask("training_or_outer",
                      cat("Is ", guess.quoted(*plain), " the training score beside ", guess.quoted(*validation),
                          ", or the outer one?"),
                      *plain, {guess.choice(Role::Train, *plain), guess.choice(Role::Outer, *plain)});
        }
    }
}

/// Of two columns with the same role in one series, the higher in rank stays. The criteria count in this order.
auto rankAmongDuplicates(const GuessedColumn& column) {
    const Part part = column.name.part;
    const bool hasData = !column.content.isEmpty();
    const bool partIsExplicit = part == Part::Inner || part == Part::Outer || part == Part::Test;
    return std::tuple(column.chosenByUser, hasData, !column.name.isMean, partIsExplicit);
}

/// Leaves each series one column with this role. Where two rank alike, the first stays and the user is asked.
void dropDuplicateScores(Guess& guess, Role role) {
    std::map<std::pair<std::string, std::string>, GuessedColumn*> keptBySeries;
    for (GuessedColumn* column : guess.with(role)) {
        GuessedColumn*& kept = keptBySeries[{column->mapping.model, unsignedKey(column->mapping.metric)}];
        if (kept == nullptr) {
            kept = column;
            continue;
        }
        if (rankAmongDuplicates(*column) > rankAmongDuplicates(*kept)) {
            kept->mapping.role = Role::Ignore;
            kept = column;
            continue;
        }

        column->mapping.role = Role::Ignore;
        if (rankAmongDuplicates(*column) == rankAmongDuplicates(*kept)) {
            guess.ask("rival_columns",
                      cat("Both ", guess.quoted(*kept), " and ", guess.quoted(*column), " could be the ", keyword(role),
                          " score. Which is it?"),
                      *column, {guess.choice(role, *kept), guess.choice(role, *column)});
        }
    }
}

GuessedColumn* firstWithMetric(const GuessedColumns& columns, const std::string& metric) {
    const std::string key = unsignedKey(metric);
    for (GuessedColumn* column : columns) {
        if (unsignedKey(column->mapping.metric) == key) {
            return column;
        }
    }
    return nullptr;
}

/// The outer column that a training or inner column belongs to, or null.
GuessedColumn* outerColumnOf(const Guess& guess, const GuessedColumn& column, const GuessedColumns& outers) {
    GuessedColumns ofModel;
    std::ranges::copy_if(outers, std::back_inserter(ofModel),
                         [&](const GuessedColumn* outer) { return outer->mapping.model == column.mapping.model; });

    if (GuessedColumn* sameMetric = firstWithMetric(ofModel, column.mapping.metric)) {
        return sameMetric;
    }
    const bool namesNoMetric = column.mapping.metric.empty();
    if (namesNoMetric) {
        if (GuessedColumn* usersMetric = firstWithMetric(ofModel, guess.options.metric)) {
            return usersMetric;
        }
    }

    // The model's only outer column will do, unless the two name different metrics and the user has not paired them.
    if (ofModel.size() != 1) {
        return nullptr;
    }
    GuessedColumn* only = ofModel.front();
    const bool mayPair = column.chosenByUser || namesNoMetric || only->mapping.metric.empty();
    return mayPair ? only : nullptr;
}

/// "neg_mse" and "mse".
bool differInSign(const std::string& metric, const std::string& other) {
    if (metric.empty() || other.empty()) {
        return false;
    }
    return metricKindOf(metric).namedNegative != metricKindOf(other).namedNegative;
}

Diagnostic unpairedColumnNote(const Guess& guess, const GuessedColumn& column, Role role, const GuessedColumn& outer) {
    const std::string start = cat(guess.quoted(column), " was left out, because ");
    if (!column.mapping.metric.empty()) {
        return Diagnostic::note("unpaired_column", start + "no outer score of the same metric stands beside it.");
    }
    return Diagnostic::note(
        "unpaired_column", start + "it does not say which metric it is.",
        {cat("Put the metric in its name, as in \"", keyword(role), "_", outer.mapping.metric, "\".")});
}

/// Gives each column of this role the same metric as its outer column, and ignores those that have none.
void pairWithOuterScores(Guess& guess, Role role) {
    const GuessedColumns outers = guess.with(Role::Outer);
    if (outers.empty()) {
        return;
    }

    for (GuessedColumn* column : guess.with(role)) {
        GuessedColumn* outer = outerColumnOf(guess, *column, outers);
        if (outer == nullptr) {
            column->mapping.role = Role::Ignore;
            guess.result.notes.push_back(unpairedColumnNote(guess, *column, role, *outers.front()));
            continue;
        }

        const bool outerLacksMetric = outer->mapping.metric.empty() && !guess.has(Role::Metric);
        if (outerLacksMetric && guess.with(role).size() == 1) {
            outer->mapping.metric = column->mapping.metric;
        } else {
            column->mapping.negate = differInSign(column->mapping.metric, outer->mapping.metric);
            column->mapping.metric = outer->mapping.metric;
        }
    }
}

} // namespace

void guessScores(Guess& guess) {
    const GuessedColumns scores = namedScores(guess);
    nameMetricsAndModels(guess, scores);
    if (scores.empty() || areRowMeans(guess, scores)) {
        takeUnknownColumnsAsScores(guess);
        return;
    }

    guess.result.scoresAreNamed = true;
    for (GuessedColumn* column : scores) {
        if (!column->chosenByUser) {
            column->mapping.role = roleByPart(guess, *column, scores);
        }
    }
    guessTrainingBesideValidation(guess);

    dropDuplicateScores(guess, Role::Outer);
    for (const Role role : {Role::Inner, Role::Train}) {
        pairWithOuterScores(guess, role);
        dropDuplicateScores(guess, role);
    }
    // The outer column may only now have got its metric, from the training column. The inner column needs it too.
    pairWithOuterScores(guess, Role::Inner);
}

} // namespace ncv
