#include "core/import/assembly/study_builder.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>

namespace ncv::inline import {
namespace {

constexpr std::size_t mostScores = 20 * limits::rows; // About 3 GB in a study.

[[noreturn]] void refuseTooMany(std::size_t limit, std::string_view things) {
    throw Refusal(codes::pastLimit,
                  cat("There are more than ", withThousands(limit), " ", things, ", which is the limit."),
                  {"Split them over several studies."});
}

} // namespace

std::size_t StudyBuilder::dataSetIndex(const std::string& name) {
    const std::size_t index = appendOnce(study_.dataSets, {name});
    if (index == limits::dataSets) {
        refuseTooMany(limits::dataSets, "data sets");
    }
    modelsOnDataSet_.resize(study_.dataSets.size());
    return index;
}

std::size_t StudyBuilder::model(const std::string& name, const std::string& dataSet) {
    const auto [entry, isNew] = modelByName_.try_emplace({dataSet, name}, study_.models.size());
    if (isNew) {
        const std::size_t index = dataSetIndex(dataSet);
        if (++modelsOnDataSet_[index] > limits::models) {
            refuseTooMany(limits::models, "models");
        }
        study_.models.push_back({.name = name, .dataSet = index});
        rowByKey_.emplace_back();
    }
    return entry->second;
}

std::size_t StudyBuilder::metric(const std::string& name) {
    if (const auto known = metricByName_.find(name); known != metricByName_.end()) {
        return known->second;
    }

    // Different spellings of one metric have the same key.
    const auto [entry, isNew] = metricByKey_.try_emplace(metricKey(name), study_.metrics.size());
    if (isNew) {
        if (study_.metrics.size() == limits::metrics) {
            refuseTooMany(limits::metrics, "metrics");
        }
        study_.metrics.emplace_back(name);
    }
    metricByName_[name] = entry->second;
    return entry->second;
}

std::size_t StudyBuilder::row(std::size_t model, std::string_view repeat, std::string_view label) {
    std::vector<Fold>& folds = study_.models[model].folds;
    const auto [entry, isNew] = rowByKey_[model].try_emplace({labels_.of(repeat), labels_.of(label)}, folds.size());
    if (isNew) {
        folds.push_back({std::string(repeat), std::string(label), {}});
    }
    return entry->second;
}

Series& StudyBuilder::series(SeriesId id) {
    std::vector<Series>& all = study_.models[id.model].series;
    all.resize(std::max(all.size(), id.metric + 1));
    return all[id.metric];
}

Scores& StudyBuilder::scores(SeriesId id, std::size_t row) {
    std::vector<Scores>& rows = series(id).rows;
    const std::pair result(study_.models[id.model].dataSet, id.metric);
    if (rows.empty() && results_.insert(result).second) {
        resultOrder_.push_back(result);
    }

    rows.resize(std::max(rows.size(), row + 1));
    return rows[row];
}

/// Reports list their results in the order of the input.
Grouping StudyBuilder::groupingOfInput() const {
    if (std::ranges::is_sorted(resultOrder_)) {
        return Grouping::ByDataSet;
    }
    const auto metricOf = [](const auto& result) { return result.second; };
    const bool isInOrderOfMetrics = std::ranges::is_sorted(resultOrder_, {}, metricOf);
    return isInOrderOfMetrics ? Grouping::ByMetric : Grouping::ByDataSet;
}

Study StudyBuilder::finish() {
    study_.presentation.grouping = groupingOfInput();

    std::size_t cells = 0;
    for (Model& model : study_.models) {
        cells += model.folds.size() * study_.metrics.size();
        if (cells > mostScores) {
            throw Refusal(
                Diagnostic::pastLimit("Folds × metrics come to", mostScores, "scores", "Leave some metrics out."));
        }
        model.series.resize(study_.metrics.size());
        for (Series& series : model.series) {
            series.rows.resize(model.folds.size());
        }
    }
    return std::move(study_);
}

} // namespace ncv::inline import
