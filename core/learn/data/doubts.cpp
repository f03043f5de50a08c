#include "core/learn/data/doubts.h"

#include "core/base/cancellation.h"
#include "core/base/text.h"
#include "core/learn/data/column_kinds.h"
#include "core/learn/data/column_meanings.h"
#include "core/learn/data/column_names.h"
#include "core/study/plan/plan_options.h"
#include "core/study/predictions/event_class.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <ranges>
#include <set>
#include <string>
#include <utility>

namespace ncv::inline learn {
namespace {

/// A column with fewer values is more likely a category than a grouping.
constexpr std::size_t fewestGroups = 5;
/// Fewer values than this may well rise, or share a pattern, by chance.
constexpr std::size_t fewestNumberedRows = 10;

bool holdsWholeNumbers(const DataTable& table, std::size_t column) {
    for (std::size_t row = 0; table.columns[column].isNumeric && row < table.rows(); ++row) {
        if (const double value = table.at(row, column); value != std::floor(value) && !std::isnan(value)) {
            return false;
        }
    }
    return table.columns[column].isNumeric && table.columns[column].kind != ColumnKind::Empty;
}

std::size_t countValues(const DataTable& table, std::size_t column) {
    return table.columns[column].isNumeric ? valuesIn(table, column, table.rows()).size()
                                           : table.columns[column].levels.size();
}

/// "P001", "P002": one word, and then digits.
bool areSerialCodes(const std::vector<std::string>& levels) {
    const auto stemOf = [](const std::string& level) {
        return level.substr(0, level.find_last_not_of("0123456789") + 1);
    };
    return std::ranges::all_of(levels, [&, stem = stemOf(levels.front())](const std::string& level) {
        return level.size() > stem.size() + 1 && stemOf(level) == stem && std::ranges::none_of(stem, isDigit);
    });
}

/// Whole numbers, all different, that rise or fall from row to row or leave hardly a gap.
bool isRunningNumber(const DataTable& table, std::size_t column) {
    const std::size_t rows = table.rows();
    if (rows < fewestNumberedRows || table.columns[column].missing > 0 || !table.columns[column].strays.empty() ||
        !holdsWholeNumbers(table, column)) {
        return false;
    }
    std::size_t rises = 0;
    double low = table.at(0, column);
    double high = low;
    for (std::size_t row = 1; row < rows; ++row) {
        const double value = table.at(row, column);
        if (value == table.at(row - 1, column)) {
            return false;
        }
        rises += value > table.at(row - 1, column) ? 1U : 0U;
        low = std::min(low, value);
        high = std::max(high, value);
    }
    constexpr double mostSpanPerRow = 1.25;
    return rises == 0 || rises == rows - 1 ||
           (high - low < mostSpanPerRow * static_cast<double>(rows) && countValues(table, column) == rows);
}

bool standsApart(const DataTable& table, std::size_t column, double code) {
    constexpr double leastRangesAway = 5;
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (const double value = table.at(row, column); value != code && !std::isnan(value)) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    // A negative code needs no distance where nothing else is negative.
    return high > low && (std::max(low - code, code - high) > leastRangesAway * (high - low) || (code < 0 && low >= 0));
}

/// By column, numbers such as -999.
std::multimap<std::size_t, double> numbersOfNines(const DataTable& table) {
    std::set<std::pair<std::size_t, double>> found;
    for (std::size_t index = 0; index < table.values.size(); ++index) {
        if (isMissingCode(table.values[index])) {
            found.emplace(index % table.columns.size(), table.values[index]);
        }
    }
    return {found.begin(), found.end()};
}

Choice choiceOfType(const DataColumn& column, ColumnType type, std::string label) {
    return planChoice("type", cat(column.name, "=", keyword(type)), std::move(label));
}

class Doubter {
public:
    Doubter(const DataFile& file, const Plan& plan, const ColumnUses& uses, ProblemType problem)
        : file_(file), table_(file.table()), plan_(plan), uses_(uses), problem_(problem) {}

