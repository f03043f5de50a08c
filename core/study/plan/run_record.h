#pragma once

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/ranges.h"
#include "core/study/param_set.h"
#include "core/study/plan/outcome.h"
#include "core/study/plan/plan.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline study {

// What a run on a data table leaves in a study, beside the scores.

struct Coefficient {
    std::string column;
    double value = 0;
    bool operator==(const Coefficient&) const = default;
};

/// One output of a linear model, in the data's own units.
struct LinearTerms {
    std::string className; ///< Only where each of three or more classes has an output.
    double intercept = 0;
    std::vector<Coefficient> coefficients;

    bool operator==(const LinearTerms&) const = default;
};

/// The model tuned again on all rows.
struct FinalModel {
    ParamSet params;
    std::vector<LinearTerms> terms;    ///< Empty unless it is linear.
    std::vector<std::string> selected; ///< Empty unless predictors were selected.
    OutputKind output = OutputKind::Values;
    std::size_t candidate = 0;       ///< Its place in the grid.
    std::optional<double> threshold; ///< If one was tuned.
    CumulativeHazard baseline;       ///< For times, that of a row whose log hazard is 0.

    bool operator==(const FinalModel&) const = default;
};

struct TunedParameter {
    std::string name;
    std::string gridText;
    std::vector<double> values;

    bool operator==(const TunedParameter&) const = default;
};

/// The number of predictors that are kept.
constexpr std::string_view selectionParameter = "k";

struct PermutationTest {
    std::size_t permutations = 0;
    std::size_t asGood = 0; ///< The permutations whose mean outer score was as good as the real one, or better.

    double p() const { return static_cast<double>(asGood + 1) / static_cast<double>(permutations + 1); }

    bool operator==(const PermutationTest&) const = default;
};

/// How much a model relies on one column.
struct Importance {
    std::string column;
    std::vector<double> drops; ///< In each outer fold: how much worse the held-out score is with the column shuffled.
    std::size_t selected = 0;  ///< The outer fits that use it.
    std::optional<std::size_t>
        sameSign; ///< The outer fits in which the column has its commoner sign. Absent if it has no one coefficient.

    double meanDrop() const { return sumOf(drops) / static_cast<double>(drops.size()); }

    bool operator==(const Importance&) const = default;
};

/// How the program itself fitted a model.
struct Fitting {
    std::string learner;     ///< "ridge".
    std::string description; ///< For the methods: "linear regression with an L2 penalty".
    std::vector<TunedParameter> parameters;
    std::string tunedMetric; ///< What its search optimised.

    /// In the tuned metric: by outer fold, then by candidate, the last parameter running fastest.
    std::vector<std::vector<double>> innerScores;
    FinalModel finalModel;
    std::optional<PermutationTest> permutation;
    bool edited = false;              ///< Its folds or scores were changed after the run, as formats 1 and 2 allowed.
    std::vector<std::string> columns; ///< The table's columns that the model was given.
    std::vector<double> bestInner;  ///< In the reported metric: of each outer fold's search, then of that on all rows.
    std::vector<double> thresholds; ///< Of each outer fold, if they were tuned.
    std::vector<Importance> importance;
    std::vector<Diagnostic> notes;
    std::string fingerprint; ///< Of its data, folds and settings. While that is the same, so are its results.

    bool isScore() const { return learner == existingScore; }

    bool isBaseline() const { return learner == "baseline"; }

    /// Whether the grid is within its limit, and each fold has an inner score for each of its candidates.
    bool scoresEachCandidate() const {
        std::size_t count = parameters.empty() ? 0 : 1;
        for (const TunedParameter& parameter : parameters) {
            count = std::min(count * parameter.values.size(), limits::gridValues + 1);
        }
        return count <= limits::gridValues &&
               std::ranges::all_of(innerScores, [&](const auto& fold) { return fold.size() == count; });
    }

    bool operator==(const Fitting&) const = default;
};

/// In one outer fold, the model whose inner search did best, and how it then did on the held-out rows.
struct ChosenModel {
    std::string repeat;
    std::string fold;
    std::size_t size = 0;
    std::string model;
    double inner = 0;
    double outer = 0;

    bool operator==(const ChosenModel&) const = default;
};

/// The procedure "tune every model, and take the best", cross-validated like any other.
struct ModelChoice {
    std::vector<std::string> models;
    std::vector<ChosenModel> folds;
    std::string onAllRows;

    bool operator==(const ModelChoice&) const = default;
};

/// How one column of the table became predictors, so that the rows of another table can be given to a final model.
struct ColumnCoding {
    std::string name;
    ColumnType type = ColumnType::Number;
    std::vector<std::string> levels; ///< Of a category, each with a predictor of its own.
    double median = 0;               ///< Of a column that is no category: what stands in for a missing value.
    double spread = 0;               ///< The SD of a column that is no category.

    bool operator==(const ColumnCoding&) const = default;
};

/// The predictor of a category for the rows that have none.
constexpr std::string_view missingLevel = "(missing)";

/// One line of the table of cases: a number's quartiles or a category's count, in each group of rows.
struct CaseLine {
    struct Entry {
        std::size_t count = 0;         ///< The rows that have a value, or that level.
        std::vector<double> quartiles; ///< Of a number, unless the count is 0.

        bool operator==(const Entry&) const = default;
    };

    std::string column;
    std::string level;          ///< Empty for a number.
    std::vector<Entry> entries; ///< All rows, and then those with each of the outcome's labels.
    std::size_t missing = 0;

    bool operator==(const CaseLine&) const = default;
};

/// A plan, and what was found in carrying it out.
struct RunRecord {
    Plan plan;

    std::string sheet; ///< The sheet that was read.
    std::size_t tableColumns = 0;
    std::vector<std::string> preparation; ///< Sentences on what was done to the table's cells.
    std::vector<std::string> unsuitable;  ///< The columns that were left out without being asked to.
    std::vector<ColumnCoding> codings;
    std::vector<CaseLine> cases; ///< The first line counts the rows.

    Outcome outcome;
    std::optional<std::size_t> positiveRows;
    std::size_t rows = 0;
    std::size_t droppedRows = 0;
    std::size_t totalRows = 0;  ///< Left out as totals of the others.
    std::size_t predictors = 0; ///< After text columns were made one predictor for each value.
    bool hasCategories = false;
    std::size_t imputedNumbers = 0;
    std::size_t missingCategories = 0;
    std::size_t copiesKeptTogether = 0; ///< Rows that were exact copies of others.

    std::string metric;
    std::size_t repeats = 1;
    bool stratifiesGroups = false;
    std::optional<double> baselineScore; ///< The mean outer score of a model that uses no predictor.
    std::optional<ModelChoice> modelChoice;
    std::vector<Diagnostic> notes;
    std::optional<double> seconds; ///< How long it took in the window. No report has it.

    const ColumnRoles& roles() const { return plan.roles; }
    std::uint32_t innerSeed() const { return plan.innerSeed.value_or(plan.seed); }

    bool operator==(const RunRecord&) const = default;
};

} // namespace ncv::inline study
