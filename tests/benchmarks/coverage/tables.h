#pragma once

#include "tests/benchmarks/coverage/tally.h"

#include <vector>

namespace ncv::simulation {

/// Prints the median and the worst of each rate over the cases, as Markdown.
void printTables(const std::vector<Tally>& tallies);

} // namespace ncv::simulation
