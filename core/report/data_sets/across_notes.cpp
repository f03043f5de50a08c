#include "core/report/data_sets/across_text.h"

#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/number_format.h"
#include "core/report/view.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/stats/folds/fold_checks.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/data_sets.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostNamesInNote = 8;

/// For each ranked data set, the first model that has fewer scored folds than another.
std::vector<std::string> modelsWithFewerFolds(const AcrossView& view) {
    std::vector<std::string> names;
    for (const DataSetRow& row : view.across.rows) {
        if (row.ranks.empty()) {
            continue;
        }
        const MetricView within = view.viewOfRow(row);
        const std::vector<ModelAnalysis>& models = within.metric.models;
        std::size_t mostFolds = 0;
        for (const ModelAnalysis& model : models) {
            mostFolds = std::max(mostFolds, model.summary.n);
        }
        const auto hasFewer = [&](const ModelAnalysis& model) { return model.summary.n < mostFolds; };
        if (const auto found = std::ranges::find_if(models, hasFewer); found != models.end()) {
            names.push_back(modelName(view.study, found->model));
        }
    }
    return names;
}

std::string failedFoldsText(const AcrossView& view) {
    const std::vector<std::string> models = modelsWithFewerFolds(view);
    if (models.empty()) {
        return "";
    }
    return cat("Some means rest on fewer folds than their rivals’: ", listInWords(models, mostNamesInNote),
               ". If the hard folds failed, those ranks are too good.");
}

/// A slip in one fold can change the ranks, and nobody looks at every model on every data set.
std::string farFoldsText(const AcrossView& view) {
    // Among a hundred series, one would pass the usual rule by chance.
    constexpr double leastRangesAway = 10;
    const auto hasSlip = [](const ModelAnalysis& model) {
        const std::optional<FarFold> far = farthestFold(model.folds, {.hasWorstScore = true});
        if (!far) {
            return false;
        }
        const double score = *model.folds[far->row].outer;
        const double gap = std::max(far->othersMin - score, score - far->othersMax);
        return gap > leastRangesAway * (far->othersMax - far->othersMin);
    };
    std::vector<std::string> names;
    for (const DataSetRow& row : view.across.rows) {
        const MetricView within = view.viewOfRow(row);
        for (const ModelAnalysis& model : within.metric.models) {
            if (!row.ranks.empty() && hasSlip(model)) {
                names.push_back(modelName(view.study, model.model));
            }
        }
    }
    if (names.empty()) {
        return "";
    }
    return cat("One fold lies far from the others in ", listInWords(names, mostNamesInNote),
               ". The ranks rest on the means, so check it for an error.");
}

/// A table that is all in percentages has none.
std::string impossibleMeansText(const AcrossView& view) {
    constexpr double fullPercentage = 100;
    std::vector<std::string> impossible;
    bool arePercentages = true;
    for (const DataSetRow& row : view.across.rows) {
        const MetricView within = view.viewOfRow(row);
        const Bounds bounds = within.metric.kind.bounds;
        for (const ModelAnalysis& model : within.metric.models) {
            if (const Figure& mean = model.summary.mean) {
                arePercentages = arePercentages && bounds.high == 1 && *mean > 1 && *mean <= fullPercentage;
                if (!bounds.holds(*mean)) {
                    impossible.push_back(cat(significantText(*mean, 4), " for ", modelName(view.study, model.model)));
                }
            }
        }
    }
    if (impossible.empty() || arePercentages) {
        return "";
    }
    return cat("Not a possible ", view.labelInSentence(), ": ", listInWords(impossible, mostNamesInNote),
               ". If it is a percentage, write it with a % sign.");
}

std::string unlikeScalesText(const AcrossView& view) {
    constexpr double widestRatio = 10;
    Extent sizes;
    for (const DataSetRow& row : view.across.rows) {
        Extent ofRow;
        for (const std::optional<double> mean : row.means) {
            ofRow.include(std::abs(mean.value_or(0)));
        }
        if (!row.ranks.empty()) {
            sizes.include(ofRow.high);
        }
    }
    if (!view.isRanked() || *sizes.high <= 1 || *sizes.high < widestRatio * *sizes.low) {
        return "";
    }
    return "The scores of the data sets differ more than tenfold in size. That leaves the ranks as they are, but the "
           "tests of pairs weigh each data set by its differences, so those with large scores count for more. A score "
           "without a unit avoids this.";
}

