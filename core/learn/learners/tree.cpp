#include "core/learn/learners/tree.h"

#include "core/base/cancellation.h"
#include "core/base/ranges.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

namespace ncv::inline learn {
namespace {

/// SplitMix64 (Steele, Lea and Flood 2014). The standard library's distributions differ from one system to the next.
class Draws {
public:
    explicit Draws(std::uint64_t seed) : state_(seed) { state_ = next(); }

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(((next() >> 32U) * count) >> 32U); }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

struct RankedPredictor {
    std::vector<std::uint32_t> ranks; ///< The rank of each training row.
    std::vector<double> values;       ///< The different ones, in ascending order.
};

RankedPredictor rankedColumn(const PaddedRows& cases, std::size_t column) {
    std::vector<std::pair<double, std::uint32_t>> sorted(cases.rows());
    for (std::uint32_t row = 0; row < cases.rows(); ++row) {
        sorted[row] = {cases.row(row)[column], row};
    }
    std::ranges::sort(sorted, {}, &std::pair<double, std::uint32_t>::first);

    RankedPredictor ranked{std::vector<std::uint32_t>(cases.rows())};
    for (const auto& [value, row] : sorted) {
        if (ranked.values.empty() || value != ranked.values.back()) {
            ranked.values.push_back(value);
        }
        ranked.ranks[row] = static_cast<std::uint32_t>(ranked.values.size() - 1);
    }
    return ranked;
}

/// A row of the bootstrap sample.
struct Drawn {
    std::uint32_t row = 0;
    std::uint32_t label = 0;
    double weight = 0;
    double target = 0;
    double excess = 0; ///< Its weight times its target's distance from the mean of the node that is being split.
};

/// The sums over some rows.
struct Sums {
    double weight = 0;
    double excess = 0;
    std::size_t rows = 0;
};

struct Split {
    double gain = 0;
    std::uint32_t predictor = 0;
    std::uint32_t lastLeft = 0; ///< Ranks.
    std::uint32_t firstRight = 0;
};

constexpr std::size_t bitsPerWord = 64;

} // namespace

class TreeGrower::Work {
public:
    explicit Work(const TrainingSet& training)
        : training_(training), width_(training.outputs()), order_(training.predictors()) {
        const PaddedRows cases = training.casesOf(training.sample().rows);
        for (std::size_t column = 0; column < order_.size(); ++column) {
            refuseIfCancelled();
            predictors_.push_back(rankedColumn(cases, column));
        }
        byRank_.resize(cases.rows());
        occurs_.resize(cases.rows() / bitsPerWord + 1);
        ranks_.resize(cases.rows() + 1);
        classesByRank_.resize(width_ > 1 ? cases.rows() * width_ : 0);
    }

    Tree grow(TreeSettings settings, std::uint64_t seed) {
        settings_ = settings;
        draws_ = Draws(seed);
        std::iota(order_.begin(), order_.end(), 0);
        drawSample();

        Tree tree{.nodes = {Tree::Node()}};
        std::vector<std::pair<std::size_t, std::span<Drawn>>> open{{0, sample_}};
        while (!open.empty()) {
            const auto [node, rows] = open.back();
            open.pop_back();
            const Split split = summarise(rows) ? bestSplit(rows) : Split();
            if (split.gain == 0) {
                tree.nodes[node].value = static_cast<double>(tree.leaves.size());
                append(tree.leaves, means_);
                continue;
            }

            const RankedPredictor& predictor = predictors_[split.predictor];
            const double low = predictor.values[split.lastLeft];
            const double middle = low / 2 + predictor.values[split.firstRight] / 2;
            const auto left = static_cast<std::uint32_t>(tree.nodes.size());
            tree.nodes[node] = {split.predictor, left, middle < predictor.values[split.firstRight] ? middle : low};
            tree.nodes.resize(left + 2);
            const std::size_t goLeft = moveLeft(rows, predictor, split.lastLeft);
            open.emplace_back(left + 1, rows.subspan(goLeft));
            open.emplace_back(left, rows.first(goLeft));
        }
        return tree;
    }

private:
    void drawSample() {
        const std::size_t rows = training_.sample().rows.size();
        std::vector<std::uint32_t> counts(rows);
        for (std::size_t draw = 0; draw < rows; ++draw) {
            ++counts[draws_.below(rows)];
        }

        const TargetScale scale = training_.targetScale();
        sample_.clear();
        for (std::uint32_t row = 0; row < rows; ++row) {
            if (counts[row] > 0) {
                const double target = scale.scaled(training_.targetAt(row));
                sample_.push_back({row, width_ > 1 ? static_cast<std::uint32_t>(target) : 0,
                                   counts[row] * training_.weightAt(row), target});
            }
        }
    }

