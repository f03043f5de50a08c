// Uses every released name of the public header, in the ways that an added member would break. Only add to it.

#include <ncv/ncv.h>

#include <cmath>
#include <iostream>
#include <string>

namespace {

int failures = 0;

void check(bool holds, const char* what) {
    if (!holds) {
        std::cerr << "Failed: " << what << '\n';
        ++failures;
    }
}

bool near(double value, double expected) {
    return std::abs(value - expected) < 1e-12;
}

bool holds(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

// Expected values are from statsmodels 0.13 (proportion_confint) and SciPy 1.10 (t.sf).
void checkRecommended() {
    const ncv::api::Scoring scoring{"accuracy", 60, {}};
    const auto [metric, rows, rarerClassRows] = scoring;
    check(metric == "accuracy" && rows == 60U && !rarerClassRows, "the members of Scoring");
    const ncv::api::Outcome<ncv::api::Bounds> perfect = ncv::api::recommendedInterval({1, 1, 1, 1, 1}, scoring, {});
    const ncv::api::Bounds bounds = perfect.value.value_or(ncv::api::Bounds());
    check(std::abs(bounds.low - 0.8861497354376039) < 1e-9 && bounds.high == 1, "the recommended interval");
    check(holds(ncv::api::recommendedInterval({1, 1, 1}).error, "same score"), "equal scores alone are refused");

    const ncv::api::Outcome<ncv::api::Difference> test =
        ncv::api::recommendedTest({.81, .79, .84, .80, .83, .78, .82, .85, .80, .81},
                                  {.79, .78, .80, .80, .80, .77, .81, .81, .79, .80}, {2, {}, 0.95});
    const auto [n, mean, t, p, interval] = test.value.value_or(ncv::api::Difference());
    check(n == 10 && near(mean, 0.018) && interval.low < 0 && interval.high > mean, "the difference");
    check(near(t, 1.918806447200495) && near(p, 0.08722308754118806), "the recommended test");
    check(holds(ncv::api::recommendedTest({0.5, 0.6}, {0.5}).error, "same number"), "unequal lists are refused");
}

} // namespace

// Expected values are from SciPy 1.18: sem, norm.interval and t.interval.
int main() {
    const ncv::api::Design design{1, 0.25, 0.95};
    const auto [value, error] = ncv::api::estimate({0.842, 0.857, 0.851, 0.839, 0.864}, design);
    check(error.empty(), "an estimate has no error");
    const auto [n, mean, sd, se, normal, studentT, corrected] = value.value_or(ncv::api::Estimate());
    check(n == 5 && near(mean, 0.8506), "the mean");
    check(near(sd, 0.010358571330062856) && near(se, 0.004632493928760191), "the spread");
    check(near(normal.low, 0.8415204787410296) && near(studentT.high, 0.8634618650933648), "the plain intervals");
    const auto [low, high] = ncv::api::Bounds(corrected);
    check(near(low, 0.8313072023599529) && low < high, "the corrected interval");

    const ncv::api::Outcome<ncv::api::Estimate> refused =
        ncv::api::estimate({0.5}, {.repeats = 1, .testTrainRatio = {}, .level = 0.9});
    check(!refused.value && holds(refused.error, "two scores"), "one score is refused");

    const ncv::api::Outcome<std::string> report = ncv::api::reportJson("fold;pr\xE9"
                                                                       "cision\n1;0,25\n2;0,75\n");
    check(holds(report.value.value_or(""), "\"mean\": 0.5,"), "the report of a table in Windows-1252");

    checkRecommended();
    return failures;
}
