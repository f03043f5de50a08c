#include "core/learn/algebra/l1_quadratic.h"
#include "core/learn/learners/sparse_cases.h"
#include "tests/core/learn/run_support.h"
#include "tests/core/support.h"

#include <cmath>
#include <random>
#include <vector>

namespace ncv::test {
namespace {

// The expected values are Eigen's, from the dense cases.
TEST(SparseCases, GiveWhatTheDenseOnesGive) {
    constexpr std::uint32_t rows = 150;
    constexpr std::uint32_t categories = 40; // In each of two columns, which follow one of numbers.
    constexpr std::uint32_t width = 2 * categories + 2;
    std::mt19937 random(1);
    EncodedData data{
        .predictors = std::vector<std::string>(width - 1), .columnOf = {0}, .y = std::vector<double>(rows)};
    data.columnOf.resize(1 + categories, 1);
    data.columnOf.resize(width - 1, 2);
    for (std::uint32_t row = 0; row < rows; ++row) {
        std::vector<double> values(width - 1);
        values[0] = 1e6 + drawFrom(random);
        values[1 + random() % categories] = 1;
        values[1 + categories + random() % categories] = row % 5 == 0 ? 0 : 1; // Selection can leave a row with no 1.
        data.x.insert(data.x.end(), values.begin(), values.end());
    }
    const Sample sample = sampleOf(data, allRows(data), Products::Omitted);
    const TrainingSet training(data, sample);
    const PaddedRows padded = training.casesOf(sample.rows);
    const Matrix dense = Matrix::NullaryExpr(
        rows, width, [&](Eigen::Index row, Eigen::Index column) { return padded.row(row)[column]; });
    const Vector factors = Vector::NullaryExpr(rows, [&] { return 1 + drawFrom(random); });
    const Vector weights = Vector::NullaryExpr(width, [&] { return drawFrom(random); });
    const std::vector<Eigen::Index> columns{0, 3, 4, 39, 50, 51, width - 1};
    const Matrix scaled = factors.asDiagonal() * dense(Eigen::all, columns);

    const std::optional<SparseCases> sparse = SparseCases::of(training, sample.rows);
    ASSERT_TRUE(sparse);
    Vector products(rows);
    Vector sum = Vector::Zero(width);
    Vector seventh(width);
    multiplyRows(*sparse, weights.data(), products.data());
    addScaledRows(*sparse, factors.data(), sum.data());
    sparse->writeCase(6, seventh.data());

    EXPECT_LT((products - dense * weights).norm(), 1e-10);
    EXPECT_LT((sum - dense.transpose() * factors).norm(), 1e-10);
    EXPECT_LT((seventh - dense.row(6).transpose()).norm(), 1e-10);
    EXPECT_LT((sparse->products(columns, factors) - scaled.transpose() * scaled).norm(), 1e-9);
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