    static std::size_t moveLeft(std::span<Drawn> rows, const RankedPredictor& predictor, std::uint32_t lastLeft) {
        std::size_t front = 0;
        for (Drawn& row : rows) {
            const bool goesLeft = predictor.ranks[row.row] <= lastLeft;
            std::swap(row, rows[front]);
            front += static_cast<std::size_t>(goesLeft);
        }
        return front;
    }

    /// Works out the node's weight and means. True if it can be split.
    bool summarise(std::span<Drawn> rows) {
        means_.assign(width_, 0);
        weight_ = 0;
        bool varies = false;
        for (const Drawn& row : rows) {
            weight_ += row.weight;
            means_[row.label] += width_ > 1 ? row.weight : row.weight * row.target;
            varies |= row.target != rows.front().target;
        }
        std::ranges::for_each(means_, [&](double& sum) { sum /= weight_; });
        for (Drawn& row : rows) {
            row.excess = row.weight * (row.target - means_.front());
        }
        return varies && rows.size() >= 2 * settings_.fewestInLeaf;
    }

    /// As in scikit-learn, the search goes on while every predictor that was drawn is constant here.
    Split bestSplit(std::span<const Drawn> rows) {
        Split best;
        bool anyVaries = false;
        for (std::size_t tried = 0; tried < order_.size() && (tried < settings_.triedPredictors || !anyVaries);
             ++tried) {
            std::swap(order_[tried], order_[tried + draws_.below(order_.size() - tried)]);
            const std::span<const std::uint32_t> ranks = addUpByRank(rows, predictors_[order_[tried]]);
            anyVaries = anyVaries || ranks.size() > 1;
            if (width_ > 1) {
                scan<true>(ranks, rows.size(), order_[tried], best);
            } else {
                scan<false>(ranks, rows.size(), order_[tried], best);
            }
        }
        return best;
    }

    /// Returns the ranks that occur, in ascending order.
    std::span<const std::uint32_t> addUpByRank(std::span<const Drawn> rows, const RankedPredictor& predictor) {
        constexpr std::size_t wordsPerSortedRow = 8;
        const std::size_t words = predictor.values.size() / bitsPerWord + 1;
        const bool sorts = words > wordsPerSortedRow * rows.size();
        const std::uint32_t* rankOf = predictor.ranks.data();
        std::uint32_t* ranks = ranks_.data();
        std::size_t count = 0;
        for (const Drawn& row : rows) {
            const std::uint32_t rank = rankOf[row.row];
            Sums& sums = byRank_[rank];
            if (sorts) {
                ranks[count] = rank;
                count += static_cast<std::size_t>(sums.rows == 0);
            } else {
                occurs_[rank / bitsPerWord] |= std::uint64_t{1} << (rank % bitsPerWord);
            }
            sums = {sums.weight + row.weight, sums.excess + row.excess, sums.rows + 1};
            if (width_ > 1) {
                classesByRank_[rank * width_ + row.label] += row.weight;
            }
        }

        std::sort(ranks, ranks + count);
        for (std::size_t word = 0; !sorts && word < words; ++word) {
            for (std::uint64_t bits = std::exchange(occurs_[word], 0); bits != 0; bits &= bits - 1) {
                ranks[count++] =
                    static_cast<std::uint32_t>(word * bitsPerWord + static_cast<std::size_t>(std::countr_zero(bits)));
            }
        }
        return {ranks, count};
    }

