#include "core/report/prose/moved_estimates.h"

#include "core/base/text.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"

#include <algorithm>
#include <map>
#include <set>

namespace ncv::inline report {

namespace {

/// What went with the old results, and has nothing in its place. Empty if nothing did.
std::string lossesText(const Study& before, const Study& after) {
    std::vector<std::string> lost;
    const auto check = [&](std::string name, const auto& has) {
        if (std::ranges::any_of(indices(before.models.size()), [&](std::size_t model) {
                return has(before.models[model]) && !has(after.models[model]);
            })) {
            lost.push_back(std::move(name));
        }
    };
    const auto inSomeFold = [](auto holds) {
        return [holds](const Model& model) {
            return std::ranges::any_of(model.series,
                                       [&](const Series& series) { return std::ranges::any_of(series.rows, holds); });
        };
    };
    check("predictions", [](const Model& model) { return static_cast<bool>(model.predictions); });
    check("training scores", inSomeFold([](const Scores& scores) { return scores.train.number().has_value(); }));
    check("inner scores", inSomeFold([](const Scores& scores) { return scores.inner.number().has_value(); }));
    check("hyperparameters", inSomeFold([](const Scores& scores) { return !scores.params.empty(); }));
    return lost.empty() ? "" : cat(". The old ", listInWords(lost), " are dropped");
}

} // namespace

std::string movedEstimatesText(const Study& before, const Study& after, const std::vector<std::string>& gone) {
    constexpr std::size_t mostMoves = 6;
    const Analysis earlier = analyse(before);
    const Analysis later = analyse(after);
    std::map<std::pair<std::size_t, std::size_t>, double> old; // By model and metric, which keep their places.
    for (const MetricView& view : viewsOf(before, earlier)) {
        for (const std::size_t index : view.metric.ranking) {
            old[{view.metric.models[index].model, view.metric.metric}] = *view.estimateOf(view.metric.models[index]);
        }
    }

    std::vector<std::string> moves;
    std::set<std::size_t> seen;
    for (const MetricView& view : viewsOf(after, later)) {
        for (const std::size_t index : view.metric.ranking) {
            const ModelAnalysis& model = view.metric.models[index];
            if (!seen.insert(model.model).second) {
                continue;
            }
            const std::string now = view.format(view.estimateOf(model));
            const std::string name = after.models.size() > 1 ? modelTitle(after, model.model) : view.label();
            if (const auto found = old.find({model.model, view.metric.metric}); found == old.end()) {
                moves.push_back(cat(name, " is new, at ", now));
            } else if (view.format(found->second) != now) {
                moves.push_back(cat(name, " moves from ", view.format(found->second), " to ", now));
            }
        }
    }
    if (moves.size() > mostMoves) {
        moves[mostMoves - 1] = cat("and ", moves.size() - mostMoves + 1, " more");
        moves.resize(mostMoves);
    }
    const std::string_view staying = gone.size() > 1 ? " are no longer in the file, and keep their old scores"
                                                     : " is no longer in the file, and keeps its old scores";
    return cat(moves.empty() ? "No estimate moves" : join(moves, "; "), lossesText(before, after),
               gone.empty() ? "" : cat(". ", listInWords(gone), staying));
}

} // namespace ncv::inline report
