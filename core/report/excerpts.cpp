#include "core/report/excerpts.h"

#include "core/report/charts/fold_chart.h"
#include "core/report/hyperparameter_blocks.h"
#include "core/report/run_blocks.h"
#include "core/report/tables/comparison_tables.h"
#include "core/report/tables/tables.h"

#include <algorithm>

namespace ncv {

Table tableOf(const Study& study, const Analysis& analysis, TableKind kind, const ReportOptions& options) {
    const std::vector<MetricView> views = viewsOf(study, analysis, options.decimals);
    if (kind == TableKind::Folds) {
        return allFoldsTable(views);
    }
    return kind == TableKind::Summary ? summaryTable(views) : standaloneDifferenceTable(views);
}

Result<Chart> chartOf(const Study& study, const Analysis& analysis, std::string_view name,
                      const std::optional<std::string>& model, const ReportOptions& options) {
    const std::vector<MetricView> views = viewsOf(study, analysis, options.decimals);
    const MetricView& view = views.front();
    const std::vector<ModelAnalysis>& models = view.metric.models;
    const auto chosen =
        model ? std::ranges::find(models, *model, &ModelAnalysis::name)
              : models.begin() +
                    (view.metric.ranking.empty() ? 0 : static_cast<std::ptrdiff_t>(view.metric.ranking.front()));
    if (chosen == models.end()) {
        return Error{
            cat("There is no model ", inQuotes(*model), " with scores. Give its name as the report spells it.")};
    }
    Chart folds = foldChart(view, *chosen);
    if (name == folds.name) {
        return folds;
    }
    std::vector<std::string> names{folds.name};
    for (const auto& blocks :
         {view.metric.ranking.size() > 1 ? comparisonBlocks(view, options) : std::vector<Block>(),
          gapBlocks(view, *chosen), fittingBlocks(view, *chosen), hyperparameterBlocks(view, *chosen, true)}) {
        for (const Block& block : blocks) {
            if (const auto* chart = std::get_if<Chart>(&block)) {
                if (chart->name == name) {
                    return *chart;
                }
                names.push_back(chart->name);
            }
        }
    }
    return Error{cat("This study has no chart ", inQuotes(name), ". Choose among ", listInWords(names, 20), ".")};
}

} // namespace ncv