    /// Tries a split after each rank, and clears the sums as it goes.
    template <bool HasManyClasses>
    void scan(std::span<const std::uint32_t> ranks, std::size_t rows, std::uint32_t predictor, Split& best) {
        constexpr double leastGain = 1e-18; // A split that gains nothing may still open the way to one that does.
        const std::size_t fewest = settings_.fewestInLeaf;
        const double weight = weight_;
        double bestGain = best.gain;
        std::size_t bestPlace = 0;
        Sums left;
        leftClasses_.assign(HasManyClasses ? width_ : 0, 0);
        for (std::size_t place = 0; place < ranks.size(); ++place) {
            const Sums own = std::exchange(byRank_[ranks[place]], {});
            left = {left.weight + own.weight, left.excess + own.excess, left.rows + own.rows};
            double squares = HasManyClasses ? 0 : left.excess * left.excess;
            for (std::size_t label = 0; HasManyClasses && label < width_; ++label) {
                leftClasses_[label] += std::exchange(classesByRank_[ranks[place] * width_ + label], 0);
                const double excess = leftClasses_[label] - left.weight * means_[label];
                squares += excess * excess;
            }

            const bool leavesEnough = left.rows >= fewest && rows - left.rows >= fewest;
            const double gain = leavesEnough ? squares / (left.weight * (weight - left.weight)) + leastGain : 0;
            bestPlace = gain > bestGain ? place + 1 : bestPlace;
            bestGain = std::max(gain, bestGain);
        }
        if (bestPlace > 0) {
            best = {bestGain, predictor, ranks[bestPlace - 1], ranks[bestPlace]};
        }
    }

    const TrainingSet& training_;
    std::size_t width_;
    std::vector<RankedPredictor> predictors_;
    TreeSettings settings_;
    Draws draws_{0};
    std::vector<std::uint32_t> order_; ///< The predictors, those that were drawn for this node first.
    std::vector<Drawn> sample_;

    double weight_ = 0;         ///< The weight of the node that is being split.
    std::vector<double> means_; ///< The means of the node that is being split.

    std::vector<Sums> byRank_; ///< All zero between two predictors, as are `occurs_` and `classesByRank_`.
    std::vector<std::uint64_t> occurs_;
    std::vector<double> classesByRank_;
    std::vector<std::uint32_t> ranks_;
    std::vector<double> leftClasses_;
};

TreeGrower::TreeGrower(const TrainingSet& training) : work_(std::make_unique<Work>(training)) {}

TreeGrower::~TreeGrower() = default;

Tree TreeGrower::grow(TreeSettings settings, std::uint64_t seed) {
    return work_->grow(settings, seed);
}

void Tree::addLeavesOf(const PaddedRows& cases, std::size_t width, double* sums) const {
    // Several cases go down together, so that none waits for the memory or a mispredicted branch of another.
    constexpr std::size_t together = 8;
    for (std::size_t first = 0; first < cases.rows(); first += together) {
        std::array<const double*, together> values{};
        std::array<std::uint32_t, together> at{};
        for (std::size_t lane = 0; lane < together; ++lane) {
            values[lane] = cases.row(std::min(first + lane, cases.rows() - 1));
        }
        for (std::uint32_t moved = 1; moved != 0;) {
            moved = 0;
            for (std::size_t lane = 0; lane < together; ++lane) {
                const Node& node = nodes[at[lane]];
                const std::uint32_t child =
                    node.left + static_cast<std::uint32_t>(values[lane][node.predictor] > node.value);
                const std::uint32_t isInner = 0U - static_cast<std::uint32_t>(node.left != 0);
                at[lane] = (child & isInner) | (at[lane] & ~isInner);
                moved |= node.left;
            }
        }
        for (std::size_t lane = 0; lane < together && first + lane < cases.rows(); ++lane) {
            const double* leaf = &leaves[static_cast<std::size_t>(nodes[at[lane]].value)];
            std::transform(leaf, leaf + width, sums + (first + lane) * width, sums + (first + lane) * width,
                           std::plus());
        }
    }
}

} // namespace ncv::inline learn
