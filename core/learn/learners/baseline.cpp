#include "core/base/ranges.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/learners/built_in.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/learner.h"
#include "core/learn/learners/sample.h"
#include "core/learn/param_grid.h"
#include "core/learn/scoring.h"
#include "core/learn/splits/row_set.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ncv::inline learn {
namespace {

void fitBaseline(const TrainingSet& training, std::span<const Candidate> /*candidates*/, const FitVisitor& visit) {
    Fit fit{.weights = Matrix::Zero(training.predictors() + 1, static_cast<Eigen::Index>(training.outputs()))};
    const Outputs outputs = baselineOutputs(training.data(), training.sample().rows, 1);
    fit.weights.bottomRows(1) = Eigen::Map<const Eigen::RowVectorXd>(outputs.values.data(), fit.weights.cols());
    visit(0, fit);
}

} // namespace

Outputs baselineOutputs(const EncodedData& data, const RowSet& training, std::size_t rows) {
    std::vector<double> ofRow;
    if (data.outcome.isTimes()) {
        ofRow = {0};
    } else if (data.outcome.isNumbers()) {
        // Summed as differences from the first value, the mean of a constant target is exact.
        const double first = data.y[training.front()];
        const double sum = sumOf(training, [&](std::uint32_t row) { return data.y[row] - first; });
        ofRow = {first + sum / static_cast<double>(training.size())};
    } else {
        for (const std::size_t size : classSizes(data, training)) {
            ofRow.push_back(std::log(static_cast<double>(size)));
        }
        if (ofRow.size() == 2) {
            ofRow = {ofRow[1] - ofRow[0]};
        }
    }

    Outputs outputs{ofRow.size()};
    for (std::size_t row = 0; row < rows; ++row) {
        append(outputs.values, ofRow);
    }
    return outputs;
}

Learner baselineLearner() {
    return {.name = "baseline",
            .describe = [](const Outcome& outcome) -> std::string {
                if (outcome.isTimes()) {
                    return "one hazard for all rows";
                }
                return outcome.isNumbers() ? "the training mean" : "the class shares of the training rows";
            },
            .fit = fitBaseline,
            .usesPredictors = false};
}

} // namespace ncv::inline learn
