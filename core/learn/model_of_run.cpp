#include "core/learn/run_to_study.h"

#include "core/base/limits.h"
#include "core/base/moments.h"
#include "core/base/text.h"
#include "core/learn/final_predictions.h"
#include "core/learn/fingerprint.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

namespace ncv::inline learn {
namespace {

/// Returns the value, unless it is NaN or too large for a study.
double checkedValue(double value) {
    const bool isWithinLimit = std::abs(value) <= limits::score;
    if (!isWithinLimit) {
        throw Refusal("overflow", "The data's values are so large that a score overflows.",
                      {"Divide the columns by a power of ten."});
    }
    return value;
}

/// Folds are numbered, unless the user asks for the groups' names and a fold has only a few.
std::vector<Fold> foldsOfRun(const PreparedRun& run) {
    constexpr std::size_t mostNamedGroups = 3;
    const std::size_t outerFolds = run.plan.outerFolds;
    const bool areNamed = run.showsGroups() && run.data.groupNames.size() <= mostNamedGroups * outerFolds;
    std::vector<Fold> folds;
    std::vector<Fold> named;
    for (std::size_t index = 0; index < run.splits.outerSplits(); ++index) {
        const RowSet& rows = run.splits.heldOut(index);
        folds.push_back({run.recipe.repeats > 1 ? cat(index / outerFolds + 1) : "", cat(index % outerFolds + 1),
                         static_cast<double>(rows.size())});

        std::set<std::uint32_t> groups;
        for (const std::uint32_t row : areNamed ? rows : RowSet()) {
            groups.insert(run.data.groups[row]);
        }
        const std::vector<std::string> names =
            transformed(groups, [&](std::uint32_t group) { return run.data.groupNames[group]; });
        named.emplace_back(folds.back()).label = join(names, " + ");
    }
    // "01" and "1" are two groups, but one label.
    return areNamed && repeatedRows(named).empty() ? named : folds;
}

/// In splits by time, the rows before the first fold are never held out.
std::size_t firstTestedRow(const PreparedRun& run) {
    return run.data.isInOrderOfTime() ? run.splits.heldOut(0).front() : 0;
}

/// Each repeat has the tested rows in their order, so a row's place follows from its fold and its index.
std::size_t placeOfRow(const PreparedRun& run, std::size_t fold, std::size_t row) {
    return fold / run.plan.outerFolds * run.data.rows() + row - firstTestedRow(run);
}

template <typename T>
void repeatWhole(std::vector<T>& items, std::size_t times) {
    const std::vector<T> once = times > 1 ? items : std::vector<T>();
    for (std::size_t count = 1; count < times; ++count) {
        append(items, once);
    }
}

PredictedRows rowsOfRun(const PreparedRun& run, const std::vector<Fold>& folds) {
    const EncodedData& data = run.data;
    const auto first = static_cast<std::ptrdiff_t>(firstTestedRow(run));
    PredictedRows rows{.task = data.outcome.task(),
                       .classes = data.outcome.labels,
                       .truth = {data.y.begin() + first, data.y.end()},
                       .group = data.groups};
    if (run.showsGroups()) {
        rows.groupNames = data.groupNames;
    }
    if (data.outcome.isTimes()) {
        rows.events.assign(data.events.begin() + first, data.events.end());
        rows.horizon = medianOf(data.y);
    }
    labelRows(rows, run.file, run.plan.roles, std::span(data.fileRows).subspan(firstTestedRow(run)));

    const auto repeat = [&](auto&... columns) { (repeatWhole(columns, run.recipe.repeats), ...); };
    repeat(rows.truth, rows.group, rows.events, rows.ids);
    std::ranges::for_each(rows.attributes, repeat, &RowAttribute::ofRow);
    rows.fold.resize(rows.size());
    for (std::uint32_t fold = 0; fold < folds.size(); ++fold) {
        rows.folds.push_back({folds[fold].repeat, folds[fold].label});
        for (const auto row : run.splits.heldOut(fold)) {
            rows.fold[placeOfRow(run, fold, row)] = fold;
        }
    }
    return rows;
}

/// Turns the search results of one of the recipe's models into a model of the study.
class ModelMaker {
public:
    ModelMaker(const PreparedRun& run, std::size_t index, const ModelResults& results)
        : run_(run),
          results_(results),
          recipe_(run.recipe.models[index]),
          candidates_(candidatesOf(recipe_.parameters)),
          output_(outputKindOf(run.data.outcome, *recipe_.learner)) {}

