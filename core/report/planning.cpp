#include "core/report/planning.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/stats/folds/planning.h"
#include "core/stats/folds/summary.h"

#include <string>
#include <utility>

namespace ncv::inline report {
namespace {

Fits fitsOf(const Budget& budget) {
    return *countFits(budget.outerFolds * budget.repeats, budget.innerFolds, budget.candidates);
}

/// "45 s", "12 min", "3.5 h", "2.0 days".
std::string durationText(double seconds) {
    constexpr double minute = 60;
    constexpr double hour = 60 * minute;
    constexpr double day = 24 * hour;
    constexpr int digits = 2;

    if (seconds < 1.5 * minute) {
        return cat(significantText(seconds, digits), " s");
    }
    if (seconds < 1.5 * hour) {
        return cat(significantText(seconds / minute, digits), " min");
    }
    if (seconds < 2 * day) {
        return cat(significantText(seconds / hour, digits), " h");
    }
    return cat(significantText(seconds / day, digits), " days");
}

/// Empty if the time of one fit is not known.
std::string totalTimeText(const Budget& budget) {
    return !budget.secondsPerFit ? "" : durationText(fitsOf(budget).total * *budget.secondsPerFit);
}

/// By how much `width` is narrower than `current`, in percent.
std::string narrowingText(double width, double current) {
    return current > 0 ? percentText(1 - width / current) : std::string(absentMark);
}

} // namespace

Verdict costOf(const Budget& budget) {
    const Fits fits = fitsOf(budget);
    Verdict cost{.text = cat(fixedText(fits.total, 0), " model fits")};
    if (budget.secondsPerFit) {
        cost.text += cat(", about ", totalTimeText(budget), " one after another");
    }
    cost.detail = cat(budget.outerFolds, " outer folds × ", counted(budget.repeats, "repeat"), " × ", budget.innerFolds,
                      " inner folds × ", counted(budget.candidates, "candidate"), " = ", fixedText(fits.search, 0),
                      " search fits, plus ", counted(budget.outerFolds * budget.repeats, "refit"), ".");
    return cost;
}

std::vector<Block> repeatOutlook(const MetricView& view, const ModelAnalysis& model, Budget budget) {
    const Summary& summary = model.summary;
    const auto halfWidth = [&](std::optional<std::size_t> factor) {
        return plannedHalfWidth(model, view.study.settings, view.analysis.confidence.level, factor);
    };
    const double current = halfWidth(1);
    const double limit = halfWidth(std::nullopt);

    Table table{.caption = "What more repeats could buy.",
                .columns = {{"Repeats", Align::Left}, {"Half-width"}, {"Narrower by"}, {"Fits"}, {"Time"}}};
    budget.outerFolds = model.shape.folds;
    budget.repeats = model.shape.repeats;
    table.rows.push_back({cat(budget.repeats, " (now)"), view.format(current), "", fixedText(fitsOf(budget).total, 0),
                          totalTimeText(budget)});
    for (const std::size_t factor : {2U, 5U, 10U}) {
        budget.repeats = model.shape.repeats * factor;
        const double width = halfWidth(factor);
        table.rows.push_back({cat(budget.repeats), view.format(width), narrowingText(width, current),
                              fixedText(fitsOf(budget).total, 0), totalTimeText(budget)});
    }
    table.rows.push_back({"Endless", view.format(limit), narrowingText(limit, current), "", ""});
    table.dropEmptyColumns();

    Paragraph introduction{cat("With this study’s ", counted(model.shape.folds, "outer fold"),
                               " and the SD seen so far, ", view.format(summary.sd), ", the half-width of the ",
                               view.level(), " interval stays above about ", view.format(limit),
                               " however many repeats are run. Repeats steady the estimate, but add no data.")};
    return {std::move(introduction), std::move(table)};
}

} // namespace ncv::inline report
