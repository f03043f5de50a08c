#pragma once

namespace ncv::simulation {

/// Simulates how often the intervals from the rows hold the truth, and prints that as Markdown.
void printPooledCoverage();

} // namespace ncv::simulation
