#pragma once

#include "core/learn/data/data_file.h"
#include "core/study/metrics/metric.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ncv {

/// A data table as numbers. Text columns have become one 0/1 column for each value.
struct EncodedData {
    std::vector<std::string> predictors;
    std::vector<double> x;            ///< Row after row.
    std::vector<double> y;            ///< For classes, 1 for the positive one and 0 for the other.
    std::vector<std::string> classes; ///< The two labels, the positive one last; empty for regression.
    /// Each row's group, numbered in the groups' sorted order. Empty if there are none.
    std::vector<std::uint32_t> groups;
    bool hasCategories = false;
    std::size_t droppedRows = 0;
    std::vector<std::size_t> unusableCells; ///< For each column of the file, the missing or stray values.

    std::size_t rows() const { return y.size(); }
    std::span<const double> row(std::size_t index) const {
        return std::span(x).subspan(index * predictors.size(), predictors.size());
    }
};

/// Which columns and rows of a data table a run uses. Columns are given by name.
struct EncodingOptions {
    std::string target;
    std::string group;
    std::vector<std::string> ignored;
    bool dropIncompleteRows = false;
    std::optional<std::string> positiveClass; ///< If absent: the greater label.
};

/// Refuses, by row and column, a value that is missing or does not belong.
EncodedData encode(const DataFile& file, const EncodingOptions& options, ProblemType problem);

} // namespace ncv
