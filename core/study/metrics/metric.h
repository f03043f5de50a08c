#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline study {

enum class ProblemType { Classification, Regression, Survival };
enum class Direction { Higher, Lower };

constexpr auto keywordsOf(ProblemType /*any*/) {
    return std::to_array<std::string_view>({"classification", "regression", "survival"});
}

constexpr auto keywordsOf(Direction /*any*/) {
    return std::to_array<std::string_view>({"higher", "lower"});
}

/// The values that a metric can take.
struct Bounds {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    bool holds(double value) const { return value >= low && value <= high; }
    bool operator==(const Bounds&) const = default;
};

/// What sort of figure a metric is. The catalogue gives it once, for a name; from then on no code looks at the name.
struct MetricKind {
    std::string id; ///< The catalogue's entry, such as "rocauc". Empty for a metric that it does not know.
    std::optional<Direction> direction;
    Bounds bounds;
    std::optional<ProblemType> problem;
    bool needsSeveralRows = false; ///< Meaningless on a fold of one row.
    bool namedNegative = false;    ///< As scikit-learn's "neg_" scores are.

    bool isNonNegativeLoss() const { return direction == Direction::Lower && bounds.low == 0; }
    bool operator==(const MetricKind&) const = default;
};

struct Metric {
    std::string name; ///< As the user spells it. May be empty.
    MetricKind kind;
    std::optional<Direction> chosenDirection; ///< Set if the user overrode the kind's.
    double rope = 0;                          ///< Half-width of the region of practical equivalence.
    std::string readAs; ///< Its name in the files that it was read from, if the user has changed that.

    /// With the kind that the catalogue has for this name.
    explicit Metric(std::string givenName = {});
    /// Takes a new name, and the kind that goes with it.
    void rename(std::string newName);
    /// False for no name, and for "score".
    bool isNamed() const;

    bool operator==(const Metric&) const = default;
};

} // namespace ncv::inline study
