#pragma once

#include "core/report/view.h"
#include "core/study/fold_labels.h"

#include <cstddef>
#include <map>
#include <string>

namespace ncv::simulation {

struct Rate {
    std::size_t hits = 0;
    std::size_t trials = 0;

    void add(bool isHit) {
        hits += static_cast<std::size_t>(isHit);
        ++trials;
    }
    double percent() const { return 100 * static_cast<double>(hits) / static_cast<double>(trials); }
};

/// By the name of an interval, a test or a note.
using Rates = std::map<std::string, Rate>;

/// What the program said of all the data sets of one case: a scenario with one measure, size and design.
struct Tally {
    std::string scenario;
    std::string measure;
    std::size_t rows = 0;
    Shape design;

    Rates coverage;        ///< Among the data sets that got the interval.
    Rates absentIntervals; ///< Among all.
    Rates falsePositives;  ///< A pair that cannot be tested counts as no difference found, here and in the next.
    Rates power;
    Rates cautions;
    Rates wrongFoldsFound;
};

/// Adds what the program's own intervals, tests and notes make of one data set.
void addToTally(Tally& tally, const MetricView& view, double trueScore, double shuffledScore);

} // namespace ncv::simulation
