#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>
#include <vector>

namespace ncv::test {

/// Checks a RapidCheck property with a fixed seed, so that every run tries the same cases.
template <typename Property>
void expectAlways(Property property, int cases = 150) {
    rc::detail::TestParams parameters;
    parameters.seed = 20240607;
    parameters.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

inline int between(int least, int most) {
    return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

/// Scores with four decimals, above 0 and below 1.
inline std::vector<double> someScores(int count) {
    std::vector<double> scores(count);
    for (double& score : scores) {
        score = between(1, 9999) / 10000.0;
    }
    return scores;
}

} // namespace ncv::test
