#include "core/learn/algebra/kernels.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

namespace ncv::test {

// The expected values are the C library's.
TEST(Kernels, TheLogisticFunctionIsExactToRounding) {
    std::vector<double> logits;
    for (int step = -2000; step <= 2000; ++step) {
        logits.push_back(step * 0.3491);
    }
    std::vector<double> probabilities(logits.size());
    logisticOf(logits.data(), logits.size(), probabilities.data());
    for (std::size_t index = 0; index < logits.size(); ++index) {
        const double wanted = 1 / (1 + std::exp(-logits[index]));
        ASSERT_NEAR(probabilities[index], wanted, 1e-15 * wanted) << logits[index];
    }
}

TEST(Kernels, TheLogisticFunctionTakesLogitsOfAnySize) {
    const std::vector<double> logits{-std::numeric_limits<double>::infinity(), -1e300, 0, 1e300};
    std::vector<double> probabilities(logits.size());
    logisticOf(logits.data(), logits.size(), probabilities.data());
    EXPECT_THAT(probabilities, testing::Pointwise(testing::DoubleNear(1e-300), std::vector<double>{0, 0, 0.5, 1}));
}

} // namespace ncv::test
