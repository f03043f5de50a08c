#include "core/report/planning.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/stats/folds/planning.h"
#include "core/stats/folds/summary.h"

#include <string>
#include <utility>

namespace ncv {
namespace {

Fits fitsOf(const Plan& plan) {
    return *countFits(plan.outerFolds * plan.repeats, plan.innerFolds, plan.candidates);
}

/// "45 s", "12 min", "3.5 h", "2.0 days".
std::string durationText(double seconds) {
    if (seconds < 90) {
        return cat(significantText(seconds, 2), " s");
    }
    if (seconds < 90 * 60) {
        return cat(significantText(seconds / 60, 2), " min");
    }
    return seconds < 48 * 3600 ? cat(significantText(seconds / 3600, 2), " h")
                               : cat(significantText(seconds / 86400, 2), " days");
}

} // namespace

Verdict costOf(const Plan& plan) {
    const Fits fits = fitsOf(plan);
    return {cat(fixedText(fits.total, 0), " model fits",
                plan.secondsPerFit
                    ? cat(", about ", durationText(fits.total * *plan.secondsPerFit), " one after another")
                    : ""),
            cat(plan.outerFolds, " outer folds × ", counted(plan.repeats, "repeat"), " × ", plan.innerFolds,
                " inner folds × ", counted(plan.candidates, "candidate"), " = ", fixedText(fits.search, 0),
                " search fits, plus ", counted(plan.outerFolds * plan.repeats, "refit"), ".")};
}

std::vector<Block> repeatOutlook(const MetricView& view, const ModelAnalysis& model, Plan plan) {
    const Summary& summary = model.summary;
    const auto halfWidth = [&](std::optional<std::size_t> n) {
        return correctedHalfWidth(*summary.sd, *model.testTrainRatio, view.analysis.confidence.level, n);
    };
    const double now = halfWidth(summary.n);
    const auto gain = [&](double width) { return now > 0 ? percentText(1 - width / now) : std::string(absentMark); };
    Table table{.caption = "What more repeats could buy.",
                .columns = {{"Repeats", Align::Left}, {"Half-width"}, {"Narrower by"}, {"Fits"}, {"Time"}}};
    plan.outerFolds = model.shape.folds;
    for (const std::size_t factor : {1U, 2U, 5U, 10U}) {
        plan.repeats = model.shape.repeats * factor;
        const double fits = fitsOf(plan).total;
        const double width = halfWidth(summary.n * factor);
        table.rows.push_back({cat(plan.repeats, factor == 1 ? " (now)" : ""), view.format(width),
                              factor == 1 ? "" : gain(width), fixedText(fits, 0),
                              plan.secondsPerFit ? durationText(fits * *plan.secondsPerFit) : ""});
    }
    table.rows.push_back({"Endless", view.format(halfWidth({})), gain(halfWidth({})), "", ""});
    table.dropEmptyColumns();
    return {Paragraph{cat("With this study’s ", counted(model.shape.folds, "outer fold"), " and the SD seen so far, ",
                          view.format(summary.sd), ", the half-width of the corrected ", view.level(),
                          " interval cannot fall below ", view.format(halfWidth({})),
                          " however many repeats are run. Only more data can do better.")},
            std::move(table)};
}

} // namespace ncv
