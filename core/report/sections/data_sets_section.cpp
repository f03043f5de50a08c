#include "core/base/text.h"
#include "core/report/data_sets/across_tables.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/data_sets/rank_diagram.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/study/study.h"

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

Blocks ranksInFull(const AcrossView& view) {
    Blocks blocks{verdictAcross(view)};
    if (view.isRanked()) {
        blocks.emplace_back(rankDiagram(view));
    }
    append(blocks, meansTablesForPage(view));
    if (view.isRanked()) {
        blocks.emplace_back(pairsAcrossTable(view, PairChoice::Brief));
    }
    return blocks;
}

std::string headingAcross(const AcrossView& view) {
    return cat("Across data sets, by ", view.labelInSentence());
}

/// Two metrics still make a short document.
std::size_t metricsInBody(const std::vector<AcrossView>& views) {
    return views.size() == 2 ? 2 : 1;
}

/// The first metrics in full, and the verdict on each other.
Blocks ranksInBrief(const ReportScope& scope) {
    const std::vector<AcrossView> views = acrossViewsOf(scope.study, scope.firstView().analysis);
    if (views.empty()) {
        return {};
    }
    Blocks blocks;
    for (const AcrossView& view : std::span(views).first(metricsInBody(views))) {
        append(blocks, underHeading(headingAcross(view), ranksInFull(view)));
    }
    BulletList verdicts;
    for (const AcrossView& view : std::span(views).subspan(metricsInBody(views))) {
        verdicts.items.push_back(cat(view.label(), ": ", verdictAcross(view).fullText()));
    }
    if (!verdicts.items.empty()) {
        append(blocks, underHeading("Across data sets, by other metrics", {std::move(verdicts)}));
    }
    return blocks;
}

Blocks furtherRanks(const ReportScope& scope) {
    const std::vector<AcrossView> views = acrossViewsOf(scope.study, scope.firstView().analysis);
    Blocks blocks;
    for (const AcrossView& view : views) {
        Blocks ofMetric = &view < views.data() + metricsInBody(views) ? Blocks() : ranksInFull(view);
        if (view.isRanked()) {
            ofMetric.emplace_back(ranksTable(view));
            if (Table pairs = pairsAcrossTable(view, PairChoice::All);
                pairs != pairsAcrossTable(view, PairChoice::Brief)) {
                ofMetric.emplace_back(std::move(pairs));
            }
        }
        append(blocks, underSubheading(headingAcross(view), std::move(ofMetric)));
    }
    return blocks;
}

} // namespace

Section dataSetsSection() {
    return {.key = "data-sets",
            .title = "Across data sets",
            .appliesTo = [](const Study& study) { return study.dataSets.size() > 1; },
            .body = ranksInBrief,
            .appendix = furtherRanks,
            .page = SectionPage{"Ranks"},
            .needsFolds = false,
            .extent = SectionExtent::AllDataSets};
}

} // namespace ncv::inline report
