#pragma once

#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/outcome.h"
#include "core/study/plan/plan.h"
#include "core/study/plan/run_record.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ncv::inline learn {

/// A data table as numbers. Text columns have become one 0/1 column for each value.
struct EncodedData {
    std::vector<std::string> predictors;
    std::vector<std::uint32_t> columnOf; ///< For each predictor, the index of its column among the run's.
    std::vector<double> x; ///< Row after row. A missing number is NaN, since it is filled in within each fit.
    std::vector<double> y; ///< The value, the index of the class, or the time.
    std::vector<std::uint8_t> events; ///< For times: 1 where the event was seen.
    Outcome outcome;
    std::size_t missingNumbers = 0;

    // Only the data of a whole run have the members below.
    std::vector<ColumnCoding> codings;   ///< For each of the run's columns.
    std::vector<std::uint32_t> groups;   ///< Each row's index into `groupNames`. Empty if there are none.
    std::vector<std::string> groupNames; ///< Empty strings where the groups are copies.
    std::vector<std::uint32_t> copies;   ///< What findCopies() gives, if anything.
    std::vector<double> times;           ///< Each row's time, in ascending order. Empty unless the splits follow time.
    std::vector<std::uint32_t> fileRows; ///< Each row's index in the file's table.

    std::size_t missingCategories = 0;
    std::size_t droppedRows = 0;
    std::vector<std::size_t> unusableCells; ///< For each column of the file, the values for which rows were dropped.

    std::size_t rows() const { return y.size(); }
    bool isInOrderOfTime() const { return !times.empty(); }
    bool copiesAreGroups() const { return !groups.empty() && groupNames.front().empty(); }
    std::size_t copiedRows() const { return copies.empty() ? 0 : rows() - 1 - std::ranges::max(copies); }
    /// The index of the row's label, if the outcome has labels.
    std::size_t classAt(std::size_t row) const {
        return events.empty() ? static_cast<std::size_t>(y[row]) : events[row];
    }
    std::span<const double> row(std::size_t index) const {
        return std::span(x).subspan(index * predictors.size(), predictors.size());
    }
};

/// Refuses, by row and column, a value that does not belong.
EncodedData encode(const DataFile& file, const ColumnUses& uses, const ColumnRoles& roles, ProblemType problem);

/// The outcome with only these predictors, which are in ascending order.
EncodedData withPredictors(const EncodedData& data, const std::vector<std::size_t>& kept);

/// The names of the predictors that a column becomes.
std::vector<std::string> predictorsOf(const ColumnCoding& coding);

/// Refuses the first negative time among those rows of the file.
void refuseNegativeTimes(const DataFile& file, std::size_t column, std::span<const std::uint32_t> rows);

} // namespace ncv::inline learn
