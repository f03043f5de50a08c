#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The library's whole public interface. It needs no Qt, and stays compatible from release to release.
namespace ncv::api {

/// A value, or the reason why there is none.
template <typename T>
struct Outcome {
    std::optional<T> value;
    std::string error;
};

struct Bounds {
    double low = 0;
    double high = 0;
};

struct Design {
    std::size_t repeats = 1;              ///< The scores are those of one repeat after another.
    std::optional<double> testTrainRatio; ///< For random splits; K-fold implies 1 / (K - 1).
    double level = 0.95;
};

struct Estimate {
    std::size_t n = 0; ///< Folds that have a score.
    double mean = 0;
    double sd = 0;
    double se = 0;
    Bounds normal;
    Bounds studentT;
    Bounds corrected; ///< Allows for the overlap of training sets: the one to publish.
};

/// Needs at least two finite scores. NaN stands for a failed fold.
Outcome<Estimate> estimate(const std::vector<double>& outerScores, const Design& design = {});

/// The JSON report of anything that `ncv report` reads: the bytes of a table, a print, a log or a study.
/// Like the command, it refuses input whose reading is in doubt.
Outcome<std::string> reportJson(std::string_view input);

} // namespace ncv::api
