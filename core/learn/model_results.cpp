#include "core/learn/model_results.h"

#include "core/base/cancellation.h"
#include "core/base/ranges.h"
#include "core/learn/parallel.h"
#include "core/learn/splits/shuffle.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <random>
#include <utility>

namespace ncv::inline learn {
namespace {

/// Counts the fits of all threads, and tells the caller of every thousandth of them.
class Progress {
public:
    Progress(const std::function<void(double)>& onProgress, std::size_t totalFits)
        : onProgress_(onProgress), total_(totalFits) {}

    void addFit() {
        constexpr std::size_t steps = 1000;
        const std::size_t done = ++done_;
        if (onProgress_ && done * steps / total_ != (done - 1) * steps / total_) {
            onProgress_(static_cast<double>(done) / static_cast<double>(total_));
        }
    }

private:
    const std::function<void(double)>& onProgress_;
    std::size_t total_;
    std::atomic<std::size_t> done_ = 0;
};

std::vector<ModelGroup> groupsOf(const PreparedRun& run, std::span<const std::size_t> models) {
    std::map<std::pair<std::vector<std::size_t>, bool>, std::vector<std::size_t>> alike;
    for (const std::size_t model : models) {
        alike[{run.recipe.models[model].columns, run.recipe.models[model].isFitted()}].push_back(model);
    }
    std::vector<ModelGroup> groups;
    for (auto& [columns, members] : alike) {
        groups.emplace_back(run, std::move(members));
    }
    return groups;
}

class Searches {
public:
    Searches(const PreparedRun& run, std::span<const std::size_t> models, const std::function<void(double)>& onProgress)
        : run_(run),
          groups_(groupsOf(run, models)),
          purpose_(run.keepsPredictions() ? SearchPurpose::OuterFoldWithPredictions : SearchPurpose::OuterFold),
          progress_(onProgress, countFits()) {}

    std::vector<ModelResults> run() {
        const std::vector<const EncodedData*> data =
            transformed(groups_, [](const ModelGroup& group) { return &group.data(); });
        std::vector<ModelResults> results = searchAll(run_.data, data, run_.splits, purpose_);
        if (run_.plan.permutations > 0 && !groups_.empty()) {
            testPermutations(results);
        }
        return results;
    }

private:
    std::size_t countFits() const {
        const std::size_t innerSplits = run_.splits.options().hasInnerFolds ? run_.plan.innerFolds : 0;
        std::size_t fits = 0;
        for (const ModelGroup& group : groups_) {
            const auto fitsOf = [&](SearchPurpose purpose) {
                return fitsInSearch(group.recipe(), innerSplits, purpose);
            };
            fits += fitsOf(SearchPurpose::FinalModel) +
                    run_.splits.outerSplits() *
                        (fitsOf(purpose_) + run_.plan.permutations * fitsOf(SearchPurpose::Permutation));
        }
        return fits;
    }

    /// A search for each outer fold and, unless it is for a permutation, one on all rows, which gives the final model.
    /// `whole` tells how the rows are split, and `data` has each group's.
    std::vector<ModelResults> searchAll(const EncodedData& whole, const std::vector<const EncodedData*>& data,
                                        const SplitPlan& splits, SearchPurpose purpose) {
        const std::size_t folds = splits.outerSplits();
        std::vector<ModelResults> results(run_.recipe.models.size(), {std::vector<SearchResult>(folds)});
        const std::function<void()> onFit = [&] { progress_.addFit(); };

        // Fold by fold, so that the share of fits that are done is about the share of the time.
        forEachInParallel(
            (folds + (purpose == SearchPurpose::Permutation ? 0 : 1)) * groups_.size(), [&](std::size_t task) {
                const std::size_t fold = task / groups_.size();
                const std::size_t group = task % groups_.size();
                SearchTask own =
                    fold == folds
                        ? SearchTask{splits.innerPartitionOf(whole, allRows(whole)), {}, SearchPurpose::FinalModel}
                        : SearchTask{splits.innerPartitionOf(whole, splits.training(fold)), splits.heldOut(fold),
                                     purpose};
                std::vector<SearchResult> found = search(*data[group], groups_[group].recipe(), std::move(own), onFit);
                for (std::size_t member = 0; member < found.size(); ++member) {
                    ModelResults& model = results[groups_[group].models()[member]];
                    (fold == folds ? model.onAllRows : model.byFold[fold]) = std::move(found[member]);
                }
            });
        return results;
    }

