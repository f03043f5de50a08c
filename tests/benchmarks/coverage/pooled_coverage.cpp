#include "tests/benchmarks/coverage/pooled_coverage.h"

#include "core/stats/analysis.h"
#include "core/study/metrics/catalogue.h"
#include "tests/benchmarks/coverage/cross_validation.h"
#include "tests/benchmarks/coverage/tally.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace ncv::simulation {
namespace {

constexpr std::size_t pooledDataSets = 300;

/// By the measure's name. Those without an interval from the rows are absent.
Rates pooledRates(const Scenario& scenario, std::size_t rows, Shape design, Random& random) {
    Rates rates;
    for (std::size_t dataSet = 0; dataSet < pooledDataSets; ++dataSet) {
        const Data data = drawData(scenario.population, rows, random);
        const std::vector<double> truths = trueScores(scenario, data);
        const Study study = predictOutOfFold(scenario, data, design, random);
        const PooledAnalysis pooled = poolPredictions(study, confidenceOf(study.settings));
        for (std::size_t index = 0; index < truths.size(); ++index) {
            const std::string name = nameOf(scenario.measures[index]);
            for (const PooledFigure& figure : pooled.models.front().figures) {
                if (figure.interval && metricKey(keyword(figure.measure)) == metricKey(name)) {
                    rates[name].add(figure.interval->low <= truths[index] && truths[index] <= figure.interval->high);
                }
            }
        }
    }
    return rates;
}

} // namespace

void printPooledCoverage() {
    Random random(1);
    fmt::print("\n| Scenario | Metric | {} rows |\n|---|---|---|---|---|\n", fmt::join(dataSizes, " rows | "));
    for (const Scenario& scenario : allScenarios()) {
        std::map<std::string, std::vector<double>> worstBySize;
        for (const std::size_t rows : dataSizes) {
            std::map<std::string, std::vector<double>> percents;
            for (const Shape design : designs) {
                for (const auto& [name, rate] : pooledRates(scenario, rows, design, random)) {
                    percents[name].push_back(rate.percent());
                }
            }
            for (const auto& [name, ofDesigns] : percents) {
                worstBySize[name].push_back(std::ranges::min(ofDesigns));
            }
        }
        for (const auto& [name, worst] : worstBySize) {
            fmt::print("| {} | {} | {:.1f} |\n", scenario.name, name, fmt::join(worst, " | "));
        }
    }
}

} // namespace ncv::simulation
