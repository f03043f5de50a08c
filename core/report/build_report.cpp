#include "core/report/build_report.h"

#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/charts/chart_look.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/prose/figures.h"
#include "core/report/prose/references.h"
#include "core/report/prose/run_text.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/data_sets.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/presentation.h"

#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace ncv::inline report {
namespace {

using Sections = std::vector<const Section*>;

Sections shownSections(const Study& study) {
    Sections sections;
    for (const Section& section : allSections()) {
        if (section.suits(study) && study.presentation.shows(section.key)) {
            sections.push_back(&section);
        }
    }
    return sections;
}

std::string reportTitle(const Study& study) {
    if (!study.settings.title.empty()) {
        return study.settings.title;
    }
    if (isExternalValidation(study)) {
        return "External validation";
    }
    // Nothing says how bare means were obtained.
    return study.dataSets.size() > 1 && hasOnlyMeans(study) ? "Comparison across data sets"
                                                            : capitalised(procedureName(study));
}

/// What a run predicted, and how it held rows out if not at random. Empty without a run.
std::string subjectOfRun(const Study& study) {
    if (!study.run) {
        return "";
    }
    const bool isAtRandom = study.run->roles().group.empty() && study.run->roles().time.empty();
    const ColumnRoles& roles = study.run->roles();
    return cat("; predicting ",
               roles.event.empty() ? inQuotes(roles.target) : cat("the time to ", inQuotes(roles.event)),
               isAtRandom ? "" : cat(", ", splitText(*study.run)));
}

/// The design of the first model, unless others have another number of folds.
std::string subtitleOf(const ReportScope& scope) {
    if (!scope.firstView().analysis.across.empty() || hasOnlyMeans(scope.study)) {
        return cat(counted(distinctModelNames(scope.study).size(), "model"), " on ",
                   counted(scope.study.dataSets.size(), "data set"));
    }
    if (isExternalValidation(scope.study)) {
        return cat("Predictions of fixed models on ",
                   counted(scope.firstView().analysis.pooled.models.front().rows, "new row"));
    }
    if (!hasFoldScores(scope.study)) {
        return cat(counted(scope.firstView().analysis.pooled.models.front().rows, "out-of-fold prediction"),
                   ", without folds");
    }
    std::set<std::size_t> folds;
    for (const MetricView& view : scope.views) {
        for (const ModelAnalysis& model : view.metric.models) {
            folds.insert(model.shape.folds);
        }
    }
    if (folds.size() == 1) {
        return designText(scope.study, scope.firstModel()) + subjectOfRun(scope.study);
    }
    return cat(*folds.begin(), " to ", *folds.rbegin(), " outer folds, depending on the model");
}

/// The headings of one stage are all of one level, so one that is followed by another heads nothing.
void dropEmptyHeadings(Blocks& blocks) {
    Blocks kept;
    const auto dropLastHeading = [&] {
        if (!kept.empty() && std::holds_alternative<Heading>(kept.back())) {
            kept.pop_back();
        }
    };
    for (Block& block : blocks) {
        if (std::holds_alternative<Heading>(block)) {
            dropLastHeading();
        }
        kept.push_back(std::move(block));
    }
    dropLastHeading();
    blocks = std::move(kept);
}

/// What each section in turn has for one stage of the document: the body, or the appendix.
Blocks blocksOfStage(const Sections& sections, BlocksOfStudy Section::* stage, const ReportScope& scope) {
    Blocks blocks;
    for (const Section* section : sections) {
        if (section->*stage) {
            append(blocks, (section->*stage)(scope));
        }
    }
    if (!scope.showsCharts) {
        std::erase_if(blocks, [](const Block& block) { return std::holds_alternative<Chart>(block); });
        dropEmptyHeadings(blocks);
    }
    return blocks;
}

void numberCaptions(Blocks& blocks) {
    std::size_t tables = 0;
    std::size_t charts = 0;
    for (Block& block : blocks) {
        if (auto* table = std::get_if<Table>(&block)) {
            table->number = ++tables;
        } else if (auto* chart = std::get_if<Chart>(&block)) {
            chart->number = ++charts;
        }
    }
}

/// A list of references has what the whole document cites. Without one, the references close the document.
void listReferences(Blocks& blocks) {
    const std::vector<std::string> works = worksCitedIn(blocks);
    for (Block& block : blocks) {
        if (auto* list = std::get_if<BulletList>(&block); list != nullptr && list->holdsReferences) {
            list->items = works;
            return;
        }
    }
    append(blocks, referenceBlocks(works));
}

} // namespace

Report buildReport(const Study& study, const Analysis& analysis, Charts charts) {
    const bool isCrowded = charts == Charts::Shown && !study.presentation.hasAppendix && !study.presentation.sections &&
                           !(analysis.pooled.validations.empty() && analysis.pooled.subgroups.empty());
    const ReportScope scope{study, viewsOf(study, analysis), charts == Charts::Shown, isCrowded};
    const Sections sections = shownSections(study);

    // The results within each of many data sets would bury those across them, so they go to the appendix.
    Sections inBody;
    Sections movedBack;
    for (const Section* section : sections) {
        const bool movesBack = section->extent == SectionExtent::EachDataSet && isBenchmark(study, analysis);
        (movesBack ? movedBack : inBody).push_back(section);
    }

    Report report{.title = reportTitle(study),
                  .subtitle = subtitleOf(scope),
                  .blocks = blocksOfStage(inBody, &Section::body, scope)};
    if (study.presentation.hasAppendix) {
        append(report.blocks, underHeading("Within each data set", blocksOfStage(movedBack, &Section::body, scope)));
        append(report.blocks, underHeading("Appendix", blocksOfStage(sections, &Section::appendix, scope)));
    }
    for (Block& block : report.blocks) {
        if (auto* chart = std::get_if<Chart>(&block)) {
            *chart = withLook(std::move(*chart), study.presentation);
            if (chart->standsInPair) {
                chart->look.width = ChartWidth::OneColumn;
            }
        }
    }
    listReferences(report.blocks);
    numberCaptions(report.blocks);
    if (report.blocks.empty()) {
        const std::string remark = "None of the chosen sections has anything to say of this study. Choose others.";
        report.blocks = {Paragraph{remark}};
    }
    return report;
}

} // namespace ncv::inline report
