#include "core/learn/algebra/l1_quadratic.h"
#include "core/learn/algebra/sparse_rows.h"
#include "tests/core/learn/run_support.h"
#include "tests/core/support.h"

#include <cmath>
#include <random>
#include <vector>

namespace ncv::test {
namespace {

// The expected products are Eigen's, of the dense rows.
TEST(SparseRows, GiveTheProductsOfTheDenseOnes) {
    constexpr Eigen::Index rows = 50;
    constexpr Eigen::Index width = 40;
    std::mt19937 random(1);
    Matrix dense = Matrix::Constant(rows, width, -0.2);
    PaddedRows padded(rows, width);
    for (Eigen::Index row = 0; row < rows; ++row) {
        dense(row, 0) = drawFrom(random);
        dense(row, 1 + row % (width - 1)) = 4;
        Eigen::Map<Vector>(padded.row(row), width) = dense.row(row);
    }
    const Vector factors = Vector::NullaryExpr(rows, [&] { return 1 + drawFrom(random); });
    const std::vector<Eigen::Index> columns{0, 3, 4, 39};
    const Matrix scaled = factors.asDiagonal() * dense(Eigen::all, columns);

    const std::optional<SparseRows> sparse = SparseRows::of(padded);
    ASSERT_TRUE(sparse);
    EXPECT_LT((sparse->products(columns, factors) - scaled.transpose() * scaled).norm(), 1e-10);
}

// At the minimum, c - Gw is the penalty times the sign of a weight that is not zero, and at most the penalty elsewhere
// (Tibshirani 2013, equations 2 and 3).
TEST(L1Quadratic, ManyWeightsMeetTheOptimalityConditionsToTheCoarseTolerance) {
    constexpr Eigen::Index rows = 150;
    constexpr Eigen::Index width = 200;
    constexpr double penalty = 0.004;
    std::mt19937 random(2);
    const auto draw = [&] { return drawFrom(random); };
    const Vector common = Vector::NullaryExpr(rows, draw);
    const Matrix cases = Matrix(Matrix::NullaryExpr(rows, width, draw)).colwise() + common / 2;
    const Vector target = Vector::NullaryExpr(rows, draw);
    L1Quadratic problem{cases.transpose() * cases / rows, cases.transpose() * target / rows, Vector::Zero(width),
                        Vector::Constant(width, penalty)};

    ASSERT_TRUE(problem.solve({1e-10, 1e-5}));

    EXPECT_TRUE(Tolerance::areMany((problem.w.array() != 0).count()));
    const Vector residuals = problem.c - problem.gram * problem.w;
    for (Eigen::Index j = 0; j < width; ++j) {
        const double excess = problem.w[j] == 0 ? std::abs(residuals[j]) - penalty
                                                : std::abs(residuals[j] - std::copysign(penalty, problem.w[j]));
        EXPECT_LT(excess, 5e-5) << j;
    }
}

} // namespace
} // namespace ncv::test
