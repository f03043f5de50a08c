#pragma once

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ncv::inline import {

/// How one column of a frame is to be read.
struct ColumnMapping {
    Role role = Role::Ignore;
    std::string metric;    ///< Of a score, unless a column of metric names says.
    std::string model;     ///< Where each model has columns of its own.
    std::string parameter; ///< Set when the column holds the values of one hyperparameter.
    DecimalMark mark = DecimalMark::Point;
    bool negate = false; ///< The sign is to be turned, as for "inner_neg_mse" beside "outer_mse".
    OmissionReason whyIgnored = OmissionReason::Unrecognised;
    std::optional<std::string> className; ///< Of a probability whose column names its class.
    bool isSubgroup = false;              ///< Its values part the predicted rows, whatever else it is.
    std::string dataSet;                  ///< Where each data set has a column of its own.

    bool operator==(const ColumnMapping&) const = default;
};

/// Which column of a frame is what.
struct Mapping {
    std::vector<ColumnMapping> columns;
    std::vector<Diagnostic> questions; ///< On guesses that could well be wrong.
    std::vector<Diagnostic> notes;
    std::optional<Diagnostic> obstacle; ///< Why the frame holds no fold scores.
    bool foldsAreNamed = false;         ///< Otherwise they are only numbered by their order.
    bool scoresAreNamed = false;        ///< Otherwise unknown numeric columns were taken for scores.
    bool holdsMeans = false;            ///< It has no folds, but one score for each data set and model.

    std::vector<std::size_t> columnsWith(Role role) const;
    std::optional<std::size_t> columnWith(Role role) const;

    bool operator==(const Mapping&) const = default;
};

/// One table of a source, with a row for each fold, and its roles.
struct Interpretation {
    std::size_t table = 0;
    Orientation orientation = Orientation::FoldsDown;
    Frame frame;
    Mapping mapping;
};

/// The one place that guesses roles, whatever format the frame came from.
Mapping guessMapping(const Frame& frame, const ReadOptions& options);

} // namespace ncv::inline import
