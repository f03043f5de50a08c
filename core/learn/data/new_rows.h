#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/data_file.h"
#include "core/study/plan/run_record.h"
#include "core/study/predictions/predictions.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ncv::inline learn {

/// Another table, read as a run's own was, so that its final models can predict the rows. Columns match by name.
class NewRows {
public:
    /// `codings` are those of the columns that are needed. Refuses if one is missing, or has a cell that does not
    /// belong.
    NewRows(DataFile file, const Plan& plan, std::vector<ColumnCoding> codings);

    const DataFile& file() const { return file_; }

    /// The values of `predictors` in `rows`. The run's median stands in for a missing number, and a category that the
    /// run never saw counts as none of its own.
    std::vector<double> valuesOf(std::span<const std::uint32_t> rows, const std::vector<std::string>& predictors) const;

    /// The rows that have an outcome, as an evaluation set. `fileRows` gets their indices in the table.
    PredictedRows evaluationSet(const Plan& plan, const Outcome& outcome, std::vector<std::uint32_t>& fileRows) const;

    /// Names and counts the unseen categories, and the missing numbers.
    std::vector<Diagnostic> notes() const;

private:
    /// Where a predictor's value comes from: a column's number, or whether it has one of these levels.
    struct Origin {
        std::size_t column = 0;
        double median = 0;
        std::optional<std::vector<bool>> isLevel; ///< By the table's own level, and last for a missing one.
    };

    /// If it is missing, the refusal offers the spare columns that hold values like those of `like`.
    std::size_t requiredColumn(const ColumnCoding& like) const;
    void checkNumbers(const ColumnCoding& coding, std::size_t column, const Plan& plan);
    void addCategories(const ColumnCoding& coding, std::size_t column);

    DataFile file_;
    std::vector<std::string> matches_;      ///< The columns that have another name here, in words.
    std::vector<std::size_t> spareColumns_; ///< The columns whose names are none of the run's.
    std::map<std::string, Origin> origins_;
    std::vector<std::string> unseen_;
    std::vector<std::string> shifted_; ///< Columns whose values mostly lie far from the run's.
    std::size_t missingNumbers_ = 0;
};

/// The rows' identifiers, if the plan has a column for them, or else their numbers; and their subgroups.
void labelRows(PredictedRows& rows, const DataFile& file, const ColumnRoles& roles,
               std::span<const std::uint32_t> fileRows);

} // namespace ncv::inline learn
