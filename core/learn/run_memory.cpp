#include "core/learn/run_memory.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/parallel.h"
#include "core/learn/search.h"
#include "core/learn/splits/row_set.h"

#include <fmt/format.h>

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <string>

namespace ncv::inline learn {
namespace {

std::string gibibytesText(double bytes) {
    return fmt::format("{:.1f} GiB", bytes / (1024 * limits::mebibyte));
}

/// What one search holds while it fits: the scaled training rows and, for least squares, their products.
double bytesOfSearch(const Recipe& recipe, const Plan& plan, double rows, double predictors) {
    const double trainingRows = rows - rows / static_cast<double>(plan.outerFolds);
    const double side = std::min(trainingRows, predictors);
    double values = 0;
    for (const ModelRecipe& model : recipe.models) {
        const double ofProducts = static_cast<double>(predictors < trainingRows ? plan.innerFolds : 1) * side * side;
        values = std::max(values, trainingRows * predictors + (model.learner->usesCrossProducts ? ofProducts : 0));
    }
    return values * sizeof(double);
}

} // namespace

double memoryOfMachine() {
    const double installed = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    rlimit limit{.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    return std::min(installed, static_cast<double>(limit.rlim_cur));
}

void requireMemoryFor(const Recipe& recipe, const Plan& plan, TableSize table, double available) {
    const auto rows = static_cast<double>(table.rows);
    const auto predictors = static_cast<double>(table.predictors);
    const double ofFolds = rows * static_cast<double>(recipe.repeats) * sizeof(RowSet::value_type);
    if (ofFolds > limits::foldBytes) {
        throw Refusal(codes::pastLimit,
                      cat("The folds of ", counted(recipe.repeats, "repeat"), " of ", counted(table.rows, "row"),
                          " would take ", gibibytesText(ofFolds), " of memory, and the limit is ",
                          gibibytesText(limits::foldBytes), "."),
                      {"Use fewer repeats. With so many rows, one is usually enough."});
    }

    const std::size_t searches = plan.outerFolds * recipe.repeats + 1;
    double ofResults = 0;
    for (const ModelRecipe& model : recipe.models) {
        ofResults +=
            static_cast<double>(searches * (sizeof(SearchResult) + 2 * model.candidates() * sizeof(CandidateScore)));
    }
    const std::size_t threads = std::min({table.threads.value_or(searches), availableThreads(), searches});
    const double ofTable = 2 * rows * predictors * sizeof(double); // As it was read, and encoded.
    const double needed =
        ofTable + ofFolds + ofResults + static_cast<double>(threads) * bytesOfSearch(recipe, plan, rows, predictors);
    if (needed > available) {
        throw Refusal(codes::pastLimit,
                      cat("The run would need at least ", gibibytesText(needed), " of memory, and this machine has ",
                          gibibytesText(available), "."),
                      {"Use fewer threads, repeats, columns or values in the grids."});
    }
}

} // namespace ncv::inline learn
