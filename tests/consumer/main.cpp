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
    return failures;
}
