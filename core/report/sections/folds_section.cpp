#include "core/base/text.h"
#include "core/report/charts/comparison_charts.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/charts/tuning_charts.h"
#include "core/report/checks/checks.h"
#include "core/report/prose/verdict.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/tables.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

/// A single estimate has room for a short table of its folds.
bool hasTableInBody(const ReportScope& scope) {
    constexpr std::size_t mostFolds = 15;
    constexpr std::size_t mostFoldsWithoutChart = 30;
    return scope.isSingle() &&
           scope.firstModel().folds.size() <= (scope.showsCharts ? mostFolds : mostFoldsWithoutChart);
}

Blocks foldGraphOrGaps(const ReportScope& scope) {
    const MetricView& view = scope.firstView();

    Blocks blocks;
    if (scope.study.models.size() == 1) {
        blocks.emplace_back(foldChart(view, scope.firstModel()));
    } else {
        appendIfAny(blocks, foldChartOfModels(view));
    }
    if (hasTableInBody(scope)) {
        blocks.emplace_back(foldTable(view, scope.firstModel()));
    }
    if (!scope.isSingle()) {
        blocks.insert(blocks.begin(), foldFiguresTable(view));
        return underHeading("The folds", std::move(blocks));
    }
    return blocks;
}

Blocks everyFold(const ReportScope& scope) {
    if (hasTableInBody(scope)) {
        return {};
    }
    Blocks blocks;
    if (Table gaps = gapTable(scope.views); scope.views.size() > 1 && !gaps.rows.empty()) {
        blocks = underSubheading("Optimism", {std::move(gaps)});
    }
    append(blocks, forEachModel(scope, "Folds", [&](const MetricView& view, const ModelAnalysis& model) -> Blocks {
               const bool bodyHasGraph = scope.study.models.size() == 1 && &model == &scope.firstModel();
               if (bodyHasGraph) {
                   return {foldTable(view, model)};
               }
               return {foldChart(view, model), foldTable(view, model)};
           }));
    return blocks;
}

/// "The best inner score is 0.0358 better than the outer score." Empty if there is no such gap.
std::string gapSentence(const MetricView& view, const Figure& gap, std::string_view score) {
    if (!gap) {
        return "";
    }
    const std::string size = view.format(std::abs(*gap));
    if (size == view.format(0.0)) {
        return cat("The ", score, " matches the outer score.");
    }
    return cat("The ", score, " is ", size, *gap > 0 ? " better" : " worse", " than the outer score.");
}

Verdict gapsInWords(const MetricView& view, const ModelAnalysis& model) {
    const Summary& summary = model.summary;
    const bool isNamed = view.study.models.size() > 1 || !view.modelOf(model).name.empty();
    const std::string subject = isNamed ? cat(nameInSentence(view, view.metric.indexOf(model)), ": ") : "";
    std::vector<std::string> sentences{gapSentence(view, summary.optimismGap, "best inner score"),
                                       gapSentence(view, summary.trainGap, "training score"),
                                       gapSentence(view, summary.nonNestedGap, "non-nested score")};
    std::erase(sentences, "");
    if (sentences.empty()) {
        return {cat(subject, "There are no gaps to show."),
                "Beside each outer score, enter the inner best or the training score."};
    }
    const std::string first = sentences.front();
    sentences.erase(sentences.begin());
    sentences.emplace_back("Only the outer score comes from rows that played no part in fitting or tuning.");
    return {subject + first, join(sentences, " ")};
}

bool hasTuning(const MetricView& view) {
    return std::ranges::any_of(view.metric.models, [&](const ModelAnalysis& model) {
        return model.summary.hasGap() ||
               std::ranges::any_of(view.rowsOf(model), [](const Scores& row) { return !row.params.empty(); });
    });
}

Blocks tuningPage(const MetricView& view, const ModelAnalysis& model) {
    Blocks blocks{gapsInWords(view, model)};
    appendIfAny(blocks, gapChart(view, model));
    appendIfAny(blocks, nonNestedChart(view));
    append(blocks, hyperparametersOnPage(view, model));
    appendIfAny(blocks, tuningChart(view, model));
    append(blocks, modelChoiceOnPage(view));
    blocks.emplace_back(foldTable(view, model));
    return blocks;
}

} // namespace

Section foldsSection() {
    return {.key = "folds",
            .title = "Folds and gaps",
            .body = foldGraphOrGaps,
            .appendix = everyFold,
            .page = SectionPage{"Tuning", tuningPage, hasTuning, gapChecks}};
}

} // namespace ncv::inline report
