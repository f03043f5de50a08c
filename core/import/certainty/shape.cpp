#include "core/base/text.h"
#include "core/import/certainty/certainty.h"
#include "core/import/names/vocabulary.h"
#include "core/study/data_sets.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace ncv::inline import {
namespace {

std::set<std::size_t> scoredMetricsOf(const Model& model) {
    std::set<std::size_t> metrics;
    for (std::size_t metric = 0; metric < model.series.size(); ++metric) {
        if (!std::ranges::all_of(model.series[metric].rows, &Cell::isEmpty, &Scores::outer)) {
            metrics.insert(metric);
        }
    }
    return metrics;
}

std::optional<Diagnostic> doubtAboutFolds(const Study& study) {
    std::map<std::size_t, std::size_t> firstOnDataSet;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        const Model& model = study.models[index];
        const std::size_t first = firstOnDataSet.try_emplace(model.dataSet, index).first->second;
        const std::set<std::size_t> metrics = scoredMetricsOf(model);
        if (metrics.empty()) {
            return Diagnostic::question("model_without_scores",
                                        cat("No outer score of ", inQuotes(modelName(study, index)), " was read."), {});
        }
        const std::set<std::size_t> ofFirst = scoredMetricsOf(study.models[first]);
        if (std::ranges::find_first_of(metrics, ofFirst) == metrics.end()) {
            return Diagnostic::question("no_shared_metric",
                                        cat(inQuotes(modelName(study, first)), " and ",
                                            inQuotes(modelName(study, index)),
                                            " have no metric in common, so they will not be compared."),
                                        {});
        }
        if (model.folds.size() != study.models[first].folds.size()) {
            return Diagnostic::question(
                "unequal_folds",
                cat(inQuotes(modelName(study, index)), " has ", counted(model.folds.size(), "fold"), ", but ",
                    inQuotes(modelName(study, first)), " has ", withThousands(study.models[first].folds.size()), "."),
                {"Unless the source numbers its folds, a gap shifts the later scores. If a fold failed, "
                 "write NA for it."});
        }
    }
    if (study.models.front().folds.size() < 2) {
        return Diagnostic::question("one_fold", "Only one fold was found.",
                                    {"An interval needs a score for each fold."});
    }
    return std::nullopt;
}

/// A header such as "Dataset" may speak of the names to its right, and not of those below it.
std::optional<Diagnostic> doubtAboutDataSets(const Study& study) {
    const auto namesMetric = [](const DataSet& dataSet) { return namesOnlyMetric(dataSet.name); };
    if (!std::ranges::all_of(study.dataSets, namesMetric)) {
        return std::nullopt;
    }
    return Diagnostic::question(
        "metrics_as_data_sets",
        cat(inQuotes(study.dataSets.front().name), " was taken for a data set, but names a metric."),
        {"A comparison needs a score for each model on each data set."});
}

/// Shares and percentages never lie within a factor of 20 of each other, unless a model is useless.
std::optional<Diagnostic> doubtAboutScale(const Study& study, std::size_t metric) {
    constexpr double leastPercentage = 20;
    constexpr double leastShare = 0.2;
    const MetricKind& kind = study.metrics[metric].kind;
    std::map<std::size_t, std::pair<std::optional<double>, std::optional<double>>> onDataSet;
    for (const Model& model : study.models) {
        // An error may have any size on each data set, but a share has one scale on all.
        auto& [share, percentage] = onDataSet[kind.bounds.high == 1 ? 0 : model.dataSet];
        for (const Scores& row : model.series[metric].rows) {
            const double score = row.outer.number().value_or(0);
            share = score >= leastShare && score <= 1 ? score : share;
            percentage = score >= leastPercentage && score <= 100 ? score : percentage;
        }
        if (share && percentage && kind.direction != Direction::Lower) {
            return Diagnostic::question("mixed_scales",
                                        cat("The scores are on two scales: ", exactText(*percentage),
                                            " looks like a percentage, and ", exactText(*share), " like a fraction."),
                                        {"Write them all in one way."});
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Diagnostic> doubtsAboutShape(const Study& study) {
    std::vector<Diagnostic> doubts;
    const auto add = [&](const std::optional<Diagnostic>& doubt) {
        if (doubt) {
            appendOnce(doubts, *doubt, &Diagnostic::code);
        }
    };
    add(doubtAboutDataSets(study));
    if (!hasOnlyMeans(study)) {
        add(doubtAboutFolds(study));
    }
    for (std::size_t metric = 0; metric < study.metrics.size(); ++metric) {
        add(doubtAboutScale(study, metric));
    }
    return doubts;
}

} // namespace ncv::inline import
