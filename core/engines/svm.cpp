#include "core/base/cancellation.h"
#include "core/base/text.h"
#include "core/engines/engines.h"
#include "core/learn/algebra/kernels.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/learner.h"
#include "core/learn/learners/sample.h"
#include "core/learn/param_grid.h"
#include "core/learn/scoring.h"
#include "core/learn/splits/row_set.h"
#include "core/study/metrics/metric.h"

#include <libsvm/svm.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

namespace ncv::inline engines {
namespace {

/// Up to here the whole kernel matrix is computed once for all values of C, which takes 24 bytes for each pair of rows.
constexpr std::size_t mostRowsWithKernelMatrix = 4000;

/// Whether a solve on this thread stopped at libsvm's limit of iterations. Only its printed messages tell.
thread_local bool reachedIterationLimit = false;

void readSvmMessage(const char* message) {
    constexpr long mostIterations = 10'000'000;
    constexpr std::string_view label = "#iter = ";
    const std::string_view text = message;
    if (const std::size_t at = text.find(label); at != std::string_view::npos) {
        long iterations = 0;
        std::from_chars(message + at + label.size(), message + text.size(), iterations);
        reachedIterationLimit = reachedIterationLimit || iterations >= mostIterations;
    }
}

/// Rows as libsvm takes them.
class NodeRows {
public:
    /// The indices start at `firstIndex`.
    NodeRows(std::size_t rows, std::size_t width, int firstIndex) : width_(width + 1), nodes_(rows * width_) {
        for (std::size_t row = 0; row < rows; ++row) {
            svm_node* nodes = starts_.emplace_back(&nodes_[row * width_]);
            for (std::size_t column = 0; column < width; ++column) {
                nodes[column].index = firstIndex + static_cast<int>(column);
            }
            nodes[width].index = -1;
        }
    }

    svm_node* row(std::size_t index) { return starts_[index]; }
    svm_node** rows() { return starts_.data(); }

private:
    std::size_t width_;
    std::vector<svm_node> nodes_;
    std::vector<svm_node*> starts_;
};

/// The kernel between any case and the training cases.
class RbfKernel {
public:
    explicit RbfKernel(const PaddedRows& training) : training_(training), squares_(training.rows()) {
        for (std::size_t row = 0; row < training.rows(); ++row) {
            squares_[row] = squareOf(training.row(row));
        }
    }

    /// The squared distances from the training cases, in a column for each of `cases`.
    Matrix distancesFrom(const PaddedRows& cases) const {
        Matrix distances(training_.rows(), cases.rows());
        for (std::size_t row = 0; row < cases.rows(); ++row) {
            distances.col(static_cast<Eigen::Index>(row)) = distancesFrom(cases.row(row));
        }
        return distances;
    }

    Vector distancesFrom(const double* values) const {
        refuseIfCancelled();
        Vector products(training_.rows());
        multiplyRows({training_, 0, training_.rows(), training_.width()}, values, products.data());
        return (squares_.array() + squareOf(values) - 2 * products.array()).max(0);
    }

    static Vector similaritiesAt(const Eigen::Ref<const Vector>& distances, double gamma) {
        Vector values = -gamma * distances;
        applyLink(Link::Exponential, values.data(), values.size(), values.data());
        return values;
    }

    /// In libsvm's form of a precomputed kernel, whose first value is the row's number.
    static void write(const Eigen::Ref<const Vector>& distances, double gamma, std::size_t number, svm_node* nodes) {
        const Vector kernel = similaritiesAt(distances, gamma);
        nodes[0].value = static_cast<double>(number);
        for (Eigen::Index column = 0; column < kernel.size(); ++column) {
            nodes[column + 1].value = kernel[column];
        }
    }

private:
    double squareOf(const double* values) const {
        return std::inner_product(values, values + training_.width(), values, 0.0);
    }

    const PaddedRows& training_;
    Vector squares_;
};

struct SvmModelDeleter {
    void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
};

class SvmFitter {
public:
    explicit SvmFitter(const TrainingSet& training)
        : training_(training),
          scale_(training.targetScale()),
          rows_(rowsByClass(training)),
          cases_(training.casesOf(rows_)),
          kernel_(cases_),
          hasKernelMatrix_(rows_.size() <= mostRowsWithKernelMatrix),
          nodes_(rows_.size(), hasKernelMatrix_ ? rows_.size() + 1 : cases_.width() - 1, hasKernelMatrix_ ? 0 : 1),
          labels_(training.classWeights().size()),
          weights_(training.classWeights()) {
        std::iota(labels_.begin(), labels_.end(), 0);
        for (const std::uint32_t row : rows_) {
            targets_.push_back(scale_.scaled(training.data().y[row]));
        }
        if (hasKernelMatrix_) {
            distances_ = kernel_.distancesFrom(cases_);
            return;
        }
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            for (std::size_t column = 0; column + 1 < cases_.width(); ++column) {
                nodes_.row(row)[column].value = cases_.row(row)[column];
            }
        }
    }

