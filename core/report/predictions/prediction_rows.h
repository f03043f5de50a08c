#pragma once

#include "core/report/report.h"
#include "core/study/predictions/predictions.h"
#include "core/study/study.h"

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

namespace ncv::inline report {

/// The out-of-fold rows of some models as one long table, under column names that the reader knows.
class PredictionColumns {
public:
    enum class Kind { Model, Repeat, Fold, Row, Group, Subgroup, Truth, Event, Risk, Predicted, Probability, Decision };

    struct Column {
        Kind kind = Kind::Truth;
        std::size_t classIndex = 0; ///< Of a probability.
        std::string name;
    };

    /// Empty text where the model has nothing for the column.
    using Value = std::variant<std::string, double>;

    /// The columns that any of the study's predictions need.
    explicit PredictionColumns(const Study& study);

    const std::vector<Column>& columns() const { return columns_; }
    static Value valueOf(const Study& study, std::size_t model, RowIndex row, const Column& column);

private:
    void add(Kind kind, const std::string& name, std::size_t classIndex = 0);
    void addOutputs(const Predictions& predictions);

    std::vector<Column> columns_;
};

/// For a document, which holds only the first rows of many.
Table predictionRowsTable(const Study& study);

} // namespace ncv::inline report
