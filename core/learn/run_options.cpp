#include "core/learn/run_options.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ncv {
namespace {

constexpr std::string_view logGridPrefix = "log:";
// Within these bounds a penalty, its inverse and their squares all fit a double.
constexpr double smallestPenalty = 1e-100;
constexpr double largestPenalty = 1e100;

Diagnostic malformedGrid(std::string_view text) {
    return Diagnostic::refusal(
        "malformed_grid", cat("The grid ", inQuotes(text), " will not do."),
        {"Give values of at least 0, such as 0.01,0.1,1, or powers of ten, such as log:-3:3:13."});
}

Diagnostic gridTooLong() {
    return Diagnostic::refusal(
        codes::pastLimit,
        cat("The grid has more than ", withThousands(limits::gridValues), " values, which is the limit."),
        {"A few dozen are enough."});
}

/// Absent unless every part is a finite number. A comma within a part is a decimal mark.
std::optional<std::vector<double>> parseFiniteNumbers(const std::vector<std::string_view>& parts) {
    std::vector<double> values;
    for (const std::string_view part : parts) {
        const DecimalMark mark = contains(part, ',') ? DecimalMark::Comma : DecimalMark::Point;
        const std::optional<double> value = parseNumber(part, mark);
        if (!value || !std::isfinite(*value)) {
            return std::nullopt;
        }
        values.push_back(*value);
    }
    return values;
}

/// NumPy's logspace: powers of ten, with exponents evenly spaced from `first` to exactly `last`.
std::vector<double> logspace(double first, double last, std::size_t count) {
    if (count == 1) {
        return {std::pow(10.0, first)};
    }
    const double step = (last - first) / static_cast<double>(count - 1);
    std::vector<double> values;
    for (std::size_t index = 0; index + 1 < count; ++index) {
        values.push_back(std::pow(10.0, first + static_cast<double>(index) * step));
    }
    values.push_back(std::pow(10.0, last));
    return values;
}

/// Reads "log:FIRST:LAST:COUNT".
Result<std::vector<double>> parseLogGrid(std::string_view text) {
    const auto numbers = parseFiniteNumbers(split(text.substr(logGridPrefix.size()), ':'));
    if (!numbers || numbers->size() != 3) {
        return malformedGrid(text);
    }
    const double first = (*numbers)[0];
    const double last = (*numbers)[1];
    const double count = (*numbers)[2];

    if (count < 1 || count != std::floor(count)) {
        return malformedGrid(text);
    }
    if (count > limits::gridValues) {
        return gridTooLong();
    }
    return logspace(first, last, static_cast<std::size_t>(count));
}

/// Reads values between commas, or between semicolons if there are any.
Result<std::vector<double>> parseListedGrid(std::string_view text) {
    const char separator = contains(text, ';') ? ';' : ',';
    const auto values = parseFiniteNumbers(split(text, separator));
    if (!values) {
        return malformedGrid(text);
    }
    if (values->size() > limits::gridValues) {
        return gridTooLong();
    }
    return *values;
}

bool isUsablePenalty(double value) {
    return value == 0 || (value >= smallestPenalty && value <= largestPenalty);
}

/// Whether a model needs its penalty above 0. If none is named, the default may turn out to be logistic.
bool needsPositivePenalty(const std::vector<Learner>& learners) {
    const auto has = [&](Learner learner) { return std::ranges::count(learners, learner) > 0; };
    return learners.empty() || has(Learner::Lasso) || has(Learner::Logistic);
}

/// Absent for the baseline, which suits either problem.
std::optional<ProblemType> problemOf(Learner learner) {
    if (learner == Learner::Baseline) {
        return std::nullopt;
    }
    if (learner == Learner::Logistic) {
        return ProblemType::Classification;
    }
    return ProblemType::Regression;
}

std::set<ProblemType> impliedProblems(const RunOptions& options) {
    std::set<ProblemType> problems;
    for (const Learner learner : options.learners) {
        if (const auto problem = problemOf(learner)) {
            problems.insert(*problem);
        }
    }
    if (options.metric) {
        problems.insert(problemOf(*options.metric));
    }
    return problems;
}

} // namespace

Result<std::vector<double>> parseGrid(std::string_view text) {
    text = trim(text);
    const bool isLogarithmic = text.starts_with(logGridPrefix);
    auto grid = isLogarithmic ? parseLogGrid(text) : parseListedGrid(text);
    if (grid && !std::ranges::all_of(*grid, isUsablePenalty)) {
        return malformedGrid(text);
    }
    return grid;
}

std::optional<Diagnostic> conflictIn(const RunOptions& options) {
    const auto grid = parseGrid(options.grid);
    if (!grid) {
        return grid.error();
    }
    const bool gridHasZero = std::ranges::count(*grid, 0.0) > 0;
    if (gridHasZero && needsPositivePenalty(options.learners)) {
        return Diagnostic::refusal(
            "malformed_grid", "Only ridge can take 0 in its grid.",
            {"Use a small value instead, such as 0.0001. With decimal commas, put semicolons between the values."});
    }

    if (impliedProblems(options).size() > 1) {
        return Diagnostic::refusal("conflicting_options", "Regression and classification cannot be mixed.",
                                   {"ridge, lasso and ols go with r2, rmse, mse and mae; logistic goes with roc_auc, "
                                    "accuracy, balanced_accuracy, f1, log_loss and brier."});
    }

    const std::set<Learner> distinctLearners(options.learners.begin(), options.learners.end());
    if (distinctLearners.size() < options.learners.size()) {
        return Diagnostic::refusal("conflicting_options", "A model is named twice.", {"Name each once."});
    }

    const bool tooFewFolds = options.outerFolds < 2 || options.innerFolds < 2;
    const bool tooManyFolds = options.outerFolds * options.repeats > limits::rows;
    if (tooFewFolds || tooManyFolds) {
        return Diagnostic::refusal(
            "conflicting_options",
            cat("A run needs at least 2 outer and 2 inner folds, and outer folds × repeats can be ",
                withThousands(limits::rows), " at most."),
            {"Change the folds or the repeats."});
    }
    return std::nullopt;
}

ProblemType problemSuggestedBy(const DataColumn& target) {
    const bool holdsClasses = !target.isNumeric || target.distinct == 2;
    return holdsClasses ? ProblemType::Classification : ProblemType::Regression;
}

ProblemType problemFor(const RunOptions& options, const DataColumn& target) {
    const std::set<ProblemType> implied = impliedProblems(options);
    if (implied.empty()) {
        return problemSuggestedBy(target);
    }
    return *implied.begin();
}

std::size_t fitsFor(const RunOptions& options) {
    const auto tuned = static_cast<std::size_t>(std::ranges::count_if(options.learners, isTuned));
    const std::size_t searchFits = tuned * options.innerFolds * parseGrid(options.grid)->size();
    const std::size_t refits = options.learners.size();
    return options.outerFolds * options.repeats * (searchFits + refits);
}

} // namespace ncv
