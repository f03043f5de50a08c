#include "core/learn/prepared_run.h"

#include "core/base/text.h"
#include "core/learn/scoring.h"
#include "core/study/plan/plan_options.h"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>

namespace ncv::inline learn {

void doubtDirectionOfScores(const PreparedRun& run) {
    constexpr double clearlyBelowChance = 0.47;
    const EncodedData& data = run.data;
    for (const ModelRecipe& model : run.recipe.models) {
        if (!model.isScore() || data.outcome.isNumbers()) {
            continue;
        }
        const std::string& name = data.codings[model.columns.front()].name;
        if (run.plan.meanings.types.contains(name) || run.plan.roles.reverses(name)) {
            continue;
        }

        const auto predictor = std::ranges::find(data.columnOf, model.columns.front()) - data.columnOf.begin();
        RowSet rows;
        Outputs scores;
        for (std::uint32_t row = 0; row < data.rows(); ++row) {
            if (const double score = data.row(row)[static_cast<std::size_t>(predictor)]; !std::isnan(score)) {
                rows.push_back(row);
                scores.values.push_back(score);
            }
        }
        const RunMetric metric = data.outcome.isTimes() ? RunMetric::CIndex : RunMetric::RocAuc;
        if (!rows.empty() && Truth(data, rows).scoreOf(metric, scores) < clearlyBelowChance) {
            throw Refusal(Diagnostic::question(
                "score_direction",
                cat("Higher values of ", inQuotes(name), " go with a lower risk. Which way is it meant?"),
                {.choices = {planChoice("reverse", name, "Higher means lower risk"),
                             planChoice("type", cat(name, "=number"), "Higher means higher risk")}},
                {.name = name}));
        }
    }
}

void refuseSharedRows(const PreparedRun& run, const Validation& validation) {
    const EncodedData& data = run.data;
    const auto hashOf = [](std::span<const double> values) { return boost::hash_range(values.begin(), values.end()); };
    std::unordered_set<std::size_t> fitted;
    for (std::size_t row = 0; row < data.rows(); ++row) {
        fitted.insert(hashOf(data.row(row)));
    }
    std::size_t shared = 0;
    for (const std::uint32_t& row : validation.fileRows) {
        shared += fitted.count(hashOf(validation.table.valuesOf({&row, 1}, data.predictors)));
    }

    // Where rows recur within the run's own table, different cases can look alike.
    const double recurring = 1 - static_cast<double>(fitted.size()) / static_cast<double>(data.rows());
    const double share = static_cast<double>(shared) / static_cast<double>(validation.fileRows.size());
    const bool isSameFile = validation.table.file().fingerprint() == run.file.fingerprint();
    if (isSameFile || (shared > 2 && share > 0.05 + 5 * recurring)) {
        throw Refusal("shared_rows",
                      cat(isSameFile ? "It is" : cat(withThousands(shared), " of its rows are also in"),
                          " the table that the models are fitted on, so it would flatter them."),
                      {"Validate on other cases only."}, {validation.rows->name});
    }
}

} // namespace ncv::inline learn
