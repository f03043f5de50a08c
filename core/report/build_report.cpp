#include "core/report/build_report.h"

#include "core/base/text.h"
#include "core/report/prose/figures.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <string>
#include <vector>

namespace ncv {
namespace {

using Sections = std::vector<const Section*>;

Sections shownSections(const Study& study) {
    Sections sections;
    for (const Section& section : allSections()) {
        if (section.appliesTo(study) && study.presentation.shows(section.key)) {
            sections.push_back(&section);
        }
    }
    return sections;
}

std::string reportTitle(const Study& study) {
    return study.settings.title.empty() ? "Nested cross-validation" : study.settings.title;
}

/// What each section in turn has for one stage of the document, such as the overview.
Blocks blocksOfStage(const Sections& sections, BlocksOfStudy Section::* stage, const ReportScope& scope) {
    Blocks blocks;
    for (const Section* section : sections) {
        if (section->*stage) {
            append(blocks, (section->*stage)(scope));
        }
    }
    return blocks;
}

/// A baseline with the same score in every fold gets no details, since the ranking already shows that score.
bool isConstantBaseline(const MetricView& view, const ModelAnalysis& model) {
    const auto& fitting = view.modelOf(model).fitting;
    return fitting && fitting->isBaseline() && model.summary.sd.value == 0;
}

Blocks detailsOfModels(const Sections& sections, const ReportScope& scope) {
    return forEachModel(scope, [&](const MetricView& view, const ModelAnalysis& model) -> Blocks {
        if (!scope.isSingle() && isConstantBaseline(view, model)) {
            return {};
        }
        Blocks blocks;
        for (const Section* section : sections) {
            if (section->details) {
                append(blocks, section->details(view, model));
            }
        }
        return blocks;
    });
}

} // namespace

Report buildReport(const Study& study, const Analysis& analysis) {
    const ReportScope scope{study, viewsOf(study, analysis)};
    const Sections sections = shownSections(study);
    const ModelAnalysis& firstModel = scope.views.front().metric.models.front();

    Report report{.title = reportTitle(study), .subtitle = designText(study, firstModel)};
    if (scope.isSingle()) {
        append(report.blocks, detailsOfModels(sections, scope));
        append(report.blocks, blocksOfStage(sections, &Section::remarks, scope));
    } else {
        append(report.blocks, blocksOfStage(sections, &Section::overview, scope));
        append(report.blocks, blocksOfStage(sections, &Section::remarks, scope));
        append(report.blocks, underHeading("Each estimate in detail", detailsOfModels(sections, scope)));
    }
    append(report.blocks, blocksOfStage(sections, &Section::closing, scope));
    if (report.blocks.empty()) {
        const std::string remark = "None of the chosen sections has anything to say of this study. Choose others.";
        report.blocks = {Paragraph{remark}};
    }
    return report;
}

} // namespace ncv