    Model model(const RunFolds& folds) const {
        Model model{.name = recipe_.name,
                    .candidates = recipe_.isTuned() ? static_cast<int>(recipe_.candidates()) : 0,
                    .folds = folds.folds,
                    .fitting = fitting()};
        for (std::size_t metric = 0; metric < run_.recipe.metrics.size(); ++metric) {
            Series& series = model.series.emplace_back();
            for (const SearchResult& fold : results_.byFold) {
                series.rows.push_back(scoresOf(fold, metric));
            }
        }
        if (recipe_.isTuned()) {
            model.series.front().nonNested = checkedValue(nonNestedScore());
        }
        if (folds.rows) {
            model.predictions = Shared(predictions(folds.rows));
            model.predictionsAreOfRun = true;
        }
        return model;
    }

private:
    ParamSet paramsOf(const SearchResult& result) const {
        std::vector<std::string> parts;
        for (const TunedParameter& parameter : recipe_.parameters) {
            parts.push_back(cat(parameter.name, "=", parameterText(candidates_[result.chosen].at(parameter.name))));
        }
        return parts.empty() ? ParamSet() : ParamSet(join(parts, ", "));
    }

    /// A further metric may have no value on a fold, such as ROC AUC on one class. An existing score has no training.
    Scores scoresOf(const SearchResult& result, std::size_t metric) const {
        const Measure measure = measureOf(run_.recipe.metrics[metric]);
        if (output_ == OutputKind::Ranks && !ranksRows(measure) && !(result.cut && countsClasses(measure))) {
            return {};
        }
        const auto cellOf = [&](const std::vector<double>& all) {
            return metric > 0 && std::isnan(all[metric]) ? Cell() : Cell(checkedValue(all[metric]));
        };
        Scores scores{.train = recipe_.isScore() ? Cell() : cellOf(result.trainScores),
                      .outer = cellOf(result.testScores),
                      .params = paramsOf(result)};
        if (recipe_.isTuned() && metric == 0) {
            scores.inner = checkedValue(result.innerScores[result.chosen].reported);
        }
        return scores;
    }

    /// What plain cross-validation would report: the mean score of the candidate that does best on the outer folds.
    double nonNestedScore() const {
        std::vector<CandidateScore> sums(recipe_.candidates());
        for (const SearchResult& fold : results_.byFold) {
            std::ranges::transform(sums, fold.testScoreOfEach, sums.begin(), std::plus());
        }
        return sums[bestCandidate(sums, recipe_)].reported / static_cast<double>(results_.byFold.size());
    }

    /// On the scale of the predictions.
    std::optional<double> thresholdOf(const SearchResult& result) const {
        return result.cut ? std::optional(valuesAs(output_, {1, {*result.cut}}, run_.data.outcome).front())
                          : std::nullopt;
    }

    Fitting fitting() const {
        Fitting fitting{.learner = recipe_.learner->name,
                        .description = recipe_.learner->describe(run_.data.outcome),
                        .parameters = recipe_.parameters,
                        .tunedMetric = std::string(keyword(recipe_.tunedMetric)),
                        .finalModel = finalModel(),
                        .permutation = results_.permutation,
                        .importance = importance(),
                        .notes = notesOnSearches(run_, recipe_, results_)};
        for (const std::size_t column : recipe_.columns) {
            fitting.columns.push_back(run_.data.codings[column].name);
        }
        for (const SearchResult& fold : results_.byFold) {
            if (recipe_.isTuned()) {
                std::vector<double>& curve = fitting.innerScores.emplace_back();
                std::ranges::transform(fold.innerScores, std::back_inserter(curve), checkedValue,
                                       &CandidateScore::tuned);
            }
            if (fold.cut) {
                fitting.thresholds.push_back(*thresholdOf(fold));
            }
            addBestInner(fitting, fold);
        }
        addBestInner(fitting, results_.onAllRows);
        return fitting;
    }

    static void addBestInner(Fitting& fitting, const SearchResult& result) {
        if (!result.innerScores.empty()) {
            fitting.bestInner.push_back(checkedValue(result.innerScores[result.chosen].reported));
        }
    }

    FinalModel finalModel() const {
        const SearchResult& result = results_.onAllRows;
        FinalModel model{paramsOf(result), result.terms,        result.selected, output_,
                         result.chosen,    thresholdOf(result), result.baseline};
        for (LinearTerms& terms : model.terms) {
            checkedValue(terms.intercept);
            if (!recipe_.learner->usesPredictors) {
                terms.coefficients.clear();
            }
            std::ranges::for_each(terms.coefficients, checkedValue, &Coefficient::value);
        }
        return model;
    }

