#include "core/base/text.h"
#include "core/report/review/cases.h"
#include "core/report/review/evaluation.h"
#include "core/report/review/importance.h"
#include "core/report/review/review_text.h"
#include "core/report/sections/section_list.h"

#include <algorithm>

// What a reviewer asks after the estimate: who was studied, which predictors matter, for whom, and whether it holds
// elsewhere.

namespace ncv::inline report {
namespace {

constexpr std::size_t casesInBody = 20;
constexpr std::size_t columnsInBody = 10;
constexpr std::size_t columnsInFull = 50;

Blocks casesInBrief(const ReportScope& scope) {
    return underHeading("The cases", {casesTable(*scope.study.run, casesInBody)});
}

Blocks predictorsOfBest(const ReportScope& scope) {
    const MetricView& view = scope.firstView();
    const ModelAnalysis* model = bestWithImportance(view);
    if (model == nullptr) {
        return {};
    }
    if (scope.isCrowded) {
        Chart chart = annotatedImportanceChart(view, *model);
        chart.caption += " " + importanceTable(view, *model, chart.rows.size()).footnote;
        return underHeading("Predictors", {std::move(chart)});
    }
    Blocks blocks{importanceVerdict(view, *model), importanceChart(view, *model)};
    if (!scope.study.presentation.hasAppendix) {
        blocks.emplace_back(importanceTable(view, *model, columnsInBody));
    }
    return underHeading("Predictors", std::move(blocks));
}

Blocks predictorsOfEach(const ReportScope& scope) {
    return forEachModel(scope, "Predictors", [](const MetricView& view, const ModelAnalysis& model) {
        return bestWithImportance(view) != nullptr && hasImportance(view.modelOf(model))
                   ? Blocks{importanceTable(view, model, columnsInFull)}
                   : Blocks();
    });
}

Blocks predictorsOnPage(const MetricView& view, const ModelAnalysis& model) {
    if (!hasImportance(view.modelOf(model))) {
        return {Verdict{cat(model.name, " is not fitted to any predictors."),
                        "Choose another model to see what it relies on."}};
    }
    const Chart chart = annotatedImportanceChart(view, model);
    const Table table = importanceTable(view, model, columnsInFull);
    return {importanceVerdict(view, model), chart,
            table.rows.size() > chart.rows.size() ? Block(table) : Paragraph{table.footnote}};
}

bool hasEvaluationSets(const Study& study) {
    return std::ranges::any_of(study.models, [](const Model& model) {
        return model.predictions && (!model.validations.empty() || !model.predictions->rows->attributes.empty());
    });
}

Blocks blocksOfValidation(const PredictionView& view, const EvaluationSet& validation) {
    Blocks blocks{validationVerdict(view, validation)};
    append(blocks, validationCharts(view, validation));
    blocks.emplace_back(validationTable(view, validation));
    return blocks;
}

Blocks evaluationsOfBest(const ReportScope& scope) {
    const Analysis& analysis = scope.firstView().analysis;
    const PredictionView view = leadingView(scope.study, analysis);
    Blocks validations;
    for (const ValidationAnalysis& validation : analysis.pooled.validations) {
        append(validations, blocksOfValidation(view, validation.all));
    }
    Blocks subgroups;
    for (const SubgroupScope& own : subgroupScopesOf(analysis)) {
        if (subgroups.empty()) {
            subgroups.emplace_back(subgroupChart(view, own));
        }
        subgroups.emplace_back(subgroupTable(view, own));
        if (view.rows().task == Task::Binary && (scope.study.settings.threshold || !scope.isCrowded)) {
            subgroups.emplace_back(furtherSubgroupTable(view, own));
        }
    }

    Blocks blocks = underHeading("External validation", std::move(validations));
    append(blocks, underHeading("Subgroups", std::move(subgroups)));
    return blocks;
}

Blocks evaluationsOnPage(const MetricView& metric, const ModelAnalysis& model) {
    if (!metric.modelOf(model).predictions) {
        return {Verdict{"This model has fold scores, but no predictions.", ""}};
    }
    const PredictionView view = predictionViewLedBy(metric.study, metric.analysis, model.model);
    Blocks blocks;
    for (const ValidationAnalysis& validation : metric.analysis.pooled.validations) {
        append(blocks, blocksOfValidation(view, validation.all));
    }
    for (const Diagnostic& note : metric.study.run ? metric.study.run->notes : std::vector<Diagnostic>()) {
        if (isOneOf(note.code, "unseen_categories|values_shifted|columns_matched")) {
            blocks.emplace_back(Paragraph{note.message()});
        }
    }
    for (const SubgroupScope& scope : subgroupScopesOf(metric.analysis)) {
        if (const std::string sentence = subgroupSentence(view, scope); blocks.empty() && !sentence.empty()) {
            blocks.emplace_back(Verdict{sentence, "Small subgroups differ by chance too, so go by the intervals."});
        }
        append(blocks, {subgroupChart(view, scope), subgroupTable(view, scope)});
        if (view.rows().task == Task::Binary) {
            blocks.emplace_back(furtherSubgroupTable(view, scope));
        }
    }
    return blocks;
}

} // namespace

Section casesSection() {
    return {.key = "cases",
            .title = "The cases",
            .appliesTo = [](const Study& study) { return study.run && study.run->cases.size() > 1; },
            .body = casesInBrief};
}

Section predictorsSection() {
    return {
        .key = predictorsKey,
        .title = "Predictors",
        .appliesTo = [](const Study& study) { return study.run && std::ranges::any_of(study.models, hasImportance); },
        .body = predictorsOfBest,
        .appendix = predictorsOfEach,
        .page = SectionPage{"Predictors", predictorsOnPage,
                            [](const MetricView& view) { return bestWithImportance(view) != nullptr; }}};
}

Section validationSection() {
    return {.key = validationKey,
            .title = "Validation and subgroups",
            .appliesTo = hasEvaluationSets,
            .body = evaluationsOfBest,
            .page = SectionPage{"Validation", evaluationsOnPage},
            .needsFolds = false};
}

} // namespace ncv::inline report
