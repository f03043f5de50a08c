#pragma once

#include "core/base/result.h"
#include "core/study/plan/run_record.h"

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline learn {

enum class Spacing { Logarithmic, Linear };

/// Evenly spaced values, both ends included.
struct GridRange {
    double from = 0;
    double to = 0;
    std::size_t steps = 1;
    Spacing spacing = Spacing::Logarithmic;

    /// As parseGrid() reads it.
    std::string text() const;
};

/// One hyperparameter of a learner, under scikit-learn's or XGBoost's name.
struct Hyperparameter {
    std::string name;
    GridRange usual;       ///< Its default grid.
    double least = 1e-100; ///< Within these a penalty, its inverse and their squares all fit a double.
    double most = 1e100;
    bool takesZero = false; ///< Though `least` is above it.
    bool isWhole = false;
    bool isPenalty = false;  ///< The run's common grid applies to it.
    bool isOptional = false; ///< Unless the user gives it a grid, it stays at the library's default, which `usual` is.
};

/// "0.01,0.1,1", or "0,01; 0,1; 1" with decimal commas; "log:-3:3:13" for NumPy's logspace(-3, 3, 13), and "geom:" and
/// "lin:" likewise for its geomspace and linspace.
Result<std::vector<double>> parseGrid(std::string_view text);

/// Parses a grid, and refuses values that the parameter cannot take. Those of a range are rounded if it takes whole
/// numbers.
Result<std::vector<double>> parseGrid(std::string_view text, const Hyperparameter& parameter, std::string_view learner);

/// Six digits tell any two values of a sensible grid apart.
std::string parameterText(double value);

/// A value for each of a learner's parameters.
using Candidate = std::map<std::string, double, std::less<>>;

/// Every combination, the last parameter running fastest.
std::vector<Candidate> candidatesOf(const std::vector<TunedParameter>& parameters);

/// The candidates' indices, in paths that differ only in that parameter. Within each it rises.
std::vector<std::vector<std::size_t>> pathsAlong(std::span<const Candidate> candidates, const std::string& parameter);

} // namespace ncv::inline learn
