#include "core/learn/algebra/kernels.h"

#include <Eigen/Dense>
#include <gmock/gmock.h>

#include <cmath>
#include <cstddef>
#include <limits>
#include <random>
#include <vector>

// The expected values are Eigen's and the C library's.

namespace ncv::test {
namespace {

class Kernels : public testing::TestWithParam<KernelSet> {
protected:
    void SetUp() override { useKernelSet(GetParam()); }
    void TearDown() override { useKernelSet(runnableKernelSets().back()); }

    Eigen::MatrixXd randomMatrix(Eigen::Index rows, Eigen::Index columns) {
        return Eigen::MatrixXd::NullaryExpr(rows, columns, [&] { return std::normal_distribution()(random); });
    }

    static PaddedRows paddedRowsOf(const Eigen::MatrixXd& matrix) {
        PaddedRows rows(matrix.rows(), matrix.cols());
        for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
            Eigen::Map<Eigen::RowVectorXd>(rows.row(row), matrix.cols()) = matrix.row(row);
        }
        return rows;
    }

    /// Around the edges of every vector, tile and batch.
    template <typename Check>
    void forEachShape(Check check) {
        for (const Eigen::Index rows : {1, 3, 4, 5, 96, 101}) {
            for (const Eigen::Index columns : {1, 7, 8, 9, 24, 25, 50}) {
                SCOPED_TRACE(testing::Message() << rows << " x " << columns);
                check(randomMatrix(rows, columns));
            }
        }
    }

    std::mt19937 random{1};
};

constexpr double doubleRounding = 1e-12;
constexpr double floatRounding = 1e-4;

TEST_P(Kernels, MultiplyRowsByAVector) {
    forEachShape([&](const Eigen::MatrixXd& matrix) {
        const PaddedRows rows = paddedRowsOf(matrix);
        Eigen::VectorXd vector = Eigen::VectorXd::Zero(rows.stride());
        vector.head(matrix.cols()) = randomMatrix(matrix.cols(), 1);
        const Eigen::VectorXd wanted = matrix * vector.head(matrix.cols());

        Eigen::VectorXd products(matrix.rows());
        multiplyRows({rows, 0, rows.rows(), rows.width()}, vector.data(), products.data());
        EXPECT_LT((products - wanted).norm(), doubleRounding);
        multiplyRows(CompactRows(rows).block(0, rows.rows()), vector.cast<float>().eval().data(), products.data());
        EXPECT_LT((products - wanted).norm(), floatRounding);
    });
}

TEST_P(Kernels, AddScaledRows) {
    forEachShape([&](const Eigen::MatrixXd& matrix) {
        const PaddedRows rows = paddedRowsOf(matrix);
        const Eigen::VectorXd factors = randomMatrix(matrix.rows(), 1);
        const Eigen::VectorXd wanted = matrix.transpose() * factors;

        Eigen::VectorXd sum = Eigen::VectorXd::Zero(rows.stride());
        addScaledRows({rows, 0, rows.rows(), rows.width()}, factors.data(), sum.data());
        EXPECT_LT((sum.head(matrix.cols()) - wanted).norm(), doubleRounding);
        addScaledRows(CompactRows(rows).block(0, rows.rows()), factors.data(), sum.data());
        EXPECT_LT((sum.head(matrix.cols()) - 2 * wanted).norm(), floatRounding);
    });
}

TEST_P(Kernels, SumCrossProducts) {
    forEachShape([&](const Eigen::MatrixXd& matrix) {
        const PaddedRows rows = paddedRowsOf(matrix);
        const auto write = [&](std::size_t index, double* row) { std::copy_n(rows.row(index), rows.width(), row); };
        for (const RowLocator& locate :
             {RowLocator(), RowLocator([&](std::size_t index) { return rows.row(index); })}) {
            Eigen::MatrixXd products(matrix.cols(), matrix.cols());
            crossProducts(rows.rows(), rows.width(), write, products.data(), locate);
            EXPECT_LT((products - matrix.transpose() * matrix).cwiseAbs().maxCoeff(), doubleRounding);
        }
    });
}

TEST_P(Kernels, AddToAPanelTheProductsOfTheRowsAboveIt) {
    constexpr Eigen::Index size = 3 * panelRows;
    constexpr Eigen::Index panel = panelRows;
    const Eigen::MatrixXd before = randomMatrix(size, size);
    PaddedRows matrix = zerosForTiles(size);
    using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    Eigen::Map<RowMajor> after(matrix.row(0), matrix.stride(), matrix.stride());
    after.topLeftCorner(size, size) = before;

    addProductsOfRowsAbove(matrix, panel, size);
    const Eigen::MatrixXd wanted = before + before.topRows(panel).transpose() * before.topRows(panel);
    EXPECT_LT((after.topLeftCorner(size, size) - wanted).block(panel, panel, panel, size - panel).norm(),
              doubleRounding);
}

TEST_P(Kernels, TheLogisticFunctionIsExactToRounding) {
    std::vector<double> logits;
    for (int step = -2000; step <= 2000; ++step) {
        logits.push_back(step * 0.3491);
    }
    std::vector<double> probabilities(logits.size());
    applyLink(Link::Logistic, logits.data(), logits.size(), probabilities.data());
    for (std::size_t index = 0; index < logits.size(); ++index) {
        const double wanted = 1 / (1 + std::exp(-logits[index]));
        ASSERT_NEAR(probabilities[index], wanted, 1e-15 * wanted) << logits[index];
    }
}

TEST_P(Kernels, TheLogisticFunctionTakesLogitsOfAnySize) {
    const std::vector<double> logits{-std::numeric_limits<double>::infinity(), -1e300, 0, 1e300};
    std::vector<double> probabilities(logits.size());
    applyLink(Link::Logistic, logits.data(), logits.size(), probabilities.data());
    EXPECT_THAT(probabilities, testing::Pointwise(testing::DoubleNear(1e-300), std::vector<double>{0, 0, 0.5, 1}));
}

INSTANTIATE_TEST_SUITE_P(EverySet, Kernels, testing::ValuesIn(runnableKernelSets()));

} // namespace
} // namespace ncv::test
