// How often each 95% interval holds the truth, and how often each test finds a difference that is not there.
// The ridge regression here is its own, so that the figures do not rest on the program's engine.

#include "core/base/text.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/summary.h"
#include "core/study/fold_labels.h"
#include "core/study/study.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <iterator>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace {

using namespace ncv;
using Rows = std::vector<int>;

constexpr int rowCount = 100;
constexpr int predictors = 20;
constexpr int dataSets = 2000;
constexpr int innerFolds = 3;
constexpr double trueWeight = 0.25;
constexpr std::array penalties{0.1, 1.0, 10.0, 30.0, 100.0, 1000.0};

struct Data {
    Eigen::MatrixXd x;
    Eigen::VectorXd y;

    Data rows(const Rows& chosen) const { return {x(chosen, Eigen::all), y(chosen)}; }
    double errorOf(const Eigen::VectorXd& weights) const {
        return (y - x * weights).squaredNorm() / static_cast<double>(y.size());
    }
    Eigen::VectorXd ridge(double penalty) const {
        return (x.transpose() * x + penalty * Eigen::MatrixXd::Identity(x.cols(), x.cols()))
            .llt()
            .solve(x.transpose() * y);
    }
};

/// The training and the test rows of one fold.
std::pair<Rows, Rows> split(const Rows& order, int fold, int folds) {
    std::pair<Rows, Rows> parts;
    for (int position = 0; position < std::ssize(order); ++position) {
        (position % folds == fold ? parts.second : parts.first).push_back(order[position]);
    }
    return parts;
}

Eigen::VectorXd tunedRidge(const Data& data, const Rows& rows) {
    std::array<double, penalties.size()> errors{};
    for (int fold = 0; fold < innerFolds; ++fold) {
        const auto [training, test] = split(rows, fold, innerFolds);
        const Data fitted = data.rows(training);
        const Data held = data.rows(test);
        for (std::size_t index = 0; index < penalties.size(); ++index) {
            errors.at(index) += held.errorOf(fitted.ridge(penalties.at(index)));
        }
    }
    return data.rows(rows).ridge(penalties.at(std::ranges::min_element(errors) - errors.begin()));
}

/// Model 0 has all predictors. Models 1 and 2 have a half each, so they are equally good on average.
Study crossValidate(const Data& data, Shape shape, Rows order, std::mt19937& random) {
    const std::array<Data, 3> views{
        data, {data.x.leftCols(predictors / 2), data.y}, {data.x.rightCols(predictors / 2), data.y}};
    Study study{.metrics = {Metric("MSE")}, .models = std::vector<Model>(views.size(), {.series = {Series{}}})};
    for (std::size_t repeat = 0; repeat < shape.repeats; ++repeat) {
        std::ranges::shuffle(order, random);
        for (int fold = 0; fold < static_cast<int>(shape.folds); ++fold) {
            const auto [training, test] = split(order, fold, static_cast<int>(shape.folds));
            for (std::size_t model = 0; model < views.size(); ++model) {
                study.models[model].folds.push_back({cat(repeat), cat(fold), {}});
                study.models[model].series[0].rows.push_back(
                    {.outer = views.at(model).rows(test).errorOf(tunedRidge(views.at(model), training))});
            }
        }
    }
    return study;
}

void simulate(Shape shape) {
    std::mt19937 random(1);
    std::normal_distribution<double> normal;
    Rows all(rowCount);
    std::iota(all.begin(), all.end(), 0);
    const Eigen::VectorXd truth = Eigen::VectorXd::Constant(predictors, trueWeight);
    std::array<int, 6> counts{};
    for (int set = 0; set < dataSets; ++set) {
        Data data{Eigen::MatrixXd::NullaryExpr(rowCount, predictors, [&] { return normal(random); }), {}};
        data.y = data.x * truth + Eigen::VectorXd::NullaryExpr(rowCount, [&] { return normal(random); });
        // With independent standard predictors and unit noise, the error on new rows is known exactly.
        const double trueError = 1 + (tunedRidge(data, all) - truth).squaredNorm();
        const Analysis analysis = analyse(crossValidate(data, shape, all, random));
        const Summary& summary = analysis.metrics[0].models[0].summary;
        const Comparison pair = analysis.metrics[0].comparison(1, 2);
        const auto holds = [&](const Maybe<Interval>& interval) {
            return interval->low <= trueError && trueError <= interval->high;
        };
        const std::array outcomes{holds(summary.normal),    holds(summary.studentT),
                                  holds(summary.corrected), pair.paired->p < 0.05,
                                  pair.corrected->p < 0.05, pair.fiveByTwo && pair.fiveByTwo->p < 0.05};
        std::ranges::transform(counts, outcomes, counts.begin(), std::plus());
    }
    std::printf("| %zu folds x %zu |", shape.folds, shape.repeats);
    for (std::size_t index = 0; index < counts.size(); ++index) {
        index < 5 || shape == Shape{2, 5} ? std::printf(" %.1f%% |", 100.0 * counts.at(index) / dataSets)
                                          : std::printf(" |");
    }
    std::printf("\n");
}

} // namespace

int main() {
    std::printf("| Design | Normal | Student t | Corrected t | Plain test | Corrected test | 5x2cv F |\n");
    for (const Shape shape : {Shape{5, 1}, Shape{10, 1}, Shape{5, 10}, Shape{2, 5}}) {
        simulate(shape);
    }
}