    void fit(const Candidate& candidate, const std::function<void(const Fit&)>& visit) {
        const double gamma = candidate.at("gamma");
        if (hasKernelMatrix_ && gamma_ != gamma) {
            for (std::size_t row = 0; row < rows_.size(); ++row) {
                RbfKernel::write(distances_.col(static_cast<Eigen::Index>(row)), gamma, row + 1, nodes_.row(row));
            }
        }
        gamma_ = gamma;

        // The tolerance and the shrinking are scikit-learn's defaults. C and epsilon are in the target's units.
        const svm_parameter parameters{.svm_type = labels_.empty() ? EPSILON_SVR : C_SVC,
                                       .kernel_type = hasKernelMatrix_ ? PRECOMPUTED : RBF,
                                       .gamma = gamma,
                                       .cache_size = 200,
                                       .eps = 1e-3,
                                       .C = candidate.at("C") / scale_.sd,
                                       .nr_weight = static_cast<int>(labels_.size()),
                                       .weight_label = labels_.data(),
                                       .weight = weights_.data(),
                                       .p = labels_.empty() ? candidate.at("epsilon") / scale_.sd : 0,
                                       .shrinking = 1};
        const svm_problem problem{static_cast<int>(rows_.size()), targets_.data(), nodes_.rows()};
        refuseIfCancelled();
        reachedIterationLimit = false;
        const std::unique_ptr<svm_model, SvmModelDeleter> model(svm_train(&problem, &parameters));
        visit({.predict = [&](const PaddedRows& cases) { return outputsOf(*model, cases); },
               .converged = !reachedIterationLimit});
    }

private:
    /// libsvm numbers the classes as they first come. In this order they are ours, and scikit-learn's.
    static RowSet rowsByClass(const TrainingSet& training) {
        RowSet rows = training.sample().rows;
        if (training.data().outcome.isClasses()) {
            std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return training.data().y[row]; });
        }
        return rows;
    }

    /// From the support vectors, since libsvm's own prediction is several times slower.
    Outputs outputsOf(const svm_model& model, const PaddedRows& cases) const {
        RowSet supporting;
        for (int index = 0; index < model.l; ++index) {
            supporting.push_back(rows_[model.sv_indices[index] - 1]);
        }
        const PaddedRows supports = training_.casesOf(supporting);
        const RbfKernel kernel(supports);

        Outputs outputs{training_.outputs()};
        for (std::size_t row = 0; row < cases.rows(); ++row) {
            const Vector similarities = RbfKernel::similaritiesAt(kernel.distancesFrom(cases.row(row)), gamma_);
            if (outputs.width > 1) {
                addVotes(outputs.values, model, similarities);
                continue;
            }
            const double value = similarities.dot(Eigen::Map<const Vector>(model.sv_coef[0], model.l)) - model.rho[0];
            // libsvm's value is positive for the first class, and ours for the second.
            outputs.values.push_back(labels_.empty() ? scale_.restored(value) : -value);
        }
        return outputs;
    }

    /// Each pair of classes has a machine of its own, which votes for one of the two.
    static void addVotes(std::vector<double>& values, const svm_model& model, const Vector& similarities) {
        std::vector<int> starts(model.nr_class);
        std::exclusive_scan(model.nSV, model.nSV + model.nr_class, starts.begin(), 0);
        const auto partOf = [&](int own, int coefficients) {
            return similarities.segment(starts[own], model.nSV[own])
                .dot(Eigen::Map<const Vector>(model.sv_coef[coefficients] + starts[own], model.nSV[own]));
        };
        std::vector<double> votes(model.nr_class);
        const double* offset = model.rho;
        for (int a = 0; a < model.nr_class; ++a) {
            for (int b = a + 1; b < model.nr_class; ++b) {
                ++votes[partOf(a, b - 1) + partOf(b, a) - *offset++ > 0 ? a : b];
            }
        }
        append(values, votes);
    }

    const TrainingSet& training_;
    TargetScale scale_;
    RowSet rows_;
    PaddedRows cases_;
    RbfKernel kernel_;
    bool hasKernelMatrix_;
    NodeRows nodes_;
    Matrix distances_;
    double gamma_ = 0; ///< The gamma of the kernel matrix.
    std::vector<double> targets_;
    std::vector<int> labels_;
    std::vector<double> weights_;
};

void fitSvm(const TrainingSet& training, std::span<const Candidate> candidates, const FitVisitor& visit) {
    std::vector<std::size_t> order = transformed(indices(candidates.size()));
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return candidates[index].at("gamma"); });
    SvmFitter fitter(training);
    for (const std::size_t index : order) {
        fitter.fit(candidates[index], [&](const Fit& fit) { visit(index, fit); });
    }
}

/// Scaled predictors lie about 2 x their number apart, squared. C and epsilon are in the target's units.
std::vector<Hyperparameter> svmParameters(const DataScale& scale) {
    std::vector<Hyperparameter> parameters{
        {.name = "C", .usual = {scale.targetSpread / 10, scale.targetSpread * 100, 4}, .isPenalty = true}};
    if (scale.problem == ProblemType::Regression) {
        parameters.push_back(
            {.name = "epsilon", .usual = {scale.targetSpread / 10, scale.targetSpread / 10, 1}, .takesZero = true});
    }
    parameters.push_back({.name = "gamma", .usual = {1 / (100 * scale.predictors), 10 / scale.predictors, 4}});
    return parameters;
}

} // namespace

Learner svmLearner() {
    svm_set_print_string_function(readSvmMessage);
    const auto describe = [](const Outcome& outcome) {
        return cat(outcome.isNumbers() ? "support vector regression" : "a support vector machine",
                   " with a radial basis kernel, by LIBSVM ", libsvm_version / 100, ".", libsvm_version % 100);
    };
    return {.name = "svm",
            .problems = {ProblemType::Classification, ProblemType::Regression},
            .describe = describe,
            .parameters = svmParameters,
            .fit = fitSvm,
            .givesProbabilities = false};
}

} // namespace ncv::inline engines