    void shuffleOutcome(EncodedData& shuffled, const std::vector<std::uint32_t>& donors) const {
        for (std::size_t row = 0; row < donors.size(); ++row) {
            shuffled.y[row] = run_.data.y[donors[row]];
            if (shuffled.outcome.isTimes()) {
                shuffled.events[row] = run_.data.events[donors[row]];
            }
        }
    }

    /// Runs everything again on shuffled outcomes, the splitting too.
    void testPermutations(std::vector<ModelResults>& observed) {
        EncodedData whole = withPredictors(run_.data, {});
        whole.groups = run_.data.groups;
        whole.groupNames = run_.data.groupNames;
        whole.times = run_.data.times;
        std::vector<EncodedData> copies = transformed(groups_, &ModelGroup::data);
        const std::vector<const EncodedData*> data = transformed(copies, [](const EncodedData& copy) { return &copy; });

        std::mt19937 random(run_.plan.seed);
        for (std::size_t count = 0; count < run_.plan.permutations; ++count) {
            const std::vector<std::uint32_t> donors = shuffledRows(run_.data, random);
            shuffleOutcome(whole, donors);
            std::ranges::for_each(copies, [&](EncodedData& copy) { shuffleOutcome(copy, donors); });
            const Result<SplitPlan> splits = attempt([&] { return SplitPlan::make(whole, run_.splits.options()); });
            refuseIfCancelled();
            countAsGood(observed, splits ? searchAll(whole, data, *splits, SearchPurpose::Permutation)
                                         : std::vector<ModelResults>());
        }
    }

    /// A shuffle that cannot be split has no results. It counts against the model, which keeps p on the safe side.
    void countAsGood(std::vector<ModelResults>& observed, const std::vector<ModelResults>& shuffled) const {
        constexpr double rounding = 1e-9;
        for (const ModelGroup& group : groups_) {
            for (const std::size_t model : group.models()) {
                std::optional<PermutationTest>& test = observed[model].permutation;
                const double own = observed[model].meanScore();
                const double lead = shuffled.empty() ? 0
                                                     : (own - shuffled[model].meanScore()) *
                                                           (run_.recipe.direction == Direction::Higher ? 1 : -1);
                test = {run_.plan.permutations,
                        (test ? test->asGood : 0) + (lead > rounding * std::abs(own) ? 0U : 1U)};
            }
        }
    }

    const PreparedRun& run_;
    std::vector<ModelGroup> groups_;
    SearchPurpose purpose_;
    Progress progress_;
};

} // namespace

double ModelResults::meanScore() const {
    const double sum = sumOf(byFold, [&](const SearchResult& fold) { return fold.testScores.front(); });
    return sum / static_cast<double>(byFold.size());
}

ModelGroup::ModelGroup(const PreparedRun& run, std::vector<std::size_t> models)
    : models_(std::move(models)), recipe_(run.recipe), all_(&run.data) {
    recipe_.models = transformed(models_, [&](std::size_t model) { return run.recipe.models[model]; });
    const ModelRecipe& first = recipe_.models.front();
    if (!first.isFitted()) {
        recipe_.selectedCounts.clear();
    }
    if (first.columns.size() < run.data.codings.size()) {
        const std::vector<std::size_t> kept = filtered(indices(run.data.columnOf.size()), [&](std::size_t predictor) {
            return std::ranges::binary_search(first.columns, run.data.columnOf[predictor]);
        });
        own_ = withPredictors(run.data, kept);
    }
}

std::vector<ModelResults> searchModels(const PreparedRun& run, std::span<const std::size_t> models,
                                       const std::function<void(double)>& onProgress) {
    return Searches(run, models, onProgress).run();
}

} // namespace ncv::inline learn