    /// A column is asked about once, and the answer may bring another question.
    std::vector<Diagnostic> run() {
        doubtFollowUp();
        doubtEvent();
        doubtGroups();
        doubtLimits();
        doubtMissingCodes();
        for (const std::size_t column : fittedPredictors()) {
            refuseIfCancelled();
            if (!uses_.chosen.contains(column)) {
                doubtRunningNumber(column);
                doubtGiveaway(column);
            }
            doubtCodes(column);
        }
        return std::move(doubts_);
    }

private:
    const DataColumn& at(std::size_t column) const { return table_.columns[column]; }
    std::string quoted(std::size_t column) const { return inQuotes(at(column).name); }

    void ask(std::size_t column, std::string code, std::string sentence, std::vector<Choice> choices) {
        if (asked_.insert(column).second) {
            doubts_.push_back(Diagnostic::question(std::move(code), std::move(sentence),
                                                   {.choices = std::move(choices)}, {.name = at(column).name}));
        }
    }

    std::set<std::size_t> fittedPredictors() const {
        std::set<std::size_t> columns;
        for (std::size_t model = 0; model < plan_.models.size(); ++model) {
            if (!plan_.models[model].isScore()) {
                columns.insert(uses_.ofModels[model].begin(), uses_.ofModels[model].end());
            }
        }
        return columns;
    }

    std::vector<Choice> leaveOutOrKeep(std::size_t column) const {
        std::vector<Choice> choices{planChoice("ignore", at(column).name, "Leave it out"),
                                    planChoice("keep", at(column).name, "Predict from it")};
        if (uses_.predictors.size() == 1) {
            choices.erase(choices.begin());
        }
        return choices;
    }

    bool couldBeEvent(std::size_t column) const { return at(column).distinct >= 2 && at(column).distinct <= 3; }

    bool couldBeTime(std::size_t column) const {
        return at(column).isNumeric && at(column).distinct > fewestGroups &&
               timeSenseOf(at(column).name) != TimeSense::None && *valuesIn(table_, column, table_.rows()).begin() >= 0;
    }

    bool areTimeAndEvent(std::size_t time, std::size_t event) const {
        const bool isTargetOfFollowUp =
            event == uses_.target && at(event).distinct == 2 && timeSenseOf(at(time).name) == TimeSense::FollowUp;
        return couldBeEvent(event) && (namesEvent(at(event).name) || isTargetOfFollowUp) && couldBeTime(time);
    }

    void doubtFollowUp() {
        for (const std::size_t column : uses_.event ? std::set<std::size_t>() : fittedPredictors()) {
            const bool isTime = areTimeAndEvent(column, uses_.target);
            if (uses_.chosen.contains(column) || (!isTime && !areTimeAndEvent(uses_.target, column))) {
                continue;
            }

            const std::size_t time = isTime ? column : uses_.target;
            const std::size_t event = isTime ? uses_.target : column;
            std::vector<Choice> choices{planChoice("ignore", at(column).name, cat("Leave out ", quoted(column))),
                                        planChoice("keep", at(column).name, "Predict from it")};
            const bool asksOneSurvival = !contains(doubts_, "follow_up_time", &Diagnostic::code);
            if (asksOneSurvival && suitsSurvival()) {
                choices.insert(choices.begin(),
                               isTime ? planChoice("follow-up", at(time).name, "Predict the time to the event")
                                      : planChoice("event", at(event).name, "Predict the time to the event"));
            }
            ask(column, "follow_up_time",
                cat(quoted(time), " looks like the follow-up time of ", quoted(event),
                    ", as in survival data with censoring. As a predictor, it would give the outcome away."),
                std::move(choices));
        }
    }

    /// Whether nothing in the plan is for classes or numbers alone.
    bool suitsSurvival() const {
        const auto suits = [](const PlannedModel& model) {
            return model.isScore() || isOneOf(model.learner, "xgboost|baseline") ||
                   (isUsualLearner(model.learner) && model.grids.empty());
        };
        return !plan_.task && !plan_.metric && !plan_.tunedMetric && plan_.furtherMetrics.empty() &&
               !plan_.balancesClasses && !plan_.threshold && std::ranges::all_of(plan_.models, suits);
    }

