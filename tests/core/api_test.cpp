#include "core/include/ncv/ncv.h"

#include <gmock/gmock.h>

namespace ncv::api {
namespace {

// From scipy.stats.t.interval, with the scale SD x sqrt(1/5 + 1/4).
TEST(PublicInterface, EstimatesAndRefuses) {
    EXPECT_NEAR(estimate({0.842, 0.857, 0.851, 0.839, 0.864}).value->corrected.low, 0.8313072023599529, 1e-12);
    EXPECT_EQ(estimate({0.5, NAN, 0.7}).value->n, 2U);
    EXPECT_THAT(estimate({0.5}).error, testing::HasSubstr("two scores"));
    EXPECT_THAT(estimate({0.5, INFINITY}).error, testing::HasSubstr("infinite"));
    EXPECT_THAT(*reportJson("[0.25, 0.75]").value, testing::HasSubstr("\"mean\": 0.5,"));
    EXPECT_THAT(reportJson("fold,outer\n1,0.5\n2,x").error, testing::HasSubstr("not a number"));
}

} // namespace
} // namespace ncv::api
