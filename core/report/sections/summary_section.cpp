#include "core/report/predictions/prediction_tables.h"
#include "core/report/prose/figures.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/tables/overview.h"
#include "core/report/tables/tables.h"

#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

/// The figures that are present, and for which `isWanted` holds.
FigureList figuresOfSingle(const ReportScope& scope, bool (*isWanted)(const FigureLine&)) {
    FigureList figures{summaryFigures(scope.firstView(), scope.firstModel())};
    std::erase_if(figures.lines, [&](const FigureLine& line) { return !line.present || !isWanted(line); });
    return figures;
}

Blocks estimates(const ReportScope& scope) {
    if (scope.isSingle()) {
        return {estimateOf(scope.firstView(), scope.firstModel()),
                figuresOfSingle(scope, [](const FigureLine& line) { return !line.isMinor; })};
    }
    const std::vector<Table> tables =
        leadsWithPerformance(scope.study, scope.firstView().analysis)
            ? performanceTables(predictionViewsOf(scope.study, scope.firstView().analysis).front())
            : overviewTables(scope.views);
    return {tables.begin(), tables.end()};
}

Blocks allFigures(const ReportScope& scope) {
    if (!scope.isSingle()) {
        return underSubheading("Estimates", {spreadTable(scope.views), allIntervalsTable(scope.views)});
    }
    Blocks blocks{figuresOfSingle(scope, [](const FigureLine& line) { return line.isMinor; })};
    if (scope.firstModel().summary.sd) {
        blocks.emplace_back(intervalTable(scope.firstView(), scope.firstModel()));
    }
    return underSubheading("Further figures", std::move(blocks));
}

} // namespace

Section summarySection() {
    return {.key = overviewSectionKey,
            .title = "Estimates",
            .body = estimates,
            .appendix = allFigures,
            .page = SectionPage{"Summary"}};
}

} // namespace ncv::inline report