    void doubtEvent() {
        if (!uses_.event || plan_.roles.positiveClass) {
            return;
        }
        constexpr std::size_t mostKinds = 6;
        const DataColumn& column = at(*uses_.event);
        std::vector<std::string> values = transformed(valuesIn(table_, *uses_.event, mostKinds + 1),
                                                      [&](double value) { return column.textOf(value); });

        const bool isAmbiguous = values.size() == 2 && namesCensoring(column.name);
        if (!isAmbiguous && (values.size() <= 2 || values.size() > mostKinds)) {
            return;
        }
        if (!isAmbiguous) {
            // The one that most sounds like an event comes first.
            std::ranges::iter_swap(values.begin(),
                                   std::ranges::max_element(values, [](const std::string& a, const std::string& b) {
                                       const auto [lesser, greater] = std::minmax(a, b);
                                       return usualPositiveClass(std::array{lesser, greater}) == b;
                                   }));
        }
        std::vector<Choice> choices;
        for (const std::string& value : values) {
            choices.push_back(planChoice("positive", value, cat("The event is ", inQuotes(value))));
        }
        ask(*uses_.event, isAmbiguous ? "event_or_censoring" : "competing_risks",
            isAmbiguous
                ? cat(quoted(*uses_.event), " is named after censoring, so either value may be the event.")
                : cat(quoted(*uses_.event), " has ", values.size(),
                      " values. Competing risks are not modelled: one is the event, and the others count as censored."),
            std::move(choices));
    }

    void doubtGroups() {
        if (uses_.group || uses_.time || plan_.roles.splitsGroups) {
            return;
        }
        for (std::size_t column = 0; column < table_.columns.size(); ++column) {
            const std::size_t present = table_.rows() - at(column).missing;
            const bool recurs = column == uses_.id ? countValues(table_, column) + at(column).strays.size() < present
                                                   : suggestsGroups(file_, column);
            const bool isSettled = column == uses_.target || column == uses_.event || uses_.chosen.contains(column) ||
                                   plan_.meanings.types.contains(at(column).name);
            if (recurs && !isSettled) {
                ask(column, "possible_groups",
                    cat(quoted(column), " has ", withThousands(countValues(table_, column)), " values in ",
                        counted(present, "row"), ". If rows that share one are split, the scores may be far too good."),
                    {planChoice("group", at(column).name, "Keep those rows together"),
                     planChoice("split-groups", "", "They are independent")});
                return;
            }
        }
    }

    void doubtLimits() {
        std::vector<std::size_t> columns = plan_.roles.dropIncompleteRows ? std::vector<std::size_t>() : uses_.needed();
        std::erase_if(columns,
                      [&](std::size_t column) { return countBeyondLimit(at(column)) == 0 || column == uses_.group; });
        if (columns.empty()) {
            return;
        }

        const DataColumn& first = at(columns.front());
        const auto example = std::ranges::find_if(
            first.strays, [&](const StrayCell& stray) { return beyondLimitIn(stray.text, first.mark).has_value(); });
        const std::vector<std::string> others =
            transformed(columns | std::views::drop(1), [&](std::size_t column) { return quoted(column); });
        ask(columns.front(), "detection_limit",
            cat(inQuotes(first.name), " has ", counted(countBeyondLimit(first), "value"), " such as ",
                inQuotes(example->text),
                others.empty() ? "" : cat(", as ", others.size() > 1 ? "have " : "has ", listInWords(others, 3)), "."),
            {planChoice("detection-limit", "half", "Use half the limit"),
             planChoice("detection-limit", "limit", "Use the limit"),
             planChoice("detection-limit", "missing", "Treat as missing")});
    }

