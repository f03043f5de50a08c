#include "core/read/assembly/study_builder.h"

#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/study/metric_catalogue.h"

#include <algorithm>

namespace ncv {

std::size_t StudyBuilder::model(const std::string& name) {
    const auto [entry, isNew] = modelByName_.try_emplace(name, study_.models.size());
    if (isNew) {
        if (study_.models.size() == limits::models) {
            throw Refusal(cat("There are more than ", limits::models,
                              " models, which is the limit. Split them over several studies."));
        }
        study_.models.push_back({.name = name});
        rowByKey_.emplace_back();
    }
    return entry->second;
}

std::size_t StudyBuilder::metric(const std::string& name) {
    if (const auto known = metricByName_.find(name); known != metricByName_.end()) {
        return known->second;
    }
    const auto [entry, isNew] = metricByKey_.try_emplace(metricKey(name), study_.metrics.size());
    if (isNew) {
        if (study_.metrics.size() == limits::metrics) {
            throw Refusal(cat("There are more than ", limits::metrics,
                              " metrics, which is the limit. Split them over several studies."));
        }
        study_.metrics.push_back({.name = name});
    }
    return metricByName_[name] = entry->second;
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
    rows.resize(std::max(rows.size(), row + 1));
    return rows[row];
}

Study StudyBuilder::finish() {
    std::size_t cells = 0;
    for (Model& model : study_.models) {
        cells += model.folds.size() * study_.metrics.size();
        if (cells > 20 * limits::rows) {
            throw Refusal(cat("Folds × metrics come to more than ", withThousands(20 * limits::rows),
                              " scores, which is the limit. Leave some metrics out."));
        }
        model.series.resize(study_.metrics.size());
        for (Series& series : model.series) {
            series.rows.resize(model.folds.size());
        }
    }
    return std::move(study_);
}

} // namespace ncv
