#pragma once

#include "core/study/fold_labels.h"
#include "core/study/presentation.h"
#include "core/study/study.h"

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace ncv::inline import {

/// Collects scores that arrive in any order into a Study, within the limits on its size.
class StudyBuilder {
public:
    /// model() and metric() add the model, the data set or the metric if it is new, and return its index.
    std::size_t model(const std::string& name, const std::string& dataSet);
    std::size_t metric(const std::string& name);
    /// The model's row with these labels, added if it is new.
    std::size_t row(std::size_t model, std::string_view repeat, std::string_view label);

    Fold& fold(std::size_t model, std::size_t row) { return study_.models[model].folds[row]; }
    Series& series(SeriesId id);
    Scores& scores(SeriesId id, std::size_t row);
    Model& modelAt(std::size_t model) { return study_.models[model]; }

    /// Pads every series to its model's folds and hands the study over. The builder must not be used afterwards.
    Study finish();

private:
    std::size_t dataSetIndex(const std::string& name);
    Grouping groupingOfInput() const;

    Study study_{.dataSets = {}};
    std::vector<std::pair<std::size_t, std::size_t>> resultOrder_; ///< Data set and metric, as each pair first came.
    std::set<std::pair<std::size_t, std::size_t>> results_;        ///< The pairs of `resultOrder_`, to look up.
    std::vector<std::size_t> modelsOnDataSet_;
    LabelIds labels_;
    std::map<std::pair<std::string, std::string>, std::size_t> modelByName_; ///< By data set, then by name.
    std::map<std::string, std::size_t> metricByName_;
    std::map<std::string, std::size_t> metricByKey_;
    std::vector<std::unordered_map<FoldKey, std::size_t, FoldKeyHash>> rowByKey_;
};

} // namespace ncv::inline import
