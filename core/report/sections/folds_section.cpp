#include "core/report/charts/comparison_charts.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/prose/notes.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/tables.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <utility>

namespace ncv {
namespace {

Blocks foldGraphAndTable(const MetricView& view, const ModelAnalysis& model) {
    return {foldChart(view, model), foldTable(view, model)};
}

/// What the model's gaps mean, the non-nested chart, and the gaps by fold.
Blocks gapsPage(const MetricView& view, const ModelAnalysis& model) {
    Blocks blocks = listOfNotes(gapNotes(view, model));
    if (blocks.empty()) {
        blocks.emplace_back(BulletList{
            {"Beside each outer score, enter the inner best or the training score to see how optimistic it is."}});
    }
    if (auto chart = nonNestedChart(view)) {
        blocks.emplace_back(std::move(*chart));
    }
    blocks.emplace_back(foldTable(view, model));
    return blocks;
}

} // namespace

Section foldsSection() {
    return {.key = "folds",
            .title = "Fold graph and table",
            .details = foldGraphAndTable,
            .page = SectionPage{"Gaps", gapsPage}};
}

} // namespace ncv