    /// The most important column first.
    std::vector<Importance> importance() const {
        if (!run_.recipe.measuresImportance || !recipe_.isFitted()) {
            return {};
        }
        std::vector<Importance> all;
        for (const std::size_t column : recipe_.columns) {
            all.push_back({run_.data.codings[column].name, std::vector<double>(results_.byFold.size())});
        }
        std::vector<std::pair<std::size_t, std::size_t>> signs(all.size());
        for (std::size_t fold = 0; fold < results_.byFold.size(); ++fold) {
            for (const Reliance& reliance : results_.byFold[fold].reliance) {
                const auto own = static_cast<std::size_t>(std::ranges::lower_bound(recipe_.columns, reliance.column) -
                                                          recipe_.columns.begin());
                all[own].drops[fold] = checkedValue(reliance.drop);
                ++all[own].selected;
                if (reliance.sign != 0 && run_.data.codings[reliance.column].levels.size() <= 2) {
                    ++(reliance.sign > 0 ? signs[own].first : signs[own].second);
                    all[own].sameSign = std::max(signs[own].first, signs[own].second);
                }
            }
        }
        std::ranges::stable_sort(all, std::greater(),
                                 [](const Importance& own) { return std::pair(own.meanDrop(), own.selected); });
        return all;
    }

    /// An existing score stays exactly as the table has it.
    double exactValue(std::uint32_t row, double value) const {
        if (!recipe_.isScore()) {
            return value;
        }
        const std::size_t column = run_.uses.predictors[recipe_.columns.front()];
        const double own = run_.file.table().at(run_.data.fileRows[row], column);
        const bool isReversed = run_.plan.roles.reverses(run_.file.columns()[column].name);
        return std::isnan(own) ? value : isReversed ? reversedScore(own, output_) : own;
    }

    Predictions predictions(const Shared<PredictedRows>& rows) const {
        Predictions all{.rows = rows, .output = output_};
        const std::size_t width = output_ == OutputKind::Labels ? 0 : run_.data.outcome.outputs();
        all.values.resize(rows->size() * width);
        all.labels.resize(output_ == OutputKind::Labels || results_.onAllRows.cut ? rows->size() : 0);
        for (std::size_t fold = 0; fold < results_.byFold.size(); ++fold) {
            const SearchResult& result = results_.byFold[fold];
            const std::vector<double> values = valuesAs(output_, result.testOutputs, run_.data.outcome);
            for (std::size_t index = 0; index < result.testOutputs.rows(); ++index) {
                const std::uint32_t row = run_.splits.heldOut(fold)[index];
                const std::size_t place = placeOfRow(run_, fold, row);
                for (std::size_t output = 0; output < width; ++output) {
                    all.values[place * width + output] = exactValue(row, values[index * width + output]);
                }
                if (!all.labels.empty()) {
                    const std::size_t called = result.cut ? (result.testOutputs.values[index] > *result.cut ? 1 : 0)
                                                          : result.testOutputs.predictedClass(index);
                    all.labels[place] = static_cast<std::uint32_t>(called);
                }
            }
            if (output_ == OutputKind::LogHazards) {
                all.baselines.push_back(result.baseline);
            }
        }
        return all;
    }

    const PreparedRun& run_;
    const ModelResults& results_;
    const ModelRecipe& recipe_;
    std::vector<Candidate> candidates_;
    OutputKind output_;
};

} // namespace

RunFolds::RunFolds(const PreparedRun& run) : folds(foldsOfRun(run)) {
    if (run.keepsPredictions()) {
        rows = Shared(rowsOfRun(run, folds));
    }
}

std::string fingerprintOf(const PreparedRun& run, std::size_t model) {
    const ModelGroup group(run, {model});
    const EncodedData& data = group.data();
    const Recipe& recipe = group.recipe();
    const SplitOptions& splitting = run.splits.options();
    const ModelRecipe& own = recipe.models.front();

    Fingerprint fingerprint;
    fingerprint.addNumbers<double>(data.x).addNumbers<double>(data.y).addNumbers<std::uint8_t>(data.events);
    fingerprint.addNumbers<std::uint32_t>(run.data.groups)
        .addNumbers<double>(run.data.times)
        .addNumbers<RunMetric>(recipe.metrics);
    fingerprint.add(join(data.predictors, "\n"))
        .add(join(data.outcome.labels, "\n"))
        .add(own.learner->describe(data.outcome));
    for (std::size_t fold = 0; fold < run.splits.outerSplits(); ++fold) {
        fingerprint.addNumbers<std::uint32_t>(run.splits.heldOut(fold));
    }
    for (const TunedParameter& parameter : own.parameters) {
        fingerprint.add(parameter.name).add(parameter.gridText);
    }
    const auto flag = [](bool holds) { return holds ? '+' : '-'; };
    return fingerprint
        .add(cat(keyword(own.tunedMetric), " ", splitting.outerFolds, " ",
                 splitting.hasInnerFolds ? splitting.innerFolds : 0, " ", splitting.innerSeed, " ", recipe.seed, " ",
                 run.plan.permutations, flag(splitting.grouping == GroupedFolds::Stratified),
                 flag(recipe.balancesClasses), flag(recipe.measuresImportance),
                 recipe.threshold ? recipe.threshold->text() : ""))
        .text();
}

Model modelOfRun(const PreparedRun& run, const RunFolds& folds, std::size_t index, const ModelResults& results) {
    return ModelMaker(run, index, results).model(folds);
}

} // namespace ncv::inline learn
