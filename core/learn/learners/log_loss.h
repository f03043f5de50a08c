#pragma once

#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/learners/sample.h"

#include <optional>
#include <vector>

namespace ncv {

/// The weighted, summed log loss of a linear model. Its parameters are a matrix with a row for each of the cases'
/// padded values, and a column for each output: one for two classes, and otherwise one for each.
class LogLoss {
public:
    /// Of the cases, as the gradient reads them.
    enum class Precision { Double, Single };

    /// A case for each of the training rows, with a 1 after it.
    LogLoss(PaddedRows cases, const TrainingSet& training, Precision precision = Precision::Double);

    const PaddedRows& cases() const { return cases_; }
    Eigen::Index interceptRow() const { return static_cast<Eigen::Index>(cases_.width()) - 1; }
    Matrix zeroParameters() const {
        return Matrix::Zero(static_cast<Eigen::Index>(cases_.stride()), probabilities_.cols());
    }

    /// In one pass over the cases. It also sets the probabilities.
    Matrix gradientAt(const Matrix& parameters);

    // These hold for the parameters of the last gradient.

    /// A row for each case, and a column for each output.
    const Matrix& probabilities() const { return probabilities_; }
    const Vector& caseWeights() const { return weights_; }
    double value() const;
    /// The block of the Hessian for one output's parameters.
    Matrix curvatureOf(Eigen::Index output) const;

private:
    template <typename Block, typename Parameters>
    void addGradientOf(const Block& block, Eigen::Index first, const Parameters& parameters, Matrix& gradient);

    PaddedRows cases_;
    std::optional<CompactRows> compactCases_;
    Vector residuals_;
    std::vector<Eigen::Index> labels_;
    Matrix targets_; ///< 1 where the output is the case's class.
    Vector weights_;
    Matrix logits_;
    Matrix probabilities_;
};

} // namespace ncv
