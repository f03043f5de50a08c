#include "core/report/prose/methods.h"

#include "core/base/text.h"
#include "core/report/prose/model_choice.h"
#include "core/report/prose/run_text.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <ranges>
#include <string_view>

namespace ncv::inline report {

namespace {

struct Search {
    std::string grids;
    std::vector<std::string> models;
};

std::string searchesText(const std::vector<Search>& searches, bool namesModels) {
    const std::vector<std::string> parts = transformed(searches, [&](const Search& search) {
        return cat(search.grids, namesModels ? cat(" for ", listInWords(search.models, search.models.size())) : "");
    });
    return join(parts, "; ");
}

/// Empty unless the folds are named after their groups.
std::vector<std::string> namesOfHeldOutGroups(const Study& study) {
    const std::vector<Fold>& folds = study.models.front().folds;
    const bool areNumbered = std::ranges::all_of(folds, [](const Fold& fold) { return isDigits(fold.label); });
    if (study.run->roles().group.empty() || study.run->repeats > 1 || areNumbered) {
        return {};
    }
    return transformed(folds, [&](const Fold& fold) { return inQuotes(fold.label); });
}

} // namespace

std::vector<std::string> runDataMethods(const Study& study, const std::string& dataName) {
    constexpr std::size_t mostNamed = 8;
    const RunRecord& run = *study.run;
    std::vector<std::string> notCounted;
    if (run.droppedRows > 0) {
        notCounted.push_back(cat(withThousands(run.droppedRows),
                                 run.roles().dropIncompleteRows ? " dropped as incomplete" : " without a target"));
    }
    if (run.totalRows > 0) {
        notCounted.push_back(cat(withThousands(run.totalRows), " of totals"));
    }
    std::vector<std::string> sentences{
        cat("The data", dataName.empty() ? "" : cat(" (", dataName, ")"), " had ", counted(run.rows, "row"),
            notCounted.empty() ? "" : cat(", not counting ", listInWords(notCounted), ","), " and ",
            predictorsText(run), ".")};

    const auto sayLeftOut = [&](std::vector<std::string> names, std::string_view reason) {
        std::ranges::transform(names, names.begin(), inQuotes);
        if (!names.empty()) {
            sentences.push_back(cat(names.size() > 1 ? "The columns " : "The column ", listInWords(names, mostNamed),
                                    names.size() > 1 ? " were" : " was", " left out", reason, "."));
        }
    };
    sayLeftOut(run.roles().ignored, "");
    sayLeftOut(run.unsuitable, ", since identifiers, dates, free text and empty columns are not used");

    constexpr std::size_t mostSentences = 12;
    append(sentences, run.preparation | std::views::take(mostSentences));
    if (run.preparation.size() > mostSentences) {
        sentences.push_back(
            cat("The JSON report lists ", counted(run.preparation.size() - mostSentences, "further such step"), "."));
    }

    std::string target = inQuotes(run.roles().target);
    if (run.outcome.isTimes()) {
        target = cat(target, ", the time until ", eventText(run), "; all other rows were censored");
    } else if (!run.outcome.positive().empty()) {
        target += cat(", with ", positiveClassText(run), " as the positive class");
    } else if (run.outcome.isClasses()) {
        target += cat(", with ", run.outcome.labels.size(), " classes");
    }
    sentences.push_back(cat("The target was ", target, "."));
    return sentences;
}

std::vector<std::string> runModelMethods(const Study& study) {
    const RunRecord& run = *study.run;
    std::vector<std::string> learners;
    std::map<std::string, std::vector<Search>> searchesByMetric;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        const Fitting& fitting = *study.models[index].fitting;
        const std::string title = modelTitle(study, index);
        const bool isEvident = contains(lowerCase(fitting.description), lowerCase(title));
        const std::string columns = columnsText(study, fitting);
        const std::string what =
            fitting.isScore()
                ? cat(fitting.description, title == fitting.columns.front() ? "" : cat(", in the column ", columns),
                      ", used without fitting")
                : cat(fitting.description, columns.empty() ? "" : ", on ", columns);
        const bool hasOwnName = study.models[index].name != fitting.learner;
        learners.push_back(hasOwnName ? cat(title, ", ", what) : cat(what, isEvident ? "" : cat(" (", title, ")")));
        if (!fitting.parameters.empty()) {
            std::vector<Search>& searches = searchesByMetric[metricLabel(fitting.tunedMetric)];
            const auto same = std::ranges::find(searches, gridsText(fitting), &Search::grids);
            (same == searches.end() ? searches.emplace_back(Search{gridsText(fitting)}) : *same)
                .models.push_back(title);
        }
    }
    std::vector<std::string> sentences{
        cat(learners.size() > 1 ? "The models were: " : "The model was ", join(learners, "; "), ".")};

    std::vector<std::string> steps;
    if (run.imputedNumbers > 0) {
        steps.push_back(
            cat("missing numbers (", withThousands(run.imputedNumbers), " in all) were imputed by the median"));
    }
    steps.emplace_back("predictors were standardised");
    if (run.plan.selection) {
        steps.push_back(cat("those with the highest ",
                            run.outcome.isTimes() ? "Cox score statistic" : "F statistic against the target",
                            " were selected"));
    }
    if (run.plan.balancesClasses) {
        steps.emplace_back("classes were weighted inversely to their size");
    }

    sentences.push_back(cat("Within each training set, ", listInWords(steps), "."));
    if (run.missingCategories > 0) {
        sentences.emplace_back("A missing category was a category of its own.");
    }
    for (const auto& [metric, searches] : searchesByMetric) {
        sentences.push_back(cat("A grid search chose by the mean inner ", inSentence(metric), ": ",
                                searchesText(searches, study.models.size() > 1), "."));
    }
    if (!searchesByMetric.empty()) {
        sentences.emplace_back("Each model was then refitted on the whole outer training set.");
    }
    return sentences;
}

std::vector<std::string> runSplitMethods(const Study& study) {
    const RunRecord& run = *study.run;
    const std::string innerSeed = usesInnerFolds(study) ? cat("; inner seed ", run.innerSeed()) : "";
    const std::string how = run.roles().time.empty()
                                ? cat(" (seed ", run.plan.seed, innerSeed, ")")
                                : ", each model being trained on earlier times and tested on the next";
    const std::string_view groups =
        run.roles().group.empty() || run.stratifiesGroups ? "" : ", whole groups being assigned at random";
    std::vector<std::string> sentences{cat("Folds were ", splitText(run), groups, how, ".")};
    if (const std::vector<std::string> names = namesOfHeldOutGroups(study); !names.empty()) {
        constexpr std::size_t mostNamed = 16;
        sentences.push_back(cat("Held out in turn were ", listInWords(names, mostNamed), "."));
    }
    if (choosesAmongRivals(study) && study.presentation.shows(modelChoiceKey)) {
        sentences.push_back(cat("To allow for choosing among the models, the one that did best in ",
                                run.plan.innerFolds,
                                "-fold cross-validation of each fold’s training rows was also scored on that fold."));
    }
    if (run.plan.permutations > 0) {
        const std::string_view within =
            run.roles().group.empty() ? ""
                                      : ", within groups or, where it was constant in most of them, among whole groups";
        sentences.push_back(cat("For a permutation test, the whole procedure was repeated ",
                                counted(run.plan.permutations, "time"), " with the target shuffled", within, "."));
    }
    return sentences;
}

} // namespace ncv::inline report
