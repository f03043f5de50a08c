#include "core/report/review/review_text.h"

#include "core/base/text.h"
#include "core/report/review/evaluation.h"
#include "core/report/review/importance.h"

#include <algorithm>

namespace ncv::inline report {

std::vector<std::string> reviewMethods(const Study& study, const Analysis& analysis) {
    std::vector<std::string> sentences;
    if (std::ranges::any_of(study.models, hasImportance) && study.presentation.shows(predictorsKey)) {
        sentences.emplace_back("A column’s importance was the loss in held-out performance when it was shuffled "
                               "(Breiman 2001), averaged over five shuffles and the outer folds.");
    }
    if (!study.presentation.shows(validationKey)) {
        return sentences;
    }

    const std::vector<std::string> names =
        transformed(analysis.pooled.subgroups, [&](const Subgroups& column) { return inQuotes(column.name); });
    if (!names.empty()) {
        sentences.push_back(cat("Figures for the subgroups of ", listInWords(names, names.size()),
                                " were pooled over their held-out rows, with no refitting."));
    }
    for (const ValidationAnalysis& validation : analysis.pooled.validations) {
        sentences.push_back(cat("Each model was also tuned and fitted on all rows, and applied unchanged to ",
                                validation.all.name, " (", sizeText(validation.all),
                                "), where the variance was not doubled."));
    }
    return sentences;
}

std::string reviewResults(const std::vector<MetricView>& views) {
    const Study& study = views.front().study;
    const Analysis& analysis = views.front().analysis;
    std::vector<std::string> sentences;
    if (const ModelAnalysis* model = bestWithImportance(views.front());
        model != nullptr && study.presentation.shows(predictorsKey)) {
        sentences.push_back(importanceSentence(views.front(), *model));
    }
    if (!analysis.pooled.models.empty() && study.presentation.shows(validationKey)) {
        const PredictionView view = leadingView(study, analysis);
        sentences.push_back(subgroupSentence(view, {analysis.pooled.subgroups}));
        for (const ValidationAnalysis& validation : analysis.pooled.validations) {
            sentences.push_back(validationVerdict(view, validation.all).text);
            sentences.push_back(calibrationSentence(view, validation.all));
        }
    }
    std::erase(sentences, "");
    return join(sentences, " ");
}

} // namespace ncv::inline report