    void doubtMissingCodes() {
        for (const auto& [column, code] : numbersOfNines(table_)) {
            const bool isUsed = column == uses_.target || std::ranges::binary_search(uses_.predictors, column);
            if (isUsed && at(column).isNumeric && !at(column).hasStatedType && standsApart(table_, column, code)) {
                ask(column, "missing_value_code",
                    cat(exactText(code), " lies far from all other values of ", quoted(column), "."),
                    {planChoice("missing", cat(at(column).name, "=", exactText(code)), "It means missing"),
                     choiceOfType(at(column), ColumnType::Number, "It is a value")});
            }
        }
    }

    void doubtRunningNumber(std::size_t column) {
        if (!at(column).hasStatedType && isRunningNumber(table_, column)) {
            ask(column, "running_number",
                cat(quoted(column), " looks like a running number. A model could learn the order of the rows from it."),
                leaveOutOrKeep(column));
        }
    }

    void doubtGiveaway(std::size_t column) {
        constexpr double strongShare = 0.4;
        std::vector<OutcomeColumn> outcomes{{uses_.target, problem_ == ProblemType::Classification}};
        if (uses_.event) {
            outcomes.push_back({*uses_.event, true});
        }
        for (const OutcomeColumn outcome : outcomes) {
            if (givesAway(table_, column, outcome, uses_.predictors.size())) {
                ask(column, "target_given_away",
                    cat(quoted(column), " alone tells ", quoted(outcome.index),
                        " almost without error. Is it known only with or after the outcome?"),
                    leaveOutOrKeep(column));
            } else if (isNamedAfter(at(column).name, at(outcome.index).name) &&
                       explainedShare(table_, column, outcome) > strongShare) {
                ask(column, "target_given_away",
                    cat(quoted(column), " is named after ", quoted(outcome.index),
                        " and predicts it strongly. Was it made from the outcome?"),
                    leaveOutOrKeep(column));
            }
        }
    }

    void doubtCodes(std::size_t column) {
        const DataColumn& own = at(column);
        if (own.hasStatedType || own.distinct < 3 || !(own.isWrittenAsText || namesCodes(own.name)) ||
            !holdsWholeNumbers(table_, column)) {
            return;
        }
        std::vector<Choice> choices{choiceOfType(own, ColumnType::Category, "They are categories"),
                                    choiceOfType(own, ColumnType::Number, "They are quantities")};
        const bool areTooMany = namesUnit(own.name) || 2 * countValues(table_, column) > table_.rows();
        if (uses_.chosen.contains(column) && areTooMany) {
            return;
        }
        if (areTooMany && uses_.predictors.size() > 1) {
            choices.insert(choices.begin(), planChoice("ignore", own.name, "Leave it out"));
        }
        ask(column, "codes_as_numbers",
            cat(quoted(column), own.isWrittenAsText ? " is written" : " is named",
                " like a code. Are its numbers categories or quantities?"),
            std::move(choices));
    }

    const DataFile& file_;
    const DataTable& table_;
    const Plan& plan_;
    const ColumnUses& uses_;
    ProblemType problem_;
    std::set<std::size_t> asked_;
    std::vector<Diagnostic> doubts_;
};

} // namespace

bool isMissingCode(double value) {
    const double size = std::abs(value);
    return size >= 99 && (size == 99 || size == 999 || size == 9999 || size == 99'999 || size == 999'999);
}

bool suggestsGroups(const DataFile& file, std::size_t column) {
    constexpr std::size_t mostRowsPerCode = 20;
    const DataTable& table = file.table();
    const DataColumn& own = table.columns[column];
    const bool hasCodes =
        own.levels.size() >= std::max(fewestNumberedRows, table.rows() / mostRowsPerCode) && areSerialCodes(own.levels);
    if (own.distinct < fewestGroups || own.kind == ColumnKind::Date || !(hasCodes || namesUnit(own.name)) ||
        (own.isNumeric && !holdsWholeNumbers(table, column))) {
        return false;
    }
    return countValues(table, column) + own.strays.size() + own.missing < table.rows();
}

std::vector<Diagnostic> doubtsAboutColumns(const DataFile& file, const Plan& plan, const ColumnUses& uses,
                                           ProblemType problem) {
    return Doubter(file, plan, uses, problem).run();
}

} // namespace ncv::inline learn
