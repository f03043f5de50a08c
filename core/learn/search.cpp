#include "core/learn/search.h"

#include "core/base/cancellation.h"
#include "core/base/ranges.h"
#include "core/learn/algebra/matrix.h"
#include "core/learn/fit_scoring.h"
#include "core/learn/learners/fit.h"
#include "core/learn/learners/learner.h"
#include "core/learn/learners/partial_likelihood.h"
#include "core/learn/learners/sample.h"
#include "core/learn/parallel.h"
#include "core/learn/steps/steps.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace ncv::inline learn {
namespace {

/// The non-nested score needs the test scores of all candidates.
bool refitsEveryCandidate(SearchPurpose purpose) {
    return purpose == SearchPurpose::OuterFold || purpose == SearchPurpose::OuterFoldWithPredictions;
}

/// One split as a learner gets it, after the steps.
struct Stage {
    const TrainingSet& training;
    const Sample& heldOut;
    std::size_t selection = 0; ///< Index among the numbers of selected predictors.
};

std::vector<LinearTerms> termsOf(const Fit& fit, const TrainingSet& training) {
    const Eigen::Index p = training.predictors();
    std::vector<LinearTerms> all;
    for (Eigen::Index output = 0; output < fit.weights.cols(); ++output) {
        const Vector slopes = fit.weights.col(output).head(p).cwiseProduct(training.inverseScale());
        LinearTerms& terms = all.emplace_back(
            LinearTerms{.intercept = fit.weights(p, output) - slopes.dot(training.sample().mean.head(p))});
        terms.className = fit.weights.cols() > 1 ? training.data().outcome.labels[output] : "";
        for (Eigen::Index predictor = 0; predictor < p; ++predictor) {
            terms.coefficients.push_back(
                {training.data().predictors[predictor], slopes[predictor] + 0.0}); // Adding zero turns -0 into 0.
        }
    }
    return all;
}

/// The grid search of every model on one training set, followed by the refit on all of it.
class Searcher {
public:
    Searcher(const EncodedData& data, const Recipe& recipe, SearchTask task, const std::function<void()>& onFit)
        : data_(data), recipe_(recipe), task_(std::move(task)), onFit_(onFit), results_(recipe.models.size()) {}

    std::vector<SearchResult> run() {
        for (const RowSet& block : task_.inner.blocks) {
            trainingRows_ += block.size();
        }
        blocks_.resize(task_.inner.blocks.size());
        forEachInParallel(blocks_.size(), [&](std::size_t block) {
            blocks_[block] = sampleBeforeSteps(task_.inner.blocks[block], productsFor(data_));
        });

        if (blocks_.size() > 1) {
            tune();
            if (recipe_.threshold) {
                tuneThresholds();
            }
        }
        const Sample test = sampleBeforeSteps(task_.test, testProducts());
        forEachStage(unionOfBlocks(std::nullopt), test, [&](const Stage& stage) {
            forEachInParallel(results_.size(),
                              [&](std::size_t model) { refit(recipe_.models[model], stage, results_[model]); });
        });
        return std::move(results_);
    }

    void withFit(const ModelRecipe& model, std::size_t candidate,
                 const std::function<void(const Fit&, const TrainingSet&)>& use) {
        trainingRows_ = data_.rows();
        SearchResult unused;
        forEachStage(sampleBeforeSteps(allRows(data_), productsFor(data_)), {}, [&](const Stage& stage) {
            fitAt(stage, model, candidate, unused, [&](std::size_t, const Fit& fit) { use(fit, stage.training); });
        });
    }

private:
    bool hasSteps() const { return data_.missingNumbers > 0 || !recipe_.selectedCounts.empty(); }

    Products productsFor(const EncodedData& data) const {
        const bool areUsed = std::ranges::any_of(
            recipe_.models, [](const ModelRecipe& model) { return model.learner->usesCrossProducts; });
        return areUsed && data.predictors.size() < trainingRows_ ? Products::Computed : Products::Omitted;
    }

    /// The test rows' products pay off only if they can give the score, and are smaller than the rows that they stand
    /// for.
    Products testProducts() const {
        return needsOnlySquaredError(recipe_.metric()) && task_.test.size() > data_.predictors.size()
                   ? productsFor(data_)
                   : Products::Omitted;
    }

    /// Without steps, the blocks' moments serve every split. With them, each split has predictors of its own.
    Sample sampleBeforeSteps(const RowSet& rows, Products products) const {
        return hasSteps() || rows.empty() ? Sample{.rows = rows} : sampleOf(data_, rows, products);
    }

    /// The training rows of that inner split, or all the rows if no split is given.
    Sample unionOfBlocks(std::optional<std::size_t> split) const {
        std::optional<Sample> joined;
        for (std::size_t block = 0; block < blocks_.size(); ++block) {
            refuseIfCancelled();
            if (!split || task_.inner.trainsOn(*split, block)) {
                joined = joined ? unionOf(*joined, blocks_[block]) : blocks_[block];
            }
        }
        return std::move(*joined);
    }

