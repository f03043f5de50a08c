#include "core/report/prose/problems.h"

#include "core/study/numbers.h"

#include <algorithm>

namespace ncv {

std::string problemText(const Study& study, const Problem& problem) {
    const Model& model = study.models[problem.series.model];
    const std::string text = textAt(model, problem.series.metric, problem.row, problem.field);
    switch (problem.kind) {
    case Problem::Kind::InvalidCell:
        return problem.field == Field::Size ? whyNotSize(text) : whyNotScore(text);
    case Problem::Kind::InvalidNonNested:
        return whyNotScore(model.series[problem.series.metric].nonNested.text());
    case Problem::Kind::RepeatedLabel:
        return cat(capitalised(foldName(model.folds[problem.row])),
                   " is given twice. Give each fold a label of its own.");
    case Problem::Kind::MixedSigns:
        return cat(text, " differs in sign from other scores, but ",
                   traitsOf(study.metrics[problem.series.metric].name).label,
                   " cannot be negative. Give all training, inner and outer scores one sign, or name another metric.");
    }
    return {};
}

std::string placedProblemText(const Study& study, const Problem& problem) {
    std::vector<std::string> place;
    if (study.models.size() > 1) {
        place.push_back(cat("model ", inQuotes(modelName(study, problem.series.model))));
    }
    if (study.metrics.size() > 1 && problem.field >= Field::Train) {
        place.push_back(cat("metric ", inQuotes(traitsOf(study.metrics[problem.series.metric].name).label)));
    }
    if (problem.kind == Problem::Kind::InvalidNonNested) {
        place.emplace_back("non-nested score");
    } else if (problem.kind == Problem::Kind::RepeatedLabel) {
        place.push_back(cat("row ", problem.row + 1));
    } else {
        place.push_back(
            cat(foldName(study.models[problem.series.model].folds[problem.row]), ", ", fieldName(problem.field)));
    }
    return cat(capitalised(join(place, ", ")), ": ", problemText(study, problem));
}

std::optional<std::string> obstacleToReport(const Study& study, const Analysis& analysis) {
    if (!analysis.problems.empty()) {
        const std::size_t others = analysis.problems.size() - 1;
        return cat(placedProblemText(study, analysis.problems.front()),
                   others > 0 ? cat(" (", counted(others, "more problem"), ".)") : "");
    }
    const bool scored = std::ranges::any_of(analysis.metrics, [](const MetricAnalysis& metric) {
        return std::ranges::any_of(metric.models, [](const ModelAnalysis& model) { return model.summary.n > 0; });
    });
    return scored ? std::nullopt
                  : std::optional<std::string>("There is no outer score yet. Enter the score of each outer fold.");
}

} // namespace ncv
