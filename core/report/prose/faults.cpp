#include "core/report/prose/faults.h"

#include "core/base/codes.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/study/cell.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <string>
#include <vector>

namespace ncv::inline report {
namespace {

/// "model "SVM", fold 2, outer score": as much as tells this cell from the others.
Place placeOf(const Study& study, const Fault& fault) {
    const StudyCell& cell = fault.cell;
    std::vector<std::string> parts;
    if (study.models.size() > 1) {
        parts.push_back(cat("model ", inQuotes(modelName(study, cell.model))));
    }
    const bool belongsToMetric = cell.field >= Field::Train;
    if (study.metrics.size() > 1 && belongsToMetric) {
        parts.push_back(cat("metric ", inQuotes(metricLabel(study.metrics[cell.metric].name))));
    }

    if (fault.kind == Fault::Kind::InvalidNonNested) {
        parts.emplace_back("non-nested score");
    } else if (fault.kind == Fault::Kind::RepeatedLabel) {
        parts.push_back(cat("row ", cell.row + 1));
    } else {
        parts.push_back(cat(foldName(study.models[cell.model].folds[cell.row]), ", ", fieldName(cell.field)));
    }
    return {.name = join(parts, ", "), .cell = cell};
}

bool hasOuterScore(const MetricAnalysis& metric) {
    return std::ranges::any_of(metric.models, [](const ModelAnalysis& model) { return model.summary.n > 0; });
}

} // namespace

Diagnostic diagnosticOf(const Study& study, const Fault& fault) {
    const StudyCell& cell = fault.cell;
    const Model& model = study.models[cell.model];
    const std::string text = textAt(model, cell.metric, cell.row, cell.field);
    const Place place = placeOf(study, fault);

    switch (fault.kind) {
    case Fault::Kind::InvalidNonNested:
        return whyNotScore(model.series[cell.metric].nonNested.text(), place);
    case Fault::Kind::RepeatedLabel:
        return Diagnostic::refusal(codes::repeatedFold,
                                   cat(capitalised(foldName(model.folds[cell.row])), " is given twice."),
                                   {"Give each fold a label of its own."}, place);
    case Fault::Kind::MixedSigns:
        return Diagnostic::refusal("mixed_signs",
                                   cat(text, " differs in sign from other scores, but ",
                                       metricLabel(study.metrics[cell.metric].name), " cannot be negative."),
                                   {"Give all training, inner and outer scores one sign, or name another metric."},
                                   place);
    default:
        return cell.field == Field::Size ? whyNotSize(text, place) : whyNotScore(text, place);
    }
}

std::optional<Diagnostic> obstacleToReport(const Study& study, const Analysis& analysis) {
    if (!analysis.faults.empty()) {
        Diagnostic first = diagnosticOf(study, analysis.faults.front());
        if (const std::size_t others = analysis.faults.size() - 1; others > 0) {
            first.remedy.advice += cat(" (", counted(others, "more problem"), ".)");
        }
        return first;
    }
    if (std::ranges::none_of(analysis.metrics, hasOuterScore)) {
        return Diagnostic::refusal("no_outer_scores", "There is no outer score yet.",
                                   {"Enter the score of each outer fold."});
    }
    return std::nullopt;
}

} // namespace ncv::inline report
