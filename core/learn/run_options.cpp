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

std::optional<ProblemType> problemOf(Learner learner) {
    if (learner == Learner::Baseline) {
        return std::nullopt;
    }
    return learner == Learner::Logistic ? ProblemType::Classification : ProblemType::Regression;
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
    const bool logarithmic = text.starts_with("log:");
    const auto malformed =
        Diagnostic::refusal("malformed_grid", cat("The grid ", inQuotes(text), " will not do."),
                            {"Give values of at least 0, such as 0.01,0.1,1, or powers of ten, such as log:-3:3:13."});
    const auto tooLong = Diagnostic::refusal(
        codes::pastLimit,
        cat("The grid has more than ", withThousands(limits::gridValues), " values, which is the limit."),
        {"A few dozen are enough."});
    std::vector<double> values;
    const char separator = contains(text, ';') ? ';' : ',';
    for (const std::string_view part : logarithmic ? split(text.substr(4), ':') : split(text, separator)) {
        const auto value = parseNumber(part, contains(part, ',') ? DecimalMark::Comma : DecimalMark::Point);
        if (!value || !std::isfinite(*value)) {
            return malformed;
        }
        values.push_back(*value);
    }
    if (logarithmic) {
        if (values.size() != 3 || values[2] < 1 || values[2] != std::floor(values[2])) {
            return malformed;
        }
        if (values[2] > limits::gridValues) {
            return tooLong;
        }
        const double first = values[0];
        const double last = values[1];
        values.resize(static_cast<std::size_t>(values[2]));
        const double step = values.size() > 1 ? (last - first) / static_cast<double>(values.size() - 1) : 0;
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] = std::pow(
                10.0, index > 0 && index + 1 == values.size() ? last : first + static_cast<double>(index) * step);
        }
    }
    if (values.size() > limits::gridValues) {
        return tooLong;
    }
    const auto isUsable = [](double value) { return value == 0 || (value >= 1e-100 && value <= 1e100); };
    return std::ranges::all_of(values, isUsable) ? Result(values) : malformed;
}

std::optional<Diagnostic> conflictIn(const RunOptions& options) {
    const auto grid = parseGrid(options.grid);
    if (!grid) {
        return grid.error();
    }
    const auto has = [&](Learner learner) { return std::ranges::count(options.learners, learner) > 0; };
    if (std::ranges::count(*grid, 0.0) > 0 &&
        (has(Learner::Lasso) || has(Learner::Logistic) || options.learners.empty())) {
        return Diagnostic::refusal(
            "malformed_grid", "Only ridge can take 0 in its grid.",
            {"Use a small value instead, such as 0.0001. With decimal commas, put semicolons between the values."});
    }
    if (impliedProblems(options).size() > 1) {
        return Diagnostic::refusal("conflicting_options", "Regression and classification cannot be mixed.",
                                   {"ridge, lasso and ols go with r2, rmse, mse and mae; logistic goes with roc_auc, "
                                    "accuracy, balanced_accuracy, f1, log_loss and brier."});
    }
    if (std::set(options.learners.begin(), options.learners.end()).size() < options.learners.size()) {
        return Diagnostic::refusal("conflicting_options", "A model is named twice.", {"Name each once."});
    }
    if (options.outerFolds < 2 || options.innerFolds < 2 || options.outerFolds * options.repeats > limits::rows) {
        return Diagnostic::refusal(
            "conflicting_options",
            cat("A run needs at least 2 outer and 2 inner folds, and outer folds × repeats can be ",
                withThousands(limits::rows), " at most."),
            {"Change the folds or the repeats."});
    }
    return std::nullopt;
}

ProblemType problemSuggestedBy(const DataColumn& target) {
    return !target.isNumeric || target.distinct == 2 ? ProblemType::Classification : ProblemType::Regression;
}

ProblemType problemFor(const RunOptions& options, const DataColumn& target) {
    const std::set<ProblemType> implied = impliedProblems(options);
    return implied.empty() ? problemSuggestedBy(target) : *implied.begin();
}

std::size_t fitsFor(const RunOptions& options) {
    const auto tuned = static_cast<std::size_t>(std::ranges::count_if(options.learners, isTuned));
    return options.outerFolds * options.repeats *
           (tuned * options.innerFolds * parseGrid(options.grid)->size() + options.learners.size());
}

} // namespace ncv
