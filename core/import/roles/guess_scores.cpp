#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/guess.h"
#include "core/study/metrics/catalogue.h"
#include "core/table/workbook/dates.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Columns = std::vector<GuessedColumn*>;

std::string unsignedKey(const std::string& metric) {
    const std::string key = metricKey(metric);
    return key.starts_with('-') ? key.substr(1) : key;
}

/// Columns that are named as scores, or that the user made scores.
Columns namedScores(Guess& guess) {
    Columns scores;
    for (GuessedColumn& column : guess.columns) {
        const bool isOuterSlot =
            column.isFree() && column.name.topic == Topic::Score && column.name.part == Part::Outer;
        if (column.isAbout(Topic::Score) || isOuterSlot || (column.chosen && isScore(column.mapping.role))) {
            scores.push_back(&column);
        }
    }
    return scores;
}

/// Left-over words name models where they vary over one metric: "svm_auc" beside "rf_auc".
void nameMetricsAndModels(Guess& guess, const Columns& scores) {
    std::map<std::string, std::set<std::string>> extras;
    for (const GuessedColumn* column : scores) {
        extras[metricKey(column->name.metric)].insert(column->name.extra);
    }
    for (GuessedColumn* column : scores) {
        const ColumnName& name = column->name;
        const std::set<std::string>& others = extras[metricKey(name.metric)];
        const bool varies =
            !name.metric.empty() && others.size() > 1 && !others.contains("") && !guess.has(Role::Model);
        if (name.topic != Topic::Score) {
            const bool several = guess.with(column->mapping.role).size() > 1;
            (guess.options.unknownColumnsAreMetrics() ? column->mapping.metric : column->mapping.model) =
                several ? guess.frame.label(column->index) : "";
        } else if (varies || (name.extraIsModel && (!name.metric.empty() || others.size() > 1))) {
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

bool sameSeries(const GuessedColumn& a, const GuessedColumn& b) {
    return a.mapping.model == b.mapping.model && unsignedKey(a.mapping.metric) == unsignedKey(b.mapping.metric);
}

Role roleByPart(Guess& guess, const GuessedColumn& column, const Columns& scores) {
    const auto other = [&](auto holds) {
        return std::ranges::any_of(scores, [&](const GuessedColumn* c) { return c != &column && holds(*c); });
    };
    const auto isHeldOut = [](const GuessedColumn& c) {
        return c.chosen ? c.mapping.role == Role::Outer : c.name.part == Part::Test || c.name.part == Part::Outer;
    };
    const auto isBareTwin = [&](const GuessedColumn& c) {
        return !c.chosen && c.name.part == Part::Unstated && sameSeries(c, column);
    };
    switch (column.name.part) {
    case Part::Train:
        return Role::Train;
    case Part::Inner:
        return Role::Inner;
    case Part::Validation:
        return other(isHeldOut) ? Role::Inner : Role::Outer;
    case Part::CrossValidation:
        return other(isHeldOut) ||
                       other([](const GuessedColumn& c) { return c.name.part == Part::Unstated && !c.name.isMean; })
                   ? Role::Inner
                   : Role::Outer;
    case Part::Test:
        // A search's own "mean_test_score", beside the outer score.
        return column.name.isMean && guess.result.foldsAreNamed &&
                       other([](auto& c) { return c.name.part == Part::Outer; })
                   ? Role::Inner
                   : Role::Outer;
    default:
        return guess.mentions(Topic::InnerOnly) && !other(isBareTwin) ? Role::Inner : Role::Outer;
    }
}

/// Keras calls the training loss "loss" and the held-out one "val_loss"; others mean the reverse.
void askAboutBareBesideValidation(Guess& guess) {
    for (GuessedColumn* validation : guess.with(Role::Outer)) {
        for (GuessedColumn* bare : validation->name.part == Part::Validation ? guess.with(Role::Outer) : Columns()) {
            if (bare->name.part == Part::Unstated && !bare->chosen && !validation->chosen &&
                sameSeries(*bare, *validation)) {
                bare->mapping.role = Role::Train;
                guess.ask("training_or_outer",
                          cat("Is ", guess.quoted(*bare), " the training score beside ", guess.quoted(*validation),
                              ", or the outer one?"),
                          *bare, {guess.choice(Role::Train, *bare), guess.choice(Role::Outer, *bare)});
            }
        }
    }
}

/// Of two columns for one place, the one whose name is more explicit stays.
void dropRivals(Guess& guess, Role role) {
    const auto rank = [](const GuessedColumn& column) {
        const Part part = column.name.part;
        const bool explicitly = part == Part::Inner || part == Part::Outer || part == Part::Test;
        return std::tuple(column.chosen, !column.content.isEmpty(), !column.name.isMean, explicitly);
    };
    std::map<std::pair<std::string, std::string>, GuessedColumn*> holders;
    for (GuessedColumn* column : guess.with(role)) {
        GuessedColumn*& holder = holders[{column->mapping.model, unsignedKey(column->mapping.metric)}];
        if (!holder) {
            holder = column;
            continue;
        }
        if (rank(*column) == rank(*holder)) {
            guess.ask("rival_columns",
                      cat("Both ", guess.quoted(*holder), " and ", guess.quoted(*column), " could be the ",
                          keyword(role), " score. Which is it?"),
                      *column, {guess.choice(role, *holder), guess.choice(role, *column)});
        } else if (rank(*column) > rank(*holder)) {
            std::swap(holder, column);
        }
        column->mapping.role = Role::Ignore;
    }
}

/// Finds the outer column that a training or inner column belongs to.
GuessedColumn* partnerOf(Guess& guess, const GuessedColumn& column, const Columns& outers) {
    Columns ofModel;
    std::ranges::copy_if(outers, std::back_inserter(ofModel),
                         [&](const GuessedColumn* outer) { return outer->mapping.model == column.mapping.model; });
    const std::string key = unsignedKey(column.mapping.metric);
    for (const std::string& wanted : {key, column.mapping.metric.empty() ? unsignedKey(guess.options.metric) : key}) {
        const auto found = std::ranges::find(
            ofModel, wanted, [](const GuessedColumn* outer) { return unsignedKey(outer->mapping.metric); });
        if (found != ofModel.end()) {
            return *found;
        }
    }
    const bool oneIsUnnamed = ofModel.size() == 1 && (column.chosen || column.mapping.metric.empty() ||
                                                      ofModel.front()->mapping.metric.empty());
    return oneIsUnnamed ? ofModel.front() : nullptr;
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

void pairWithOuterScores(Guess& guess, Role role) {
    const Columns outers = guess.with(Role::Outer);
    for (GuessedColumn* column : outers.empty() ? Columns() : guess.with(role)) {
        GuessedColumn* outer = partnerOf(guess, *column, outers);
        if (!outer) {
            column->mapping.role = Role::Ignore;
            guess.result.notes.push_back(unpairedColumnNote(guess, *column, role, *outers.front()));
        } else if (outer->mapping.metric.empty() && !guess.has(Role::Metric) && guess.with(role).size() == 1) {
            outer->mapping.metric = column->mapping.metric;
        } else {
            const bool bothNamed = !column->mapping.metric.empty() && !outer->mapping.metric.empty();
            column->mapping.negate = bothNamed && metricKindOf(column->mapping.metric).namedNegative !=
                                                      metricKindOf(outer->mapping.metric).namedNegative;
            column->mapping.metric = outer->mapping.metric;
        }
    }
}

/// Fold, size, training, inner, outer: the order of our own table.
bool guessOwnOrder(Guess& guess, Columns& numeric) {
    const bool startsWithSizes = numeric.size() == 4 && numeric[0]->content.isWhole() && !numeric[1]->content.isWhole();
    if (guess.frame.hasHeader || !startsWithSizes) {
        return false;
    }
    const std::array roles{Role::Size, Role::Train, Role::Inner, Role::Outer};
    for (std::size_t i = 0; i < roles.size(); ++i) {
        numeric[i]->mapping.role = roles.at(i);
    }
    return true;
}

/// Beside columns that are read as scores, one of dates or of some numbers is probably damaged.
void noteDamagedColumns(Guess& guess) {
    for (const GuessedColumn& column : guess.columns) {
        const bool isSuspect =
            column.isAbout(Topic::Unknown) && !column.content.isNumeric() && !isUsualHyperparameter(column.name.extra);
        for (std::size_t row = 0; isSuspect && row < std::min<std::size_t>(guess.frame.rows.size(), 50); ++row) {
            const std::string_view text = guess.frame.text(row, column.index);
            if (isDate(text) ||
                (column.content.numbers > column.content.wholeNumbers && !looksNumeric(text) && !isMissing(text))) {
                guess.result.notes.push_back(Diagnostic::note(
                    "text_column",
                    cat(guess.quoted(column), " was left out, because it holds text such as ", inQuotes(text), "."),
                    {"If these are scores, correct them: a spreadsheet may turn numbers into dates."}));
                break;
            }
        }
    }
}

void takeUnknownColumnsAsScores(Guess& guess) {
    noteDamagedColumns(guess);
    Columns numeric;
    for (GuessedColumn& column : guess.columns) {
        if ((column.isAbout(Topic::Unknown) || column.isAbout(Topic::Index)) && column.content.isNumeric()) {
            numeric.push_back(&column);
        }
    }
    const bool unnamed = std::ranges::all_of(numeric, [&](auto* column) {
        return guess.frame.names[column->index].empty() || isDigit(guess.frame.names[column->index].front());
    });
    if (numeric.size() > 1 && unnamed && !guess.options.unknownColumnsAreMetrics()) {
        // Outer scores usually come last, and a few choices are enough beside the means to name any column.
        constexpr std::size_t mostChoices = 4;
        std::vector<Choice> choices;
        for (const GuessedColumn* column : std::span(numeric).last(std::min(numeric.size(), mostChoices))) {
            choices.push_back(guess.choice(Role::Outer, *column));
        }
        guess.result.questions.push_back(
            Diagnostic::question("unnamed_columns", "The columns have no names. Which holds the outer scores?",
                                 {.choices = std::move(choices)}));
    }
    if (guessOwnOrder(guess, numeric)) {
        return;
    }
    // Beside fractions, a column of whole numbers is a count or a setting.
    if (!std::ranges::all_of(numeric, [](auto* column) { return column->content.isWhole(); }) &&
        guess.frame.hasHeader) {
        std::erase_if(numeric, [&](GuessedColumn* column) {
            return column->content.isWhole() && isUsualHyperparameter(column->name.extra);
        });
    }
    const bool asMetrics =
        guess.options.unknownColumnsAreMetrics() || (guess.has(Role::Model) && !guess.has(Role::Metric));
    std::vector<std::string> names;
    for (GuessedColumn* column : numeric) {
        column->mapping.role = Role::Outer;
        if (numeric.size() > 1 || !unnamed) {
            (asMetrics ? column->mapping.metric : column->mapping.model) = guess.frame.label(column->index);
            names.push_back(guess.quoted(*column));
        }
    }
    if (!names.empty() && !asMetrics) {
        const Choice asMetricsInstead{Setting::UnknownColumns, std::string(keyword(UnknownColumns::Metrics)),
                                      "They are metrics"};
        const std::string_view reading = names.size() > 1 ? " were read as one model each." : " was read as a model.";
        guess.result.notes.push_back(Diagnostic::note(
            "columns_as_models", cat("No column is named as a score, so ", listInWords(names), reading),
            {.choices = {asMetricsInstead}}));
    }
}

} // namespace

void guessScores(Guess& guess) {
    const Columns scores = namedScores(guess);
    nameMetricsAndModels(guess, scores);
    // "Mean AUC" beside a column for each model sums up that row.
    const bool onlyMeans =
        guess.result.foldsAreNamed &&
        std::ranges::all_of(scores,
                            [](auto* c) { return c->name.isMean && !c->chosen && c->name.part == Part::Unstated; }) &&
        std::ranges::count_if(guess.columns,
                              [](auto& c) { return c.isAbout(Topic::Unknown) && c.content.isNumeric(); }) > 1;
    if (scores.empty() || onlyMeans) {
        takeUnknownColumnsAsScores(guess);
        return;
    }
    guess.result.scoresAreNamed = true;
    for (GuessedColumn* column : scores) {
        if (!column->chosen) {
            column->mapping.role = roleByPart(guess, *column, scores);
        }
    }
    askAboutBareBesideValidation(guess);
    dropRivals(guess, Role::Outer);
    for (const Role role : {Role::Inner, Role::Train}) {
        pairWithOuterScores(guess, role);
        dropRivals(guess, role);
    }
    // A column named only now, by its partner, passes the name on to the other.
    pairWithOuterScores(guess, Role::Inner);
}

} // namespace ncv
