#include "core/import/common_diagnostics.h"

#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/import/read_options.h"

#include <string>
#include <utility>

namespace ncv {

Diagnostic onlySummaries() {
    return Diagnostic::refusal(
        codes::onlySummaries,
        "The input holds summaries, such as a mean and an SD for each model, but not the score of each outer fold.",
        {"Intervals and tests need the per-fold scores: save those instead."});
}

Diagnostic summaryDisagrees(Statistic statistic, std::string_view printed, std::optional<double> ofFolds, Place place) {
    std::string sentence = cat("The input gives ", statistic == Statistic::Sd ? "an SD" : "a mean", " of ", printed);
    if (ofFolds) {
        constexpr int significantDigits = 4;
        sentence += cat(", but that of its folds is ", roundedText(*ofFolds, significantDigits), ".");
    } else {
        sentence += ", which is that of none of its series.";
    }
    return Diagnostic::note("summary_disagrees", sentence,
                            {"All figures here come from the folds. Check that none is missing."}, std::move(place));
}

Diagnostic rowsCutAt(Place place) {
    return Diagnostic::refusal("truncated_print",
                               "The print is truncated here: rows were left out, so folds are missing.",
                               {"Print the whole table (pandas: to_string() or to_csv(); R: print(x, n = Inf) or "
                                "write.csv; NumPy: tolist())."},
                               std::move(place));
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

} // namespace ncv