    void forEachStage(const Sample& training, const Sample& heldOut,
                      const std::function<void(const Stage&)>& visit) const {
        const ClassWeight weighting = recipe_.balancesClasses ? ClassWeight::Balanced : ClassWeight::None;
        if (!hasSteps()) {
            visit({TrainingSet(data_, training, weighting, recipe_.seed), heldOut});
            return;
        }

        const auto visitSplit = [&](const SplitData& split, std::size_t selection) {
            const Sample sample = sampleOf(split.data, split.training, productsFor(split.data));
            visit({TrainingSet(split.data, sample, weighting, recipe_.seed), Sample{.rows = split.heldOut}, selection});
        };
        SplitData split = copyOfSplit(data_, training.rows, heldOut.rows);
        imputeMedians(split);
        if (recipe_.selectedCounts.empty()) {
            visitSplit(split, 0);
            return;
        }
        const std::vector<std::size_t> ranking = rankPredictors(split);
        for (std::size_t selection = 0; selection < recipe_.selectedCounts.size(); ++selection) {
            visitSplit(withStrongest(split, ranking, static_cast<std::size_t>(recipe_.selectedCounts[selection])),
                       selection);
        }
    }

    /// Fits the model's candidates that belong to this stage, or only one of them.
    /// `visit` gets each fit with its index among all the model's candidates.
    void fitAt(const Stage& stage, const ModelRecipe& model, std::optional<std::size_t> only, SearchResult& result,
               const FitVisitor& visit) const {
        if (stage.selection >= model.selections || (only && *only % model.selections != stage.selection)) {
            return;
        }
        const std::size_t first = only.value_or(0) / model.selections;
        const auto candidates = std::span(model.ownCandidates).subspan(first, only ? 1 : std::dynamic_extent);
        model.learner->fit(stage.training, candidates, [&](std::size_t own, const Fit& fit) {
            visit((first + own) * model.selections + stage.selection, fit);
            result.unconverged += fit.converged ? 0U : 1U;
            onFit_();
        });
    }

    CandidateScore scoreOfCandidate(FitScorer& scorer, const Fit& fit, const ModelRecipe& model) const {
        const std::array metrics{recipe_.metric(), model.tunedMetric};
        const std::vector<double> scores =
            scorer.scores(fit, std::span(metrics).first(metrics[0] == metrics[1] ? 1 : 2));
        return {scores.front(), scores.back()};
    }

    /// Each model's result has the scores of its candidates on this split alone.
    std::vector<SearchResult> scoresOnSplit(std::size_t split) const {
        std::vector<SearchResult> results(results_.size());
        forEachStage(unionOfBlocks(split), blocks_[task_.inner.heldOutBlock(split)], [&](const Stage& stage) {
            forEachInParallel(results.size(), [&](std::size_t model) {
                SearchResult& result = results[model];
                result.innerScores.resize(recipe_.models[model].candidates());
                FitScorer scorer(stage.training, stage.heldOut);
                fitAt(stage, recipe_.models[model], std::nullopt, result, [&](std::size_t candidate, const Fit& fit) {
                    result.innerScores[candidate] = scoreOfCandidate(scorer, fit, recipe_.models[model]);
                });
            });
        });
        return results;
    }

    void tune() {
        std::vector<std::vector<SearchResult>> bySplit(task_.inner.splits());
        forEachInParallel(bySplit.size(), [&](std::size_t split) { bySplit[split] = scoresOnSplit(split); });
        for (std::size_t model = 0; model < results_.size(); ++model) {
            SearchResult& result = results_[model];
            result.innerScores.resize(recipe_.models[model].candidates());
            for (const std::vector<SearchResult>& ofSplit : bySplit) {
                std::ranges::transform(result.innerScores, ofSplit[model].innerScores, result.innerScores.begin(),
                                       std::plus());
                result.unconverged += ofSplit[model].unconverged;
            }
            const auto splits = static_cast<double>(bySplit.size());
            for (CandidateScore& score : result.innerScores) {
                score = {score.reported / splits, score.tuned / splits};
            }
            result.chosen = bestCandidate(result.innerScores, recipe_.models[model]);
        }
    }

