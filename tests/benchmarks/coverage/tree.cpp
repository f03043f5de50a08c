#include "tests/benchmarks/coverage/learners.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <span>

namespace ncv::simulation {
namespace {

constexpr int deepestLevel = 5;

// Cuts lie on a grid that spans both classes, which saves sorting the rows.
constexpr std::size_t binCount = 16;
constexpr double gridStart = -1.75;
constexpr double binWidth = 0.25;

std::size_t binOf(double value) {
    return static_cast<std::size_t>(std::clamp((value - gridStart) / binWidth, 0.0, binCount - 1.0));
}

struct ClassCount {
    double rows = 0;
    double positives = 0;

    /// Gini's, weighted by the rows.
    double impurity() const { return positives * (rows - positives) / rows; }
};

struct Cut {
    std::size_t column = 0;
    double value = 0;
};

/// The cut that lowers the impurity most, if any does.
std::optional<Cut> bestCut(const Data& data, std::span<const std::size_t> rows, Columns columns, ClassCount all) {
    std::optional<Cut> best;
    double leastImpurity = all.impurity();
    for (std::size_t column = columns.first; column < columns.first + columns.count; ++column) {
        std::array<ClassCount, binCount> bins{};
        for (const std::size_t row : rows) {
            ClassCount& bin = bins[binOf(data.x[row][column])];
            bin.rows += 1;
            bin.positives += data.y[row];
        }

        ClassCount below;
        for (std::size_t bin = 0; bin < binCount; ++bin) {
            below.rows += bins[bin].rows;
            below.positives += bins[bin].positives;
            const ClassCount above{all.rows - below.rows, all.positives - below.positives};
            if (bins[bin].rows == 0 || above.rows == 0) {
                continue;
            }
            const double impurity = below.impurity() + above.impurity();
            if (impurity < leastImpurity) {
                leastImpurity = impurity;
                best = Cut{column, gridStart + binWidth * static_cast<double>(bin + 1)};
            }
        }
    }
    return best;
}

/// The predictor values that lead to a node.
struct Box {
    Predictors low{};
    Predictors high{};

    static Box unbounded() {
        Box box;
        box.low.fill(-std::numeric_limits<double>::infinity());
        box.high.fill(std::numeric_limits<double>::infinity());
        return box;
    }

    /// The share of a class that it holds.
    double shareOfClass(double classMean) const {
        double share = 1;
        for (std::size_t column = 0; column < predictorCount; ++column) {
            share *= normalShareBelow(high[column] - classMean) - normalShareBelow(low[column] - classMean);
        }
        return share;
    }
};

class Tree final : public FittedModel {
public:
    Tree(const Data& data, Rows training, Columns columns) { grow(data, training, columns, 0); }

    double predict(const Predictors& x) const override {
        const Node* node = &nodes_.front();
        while (node->cut) {
            const bool isBelow = x[node->cut->column] < node->cut->value;
            node = &nodes_[isBelow ? node->below : node->above];
        }
        return node->positiveShare;
    }

    Performance performanceOn(const Population& population) const override {
        return {.sensitivity = shareCalledPositive(nodes_.front(), Box::unbounded(), population.effect),
                .specificity = 1 - shareCalledPositive(nodes_.front(), Box::unbounded(), 0)};
    }

    std::vector<double> innerPredictions(const Data& /*data*/, const Rows& /*training*/) const override { return {}; }

private:
    struct Node {
        double positiveShare = 0;
        std::optional<Cut> cut; ///< A leaf has none.
        std::size_t below = 0;
        std::size_t above = 0;
    };

    /// Adds a node for the rows, with all below it, and returns its index.
    std::size_t grow(const Data& data, std::span<std::size_t> rows, Columns columns, int level) {
        ClassCount all{.rows = static_cast<double>(rows.size())};
        for (const std::size_t row : rows) {
            all.positives += data.y[row];
        }
        const std::size_t index = nodes_.size();
        nodes_.emplace_back();

        Node node{.positiveShare = all.positives / all.rows};
        if (level < deepestLevel && all.impurity() > 0) {
            node.cut = bestCut(data, rows, columns, all);
        }
        if (node.cut) {
            const auto isBelow = [&](std::size_t row) { return data.x[row][node.cut->column] < node.cut->value; };
            const auto firstAbove = std::partition(rows.begin(), rows.end(), isBelow);
            node.below = grow(data, {rows.begin(), firstAbove}, columns, level + 1);
            node.above = grow(data, {firstAbove, rows.end()}, columns, level + 1);
        }
        nodes_[index] = node;
        return index;
    }

    double shareCalledPositive(const Node& node, const Box& box, double classMean) const {
        if (!node.cut) {
            return node.positiveShare > classThreshold ? box.shareOfClass(classMean) : 0;
        }
        Box below = box;
        Box above = box;
        below.high[node.cut->column] = node.cut->value;
        above.low[node.cut->column] = node.cut->value;
        return shareCalledPositive(nodes_[node.below], below, classMean) +
               shareCalledPositive(nodes_[node.above], above, classMean);
    }

    std::vector<Node> nodes_;
};

} // namespace

std::unique_ptr<FittedModel> fitTree(const Data& data, const Rows& training, Columns columns) {
    return std::make_unique<Tree>(data, training, columns);
}

} // namespace ncv::simulation
