#pragma once

#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/learners/sample.h"
#include "core/learn/learners/sparse_cases.h"

#include <optional>
#include <span>
#include <vector>

namespace ncv::inline learn {

/// The weighted, summed log loss of a linear model. Its parameters are a matrix with a row for each of the cases'
/// padded values, and a column for each output: one for two classes, and otherwise one for each.
class LogLoss {
public:
    /// The precision in which the gradient reads the cases.
    enum class Precision { Double, Single };

    /// Over the training rows, as they are scaled there.
    explicit LogLoss(const TrainingSet& training, Precision precision = Precision::Double);
    /// Over other values that stand for the training rows, each with a 1 after it.
    LogLoss(PaddedRows cases, const TrainingSet& training);

    Eigen::Index rows() const { return weights_.size(); }
    Eigen::Index interceptRow() const { return width_ - 1; }
    Matrix zeroParameters() const {
        return Matrix::Zero(static_cast<Eigen::Index>(PaddedRows::padded(width_)), probabilities_.cols());
    }

    /// The sum over the cases of v v', v being a case's values for these parameters, each times its output's factor.
    /// The parameters are indices into their matrix, column after column, in ascending order.
    Matrix productsOver(std::span<const Eigen::Index> parameters, const Matrix& factors) const;

    /// In one pass over the cases. It also sets the probabilities.
    Matrix gradientAt(const Matrix& parameters);

    // probabilities(), value() and curvatureOf() hold for the parameters of the last gradientAt().

    /// A row for each case, and a column for each output.
    const Matrix& probabilities() const { return probabilities_; }
    const Vector& caseWeights() const { return weights_; }
    double value() const;
    /// The block of the Hessian for one output's parameters.
    Matrix curvatureOf(Eigen::Index output) const;

private:
    template <typename Block, typename Parameters>
    void addGradientOf(const Block& block, Eigen::Index first, Eigen::Index count, const Parameters& parameters,
                       Matrix& gradient);

    Eigen::Index width_;
    PaddedRows cases_; ///< Empty where the sparse cases serve.
    std::optional<SparseCases> sparseCases_;
    std::optional<CompactRows> compactCases_;
    Vector residuals_;
    std::vector<Eigen::Index> labels_;
    Matrix targets_; ///< 1 where the output is the case's class.
    Vector weights_;
    Matrix logits_;
    Matrix probabilities_;
};

} // namespace ncv::inline learn
