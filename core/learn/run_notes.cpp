#include "core/learn/run_to_study.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/learn/data/data_notes.h"
#include "core/learn/param_grid.h"
#include "core/learn/recipe.h"
#include "core/learn/search.h"
#include "core/learn/splits/row_set.h"
#include "core/learn/splits/splits.h"
#include "core/study/plan/run_record.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

namespace ncv::inline learn {
namespace {

void noteOnSplits(std::vector<Diagnostic>& notes, const PreparedRun& run) {
    if (run.uses.group && run.splits.options().grouping == GroupedFolds::Stratified && !run.plan.stratifiesGroups) {
        notes.push_back(Diagnostic::note(
            {"groups_stratified", "Groups were dealt out by class"},
            "Groups at random would have left a fold without a class, so they were dealt out to balance the classes."));
    }
    std::size_t count = 0;
    for (std::size_t fold = 0; run.data.outcome.isClasses() && fold < run.splits.outerSplits(); ++fold) {
        count += hasSeveralClasses(run.data, run.splits.heldOut(fold)) ? 0U : 1U;
    }
    if (count > 0) {
        notes.push_back(
            Diagnostic::note({"one_class_folds", "Some folds hold only one class"},
                             cat("In ", withThousands(count), " of ", counted(run.splits.outerSplits(), "outer fold"),
                                 ", all held-out rows are of one class, so the score there says little."),
                             {"Use fewer folds."}));
    }
    if (run.recipe.balancesClasses) {
        notes.push_back(Diagnostic::note({"classes_weighted", "The probabilities are not risks"},
                                         "With weighted classes, a model’s probabilities are too "
                                         "high for the rarer ones, and cannot be read as risks."));
    }
}

/// Only a value beyond which the parameter could go counts as an edge.
void noteOnGridEdges(std::vector<Diagnostic>& notes, const PreparedRun& run, const ModelRecipe& model,
                     const ModelResults& results) {
    const std::vector<Candidate> candidates = candidatesOf(model.parameters);
    const std::vector<Hyperparameter> known = model.learner->parameters({problemOf(run.recipe.metric())});
    for (const TunedParameter& parameter : model.parameters) {
        // Of three values or fewer, most are edges. That says something only of a penalty.
        const auto described = std::ranges::find(known, parameter.name, &Hyperparameter::name);
        const auto [smallest, largest] = std::ranges::minmax(parameter.values);
        if (described == known.end() || smallest == largest ||
            (parameter.values.size() <= 3 && !described->isPenalty)) {
            continue;
        }

        for (const auto& [value, edgeName] : {std::pair{smallest, "smallest"}, {largest, "largest"}}) {
            const auto isOnEdge = [&, edge = value](const SearchResult& search) {
                return candidates[search.chosen].at(parameter.name) == edge;
            };
            std::vector<std::string> choosers;
            if (const auto folds = std::ranges::count_if(results.byFold, isOnEdge); folds > 0) {
                choosers.push_back(cat(folds, " of ", counted(results.byFold.size(), "fold")));
            }
            if (isOnEdge(results.onAllRows)) {
                choosers.emplace_back("the final model");
            }
            const bool isAtLimit = value == described->most || value == described->least || value == 0;
            if (!choosers.empty() && !isAtLimit) {
                notes.push_back(Diagnostic::note(
                    {codes::gridEdge, "The search chose the end of its grid"},
                    cat(listInWords(choosers), " chose the grid’s ", edgeName, " ",
                        model.parameters.size() > 1 ? parameter.name : "value", ", ", parameterText(value),
                        ". A better one may lie beyond it, unless the tuning curve is flat there.")));
            }
        }
    }
}

void noteOnConvergence(std::vector<Diagnostic>& notes, const ModelResults& results) {
    const std::size_t unconverged = results.onAllRows.unconverged + sumOf(results.byFold, &SearchResult::unconverged);
    if (unconverged > 0) {
        notes.push_back(Diagnostic::note(
            {"not_converged", "Some fits did not converge"},
            cat("the solver did not converge in ", counted(unconverged, "fit"), ", whose scores are approximate."),
            {"Leave the weakest penalties out of the grid."}));
    }
}

} // namespace

std::vector<Diagnostic> notesOnSearches(const PreparedRun& run, const ModelRecipe& model, const ModelResults& results) {
    std::vector<Diagnostic> notes;
    noteOnGridEdges(notes, run, model, results);
    noteOnConvergence(notes, results);
    return notes;
}

std::vector<Diagnostic> notesOfRun(const PreparedRun& run) {
    const std::vector<RowSet> heldOut =
        transformed(indices(run.plan.outerFolds), [&](std::size_t fold) { return run.splits.heldOut(fold); });

    std::vector<Diagnostic> notes = validityNotes(run.file, run.uses, run.data, heldOut);
    append(notes, dataNotes(run.file, run.uses, run.data));
    noteOnSplits(notes, run);
    if (!run.keepsPredictions()) {
        notes.push_back(
            Diagnostic::note({"predictions_not_kept", "The run kept no predictions"},
                             cat("The run kept no predictions, since its rows, repeats and models make more than ",
                                 withThousands(limits::predictions), ", or too many for its classes."),
                             {"For curves and pooled figures, run fewer repeats or models."}));
    }
    return notes;
}

} // namespace ncv::inline learn
