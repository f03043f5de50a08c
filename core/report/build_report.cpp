#include "core/report/build_report.h"

#include "core/report/figures.h"
#include "core/report/fold_chart.h"
#include "core/report/notes.h"
#include "core/report/tables.h"

namespace ncv {
namespace {

void addModel(Report& report, const MetricView& view, const ModelAnalysis& model) {
    report.blocks.emplace_back(estimateOf(view, model));
    FigureList figures{summaryFigures(view, model)};
    std::erase_if(figures.lines, [](const FigureLine& line) { return !line.present; });
    report.blocks.emplace_back(std::move(figures));
    if (model.summary.sd) {
        report.blocks.emplace_back(intervalTable(view, model));
    }
    report.blocks.emplace_back(foldChart(view, model));
    report.blocks.emplace_back(foldTable(view, model));
}

} // namespace

Report buildReport(const Study& study, const Analysis& analysis, const ReportOptions& options) {
    const std::vector<MetricView> views = viewsOf(study, analysis);
    Report report{.title = study.settings.title.empty() ? "Nested cross-validation" : study.settings.title,
                  .subtitle = designText(study, views.front().metric.models.front())};
    for (const MetricView& view : views) {
        for (const ModelAnalysis& model : view.metric.models) {
            if (views.size() > 1 || view.metric.models.size() > 1) {
                report.blocks.emplace_back(Heading{cat(model.name, ": ", view.label())});
            }
            addModel(report, view, model);
        }
    }
    BulletList notes;
    for (const auto& group : {options.readingNotes, studyNotes(views)}) {
        for (const Note& note : group) {
            notes.items.push_back(note.text);
        }
    }
    if (!notes.items.empty()) {
        report.blocks.emplace_back(Heading{"Notes"});
        report.blocks.emplace_back(std::move(notes));
    }
    report.blocks.emplace_back(Heading{"Formulas"});
    report.blocks.emplace_back(formulaTable(views));
    return report;
}

} // namespace ncv
