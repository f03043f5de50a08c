#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

bool anyModel(const std::vector<MetricView>& views, const Figure Summary::* figure) {
    return std::ranges::any_of(views, [&](const MetricView& view) {
        return std::ranges::any_of(
            view.metric.models, [&](const ModelAnalysis& model) { return static_cast<bool>(model.summary.*figure); });
    });
}

bool anyBy(const std::vector<MetricView>& views, Method method) {
    return std::ranges::any_of(views, [&](const MetricView& view) {
        return std::ranges::any_of(view.metric.models,
                                   [&](const ModelAnalysis& model) { return model.summary.method == method; });
    });
}

void addSummaryFormulas(Table& table, const std::vector<MetricView>& views) {
    const auto add = [&](const Figure Summary::* figure, std::string name, std::string definition) {
        if (anyModel(views, figure)) {
            table.rows.push_back({std::move(name), std::move(definition)});
        }
    };
    add(&Summary::mean, "Mean", "Σ s / n");
    add(&Summary::weightedMean, "Weighted mean", "Σ (size × s) / Σ size");
    add(&Summary::sd, "Variance, SD, SE", "Σ (s − mean)² / (n − 1); SD = √variance; SE = SD / √n");
    add(&Summary::sd, "Normal interval", "mean ± z × SE");
    add(&Summary::sd, "Student t interval", "mean ± t × SE, with n − 1 degrees of freedom");
    add(&Summary::sd, "Corrected t interval",
        "mean ± t × SD × √(1/n + r), where r is the test/train ratio, 1 / (K − 1) for K-fold. Approximate (Nadeau and "
        "Bengio 2003; Bouckaert and Frank 2004)");
    if (anyBy(views, Method::Folds)) {
        add(&Summary::sd, "Default interval",
            "mean ± t × E, where E = SD × √(R/n + r); R = 1 for random splits, and for seeds on the same folds, which "
            "are averaged first. For a metric within 0 and 1, Wilson’s (1927) interval with t and the effective size "
            "mean × (1 − mean) / E², which for accuracy and error rate is at most the number of rows");
    }
    if (anyBy(views, Method::Rows)) {
        table.rows.push_back({"Variance from predictions",
                              "V = 2 × max(G/(G − 1) × Σ u², SD² × R/n). u is the summed influence of the rows of one "
                              "of G units, and Σ u² is averaged over repeats. t has G − 1 degrees of freedom"});
        table.rows.push_back({"Interval from predictions",
                              "For an estimate m within 0 and 1, Wilson’s (1927) on m(1 − m)/V rows. For a loss, and "
                              "for 1 − R², m × exp(±t√V/m). For a difference and for calibration, m ± t√V"});
    }
    add(&Summary::optimismGap, "Tuning-optimism gap", "sign × mean(inner best − outer)");
    add(&Summary::trainGap, "Train-validation gap", "sign × mean(training − outer)");
    add(&Summary::nonNestedGap, "Non-nested gap", "sign × (non-nested score − mean)");
}

void addComparisonFormulas(Table& table, const std::vector<MetricView>& views) {
    const auto hasPairs = [](const MetricView& view) { return !view.metric.comparisons().empty(); };
    if (std::ranges::any_of(views, hasPairs)) {
        table.rows.push_back({"Paired t-tests",
                              "With d = A − B in each fold: plain t = mean(d) / (SD(d) / √n); corrected t = mean(d) / "
                              "(SD(d) × √(1/n + r)); the verdict’s t, without predictions, = mean(d) / (SD(d) × √(R/n "
                              "+ r)). All two-sided, "
                              "with n − 1 degrees of freedom"});
        table.rows.push_back({"Probabilities", "The mass above, within and below the ROPE of a Student t centred on "
                                               "sign × mean(d), with the corrected scale (Corani and Benavoli 2015)"});
    }

    const MetricView& first = views.front();
    if (hasPairs(first) && first.metric.comparisons().front().fiveByTwo) {
        table.rows.push_back(
            {"5×2cv F", "Σ d² / (2 × Σ (d − its repeat’s mean)²), with 10 and 5 degrees of freedom (Alpaydin 1999)"});
    }
}

/// The definition of each figure that the report shows.
Table formulaTable(const std::vector<MetricView>& views) {
    Table table{.caption = "The definition of each figure.",
                .columns = {{"Figure", Align::Left}, {"Definition", Align::Left}},
                .footnote = "s are the outer scores, n their number, K the number of outer folds and R that of "
                            "repeats. sign is +1 where higher is better, and −1 otherwise."};
    addSummaryFormulas(table, views);
    addComparisonFormulas(table, views);
    if (views.front().metric.models.front().summary.fits) {
        table.rows.push_back({"Model fits", "outer folds × repeats × (inner folds × candidates + 1)"});
    }
    return table;
}

Blocks formulas(const ReportScope& scope) {
    return underSubheading("Formulas", {formulaTable(scope.views)});
}

} // namespace

Section formulasSection() {
    return {.key = "formulas", .title = "Formulas", .appendix = formulas};
}

} // namespace ncv::inline report