/// Asks which way is better, as within one data set.
std::optional<Diagnostic> directionNote(const AcrossView& view) {
    const MetricView first = view.viewOfRow(view.across.rows.front());
    const auto differs = [&](const DataSetRow& row) { return row.direction != first.metric.direction; };
    Remedy remedy;
    for (const auto& [direction, label] :
         {std::pair{Direction::Higher, "Higher is better"}, {Direction::Lower, "Lower is better"}}) {
        remedy.choices.push_back({Setting::Direction, std::string(keyword(direction)), label});
    }
    if (std::ranges::any_of(view.across.rows, differs)) {
        return Diagnostic::note(
            {"direction_assumed", "The metric’s direction is assumed"},
            "Going by the signs of its scores, higher was taken for better on some data sets and lower on others.",
            remedy);
    }
    if (!first.metric.directionAssumed) {
        return std::nullopt;
    }
    return Diagnostic::note({"direction_assumed", "The metric’s direction is assumed"},
                            cat("The ranks assume that ", first.directionPhrase(),
                                ", since the metric is not a known one. If that is wrong, they are reversed."),
                            remedy);
}

} // namespace

std::string missingModelsText(const AcrossView& view) {
    std::vector<std::string> lacks;
    for (const DataSetRow& row : view.across.rows) {
        std::vector<std::string> missing;
        for (std::size_t model = 0; model < row.means.size(); ++model) {
            if (!row.means[model]) {
                missing.push_back(view.nameOf(model));
            }
        }
        if (!missing.empty()) {
            lacks.push_back(cat(dataSetName(view.study, row.dataSet), " (no ", listInWords(missing, 3), ")"));
        }
    }
    return lacks.empty() ? "" : cat("Left out for lack of a model’s score: ", listInWords(lacks, mostNamesInNote), ".");
}

std::vector<Diagnostic> notesAcross(const AcrossView& view) {
    std::vector<Diagnostic> notes;
    appendIfAny(notes, directionNote(view));
    const auto add = [&](NoteKind kind, std::string text) {
        if (!text.empty()) {
            notes.push_back(Diagnostic::note(std::move(kind), std::move(text)));
        }
    };
    add({"scores_out_of_bounds", "Scores lie outside the metric’s range"}, impossibleMeansText(view));
    add({"data_sets_left_out", "Some data sets lack a model"}, missingModelsText(view));
    if (const std::size_t needed = view.across.dataSetsNeeded(view.alpha());
        view.isRanked() && view.across.rankedRows < needed) {
        add({"too_few_data_sets", "Too few data sets for the tests"},
            cat("With ", counted(view.across.rankedRows, "data set"),
                ", no test of a pair can find a difference, whatever the scores. That takes ", needed, " data sets."));
    }
    add({"unequal_fold_counts", "Some means rest on fewer folds"}, failedFoldsText(view));
    add({"far_fold", "One fold is far from the rest"}, farFoldsText(view));
    add({"unlike_scales", "The data sets’ scores differ in scale"}, unlikeScalesText(view));
    return notes;
}

std::vector<Diagnostic> notesAcross(const Study& study, const Analysis& analysis) {
    std::vector<Diagnostic> notes;
    for (const AcrossView& view : acrossViewsOf(study, analysis)) {
        for (Diagnostic& note : notesAcross(view)) {
            note.sentence.insert(0, analysis.across.size() > 1 ? cat(view.label(), ": ") : "");
            notes.push_back(std::move(note));
        }
    }
    return notes;
}

std::vector<Check> checksAcross(const AcrossView& view) {
    std::vector<Check> checks =
        transformed(notesAcross(view), [&](const Diagnostic& note) { return checkOf(note, CheckState::Caution); });
    const auto passUnlessNoted = [&](const std::string& code, std::string title, std::string detail) {
        if (view.isRanked() && !contains(checks, code, &Check::code)) {
            checks.push_back({CheckState::Passed, code, std::move(title), std::move(detail)});
        }
    };
    passUnlessNoted("data_sets_left_out", "Every model has every data set", "None had to be left out of the ranks.");
    passUnlessNoted("too_few_data_sets", "There are enough data sets for the tests",
                    cat("With these models, a pair can be separated from ",
                        counted(view.across.dataSetsNeeded(view.alpha()), "data set"), " on."));
    return checks;
}

} // namespace ncv::inline report
