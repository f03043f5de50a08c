#pragma once

#include "core/base/text.h"
#include "core/study/study.h"

// What several readers have to say alike.
namespace ncv {

constexpr std::string_view meansOnlyMessage =
    "The input holds summaries, such as a mean and an SD for each model, but not the score of each outer fold. "
    "Intervals and tests need the per-fold scores: save those instead.";

inline std::string cutRowsMessage(std::string_view place) {
    return cat("The print is truncated at ", place,
               ": rows were left out, so folds are missing. Print the whole table "
               "(pandas: to_string() or to_csv(); R: print(x, n = Inf) or write.csv; NumPy: tolist()).");
}

inline Note hiddenColumnsNote() {
    return {
        "hidden_columns",
        "The print hides some columns, so only those shown were read. Print the whole table if it has more scores."};
}

inline std::string openQuoteMessage(std::size_t line) {
    return cat("Line ", line, " opens a quotation mark that is never closed. Close it, or remove it.");
}

} // namespace ncv