    /// From the chosen candidate's predictions for the inner folds, so the outer fold has no say in it.
    void tuneThresholds() {
        std::vector<std::vector<double>> outputs(results_.size());
        std::vector<double> truth;
        for (std::size_t split = 0; split < task_.inner.splits(); ++split) {
            const Sample& heldOut = blocks_[task_.inner.heldOutBlock(split)];
            std::ranges::transform(heldOut.rows, std::back_inserter(truth),
                                   [&](std::uint32_t row) { return data_.y[row]; });
            forEachStage(unionOfBlocks(split), heldOut, [&](const Stage& stage) {
                for (std::size_t model = 0; model < results_.size(); ++model) {
                    fitAt(stage, recipe_.models[model], results_[model].chosen, results_[model],
                          [&](std::size_t, const Fit& fit) {
                              append(outputs[model], FitScorer(stage.training, stage.heldOut).outputs(fit).values);
                          });
                }
            });
        }
        const bool hasBoth = std::ranges::min(truth) < std::ranges::max(truth);
        for (std::size_t model = 0; model < results_.size(); ++model) {
            if (recipe_.models[model].learner->usesPredictors) {
                results_[model].cut = hasBoth ? cutFor(*recipe_.threshold, std::move(outputs[model]), truth) : 0;
            }
        }
    }

    void describeChosen(const ModelRecipe& model, const Fit& fit, FitScorer& heldOut, SearchResult& result) const {
        const TrainingSet& training = heldOut.training();
        const double cut = result.cut.value_or(0);
        FitScorer own(training, training.sample());
        if (training.data().outcome.isTimes() && task_.purpose != SearchPurpose::Permutation && !model.isScore()) {
            PartialLikelihood likelihood(training.data(), training.sample().rows);
            likelihood.valueAt(Eigen::Map<const Vector>(own.outputs(fit).values.data(), training.rows()));
            result.baseline = likelihood.baseline();
        }
        if (task_.purpose == SearchPurpose::FinalModel) {
            result.terms = termsOf(fit, training);
            result.selected = recipe_.selectedCounts.empty() ? std::vector<std::string>() : training.data().predictors;
            return;
        }

        result.testScores = heldOut.scores(fit, recipe_.metrics, cut);
        if (task_.purpose == SearchPurpose::Permutation) {
            return;
        }
        result.trainScores = own.scores(fit, recipe_.metrics, cut);
        if (task_.purpose == SearchPurpose::OuterFoldWithPredictions) {
            result.testOutputs = heldOut.outputs(fit);
        }
        if (recipe_.measuresImportance && model.isFitted()) {
            result.reliance = relianceOf(fit, heldOut, recipe_, cut);
        }
    }

    void refit(const ModelRecipe& model, const Stage& stage, SearchResult& result) const {
        const bool refitsAll = refitsEveryCandidate(task_.purpose);
        result.testScoreOfEach.resize(model.candidates());
        FitScorer scorer(stage.training, stage.heldOut);
        fitAt(stage, model, refitsAll ? std::nullopt : std::optional(result.chosen), result,
              [&](std::size_t candidate, const Fit& fit) {
                  if (refitsAll && model.isTuned()) {
                      result.testScoreOfEach[candidate] = scoreOfCandidate(scorer, fit, model);
                  }
                  if (candidate == result.chosen) {
                      describeChosen(model, fit, scorer, result);
                  }
              });
    }

    const EncodedData& data_;
    const Recipe& recipe_;
    SearchTask task_;
    const std::function<void()>& onFit_;
    std::size_t trainingRows_ = 0;
    std::vector<Sample> blocks_;
    std::vector<SearchResult> results_; ///< One for each model of the recipe.
};

} // namespace

std::size_t bestIndex(const std::vector<double>& scores, Direction direction) {
    const auto best =
        direction == Direction::Higher ? std::ranges::max_element(scores) : std::ranges::min_element(scores);
    return static_cast<std::size_t>(best - scores.begin());
}

std::size_t bestCandidate(const std::vector<CandidateScore>& scores, const ModelRecipe& model) {
    return bestIndex(transformed(scores, &CandidateScore::tuned), directionOf(model.tunedMetric));
}

std::size_t fitsInSearch(const Recipe& recipe, std::size_t innerSplits, SearchPurpose purpose) {
    std::size_t fits = 0;
    for (const ModelRecipe& model : recipe.models) {
        fits += innerSplits * (model.candidates() + (recipe.threshold ? 1 : 0)) +
                (refitsEveryCandidate(purpose) ? model.candidates() : 1);
    }
    return fits;
}

void withFinalFit(const EncodedData& data, const Recipe& recipe, const ModelRecipe& model, std::size_t candidate,
                  const std::function<void(const std::vector<std::string>&, const Predict&)>& use) {
    const std::function<void()> onFit = [] {};
    Searcher(data, recipe, {}, onFit).withFit(model, candidate, [&](const Fit& fit, const TrainingSet& training) {
        use(training.data().predictors,
            [&](const std::vector<double>& values) { return fit.outputsFor(training.casesOf(values)); });
    });
}

std::vector<SearchResult> search(const EncodedData& data, const Recipe& recipe, SearchTask task,
                                 const std::function<void()>& onFit) {
    return Searcher(data, recipe, std::move(task), onFit).run();
}

} // namespace ncv::inline learn
