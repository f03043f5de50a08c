#include "core/import/common_diagnostics.h"

#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/import/read_options.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ncv::inline import {

namespace {

/// How a library gives the score of each fold.
struct FoldExport {
    std::string_view library;
    std::string_view tellingColumns; ///< In its tables of means, and in no other's.
    std::string_view call;
    bool hasSnippet = true;
};

/// The last is taken for a table that does not tell.
constexpr auto foldExports = std::to_array<FoldExport>({
    {"tidymodels", ".metric|.estimator|.config|std_err|wflow_id", "collect_metrics(results, summarize = FALSE)"},
    {"mlr3", "learner_id|resampling_id|task_id|iters", "result$score() in place of result$aggregate()"},
    {"caret", "AccuracySD|KappaSD|RMSESD|RsquaredSD|MAESD|ROCSD", "resamples(models)$values", false},
    {"scikit-learn", "", "the table that cross_validate returns, before taking its mean"},
});

} // namespace

Diagnostic onlySummaries(const std::vector<std::string>& columns) {
    const FoldExport& way = *std::find_if(foldExports.begin(), foldExports.end() - 1, [&](const FoldExport& any) {
        return std::ranges::any_of(columns, [&](const std::string& name) { return isOneOf(name, any.tellingColumns); });
    });
    Remedy remedy{
        cat("Intervals and tests need the per-fold scores. Export a row for each model and outer fold instead: in ",
            way.library, ", ", way.call, ". Means are enough only for comparing across data sets.")};
    if (way.hasSnippet) {
        remedy.choices = {{Setting::Snippet, std::string(way.library), cat("Show a script for ", way.library)}};
    }
    return Diagnostic::refusal(
        codes::onlySummaries,
        "The input holds summaries, such as a mean and an SD for each model, but not the score of each outer fold.",
        std::move(remedy));
}

Diagnostic summaryDisagrees(Statistic statistic, std::string_view printed, std::optional<double> ofFolds, Place place) {
    std::string sentence = cat("The input gives ", statistic == Statistic::Sd ? "an SD" : "a mean", " of ", printed);
    if (ofFolds) {
        constexpr int significantDigits = 4;
        sentence += cat(", but that of its folds is ", roundedText(*ofFolds, significantDigits), ".");
    } else {
        sentence += ", which matches none of its sets of fold scores.";
    }
    return Diagnostic::note({"summary_disagrees", "A printed summary disagrees with the folds"}, sentence,
                            {"All figures here come from the folds. Check that none is missing."}, std::move(place));
}

Diagnostic rowsCutAt(Place place) {
    return Diagnostic::refusal("truncated_print",
                               "The print is truncated here: rows were left out, so folds are missing.",
                               {"Print the whole table (pandas: to_string() or to_csv(); R: print(x, n = Inf) or "
                                "write.csv; NumPy: tolist())."},
                               std::move(place));
}

Diagnostic listWithOneBracket(Place place) {
    return Diagnostic::refusal(codes::damagedInput,
                               "The list has a bracket at only one end, so it may have been cut short.",
                               {"Copy it again, from its first bracket to its last."}, std::move(place));
}

Diagnostic candidatesOfSearch(Place place) {
    return Diagnostic::refusal(
        "search_candidates",
        "These are the candidates or trials of one hyperparameter search, not outer folds, and their scores are "
        "optimistic.",
        {"Run the search inside an outer cross-validation, and give one score for each outer fold."}, std::move(place));
}

Diagnostic hiddenColumnsNote() {
    return Diagnostic::note("hidden_columns", "The print hides some columns, so only those shown were read.",
                            {"Print the whole table if it has more scores."});
}

Choice namingTheOuterColumn() {
    return {.setting = Setting::ColumnRole,
            .value = std::string(keyword(Role::Outer)),
            .label = "That column holds the outer scores",
            .needsInput = true};
}

} // namespace ncv::inline import
