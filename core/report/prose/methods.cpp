#include "core/report/prose/methods.h"

#include "core/base/codes.h"
#include "core/base/text.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/number_format.h"
#include "core/report/predictions/prediction_text.h"
#include "core/report/prose/references.h"
#include "core/report/prose/results_text.h"
#include "core/report/report.h"
#include "core/report/review/review_text.h"
#include "core/stats/folds/fold_checks.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/data_sets.h"
#include "core/study/plan/run_record.h"
#include "core/study/predictions/fold_scores.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace ncv::inline report {
namespace {

// Beyond these, the text counts models and metrics instead of naming each.
constexpr std::size_t mostModelsInText = 8;
constexpr std::size_t mostMetricsInText = 12;

/// The user's words on one line, with a full stop if they end no sentence.
std::string withFullStop(std::string_view text) {
    std::string line = replaceAll(trim(text), "\n", " ");
    if (!line.empty() && !contains(".!?", line.back())) {
        line += '.';
    }
    return line;
}

/// The run's record describes the study only if it made every model, and nothing was edited since. Otherwise null.
const RunRecord* uneditedRun(const Study& study) {
    const auto isUnedited = [](const Model& model) { return model.fitting && !model.fitting->edited; };
    if (!study.run || !std::ranges::all_of(study.models, isUnedited)) {
        return nullptr;
    }
    return &*study.run;
}

/// "Performance", "The performance of Ridge and Lasso" or "The performance of 7 models".
std::string performancePhrase(const Study& study) {
    std::vector<std::string> models;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        if (study.models.size() > 1 || !study.models[index].name.empty()) {
            if (std::string name = study.dataSets.size() > 1 ? ownModelName(study, index) : modelTitle(study, index);
                !contains(models, name)) {
                models.push_back(std::move(name));
            }
        }
    }
    if (models.empty()) {
        return "Performance";
    }
    if (models.size() > mostModelsInText) {
        return cat("The performance of ", counted(models.size(), "model"));
    }
    return cat("The performance of ", listInWords(models));
}

/// "5 outer folds", with the repeats if there are any, or the splits and their test/train ratio.
std::string outerFoldsPhrase(const Study& study, const ModelAnalysis& model) {
    const Settings& settings = study.settings;
    const std::string_view outer = recordsInnerSearch(study) ? "outer " : "";
    if (settings.testTrainRatio) {
        constexpr int digits = 3;
        return cat(counted(model.folds.size(), cat(outer, "split")), " at a test/train ratio of ",
                   significantText(*settings.testTrainRatio, digits));
    }

    std::string phrase = counted(model.shape.folds, cat(outer, "fold"));
    if (model.shape.repeats > 1) {
        phrase += cat(", repeated ", model.shape.repeats, " times");
        if (settings.innerFolds) {
            phrase += ","; // Closes the clause before "and 3 inner folds".
        }
    }
    return phrase;
}

std::string_view preprocessingSentence(Preprocessing preprocessing) {
    switch (preprocessing) {
    case Preprocessing::InsideFolds:
        return "All preprocessing was fitted on the training rows of each fold alone.";
    case Preprocessing::BeforeSplitting:
        return "Some preprocessing was fitted on all rows before they were split, which may make the estimates "
               "optimistic.";
    case Preprocessing::None:
        break;
    }
    return "No further preprocessing was fitted to the data.";
}

/// `unit` is the user's word for what rows share, and may be empty.
std::string relatedRowsSentence(RelatedRows rows, const std::string& unit) {
    const std::string related = unit.empty() ? "Related rows" : cat("Rows of the same unit (", trim(unit), ")");
    switch (rows) {
    case RelatedRows::KeptTogether:
        return cat(related, " were kept together in one fold.");
    case RelatedRows::Split:
        return cat(related, " could fall into different folds, which may make the estimates optimistic.");
    case RelatedRows::None:
        break;
    }
    return "Each row was an independent case.";
}

/// Collects the sentences of the methods, with the references that they cite.
class MethodsWriter {
public:
    explicit MethodsWriter(const std::vector<MetricView>& views)
        : views_(views),
          first_(views.front()),
          study_(first_.study),
          description_(study_.description),
          run_(uneditedRun(study_)) {}

    MethodsText write() {
        const bool hasFolds = hasFoldScores(study_);
        if (run_ != nullptr) {
            describeRun();
        } else if (hasFolds) {
            describeDesign();
        } else if (isExternalValidation(study_)) {
            say(cat(performancePhrase(study_), " was measured on ",
                    counted(first_.analysis.pooled.models.front().rows, "row"),
                    " that played no part in fitting or tuning."));
        } else if (hasOnlyMeans(study_)) {
            say(cat(performancePhrase(study_), " was compared on ", dataName(),
                    ", from one score for each model and data set."));
        } else {
            say(cat(performancePhrase(study_), " was estimated from out-of-fold predictions."));
        }
        describeFolds();
        if (hasFolds && run_ == nullptr) {
            describeTuning();
        }
        // A document on many data sets shows intervals and tests within them only in its appendix.
        const bool showsWithin =
            !hasOnlyMeans(study_) && (!isBenchmark(study_, first_.analysis) || study_.presentation.hasAppendix);
        std::vector<std::string> inference = showsWithin ? inferenceText(views_) : std::vector<std::string>();
        std::vector<std::string> results;
        const auto add = [&](std::vector<std::string> more, std::string result) {
            append(inference, std::move(more));
            results.push_back(std::move(result));
        };
        const std::vector<AcrossView> across = acrossViewsOf(study_, first_.analysis);
        if (!across.empty()) {
            add(methodsAcross(across), resultsAcross(across.front()));
            if (across.size() == 2) {
                results.push_back(resultsAcross(across.back()));
            }
        }
        if (hasFolds && !isBenchmark(study_, first_.analysis)) {
            results.push_back(resultsText(views_));
        }
        if (hasPredictions(study_) && (!hasFolds || study_.presentation.shows("predictions"))) {
            add(predictionMethods(study_, first_.analysis), predictionResults(study_, first_.analysis));
        }
        add(reviewMethods(study_, first_.analysis), reviewResults(views_));
        if (run_ != nullptr) {
            endParagraph();
        }
        sayAll(std::move(inference));
        say(withFullStop(description_.notes));
        say(cat("The figures were computed with ", programAndVersion(), "."));
        sayIfStated("Code and data: ", description_.availability);

        endParagraph();
        std::erase(results, "");
        MethodsText text{.methods = join(paragraphs_, paragraphBreak), .results = join(results, " ")};
        text.references = worksCitedIn(cat(text.methods, " ", text.results));
        return text;
    }

private:
    void say(std::string sentence) {
        if (!sentence.empty()) {
            sentences_.push_back(std::move(sentence));
        }
    }

    void endParagraph() { paragraphs_.push_back(join(std::exchange(sentences_, {}), " ")); }

    /// A paragraph on the data and one on the models. That on the evaluation is left open.
    void describeRun() {
        sayAll(runDataMethods(study_, dataName()));
        sayIfStated("Missing values were handled by ", description_.missingData);
        endParagraph();
        sayAll(runModelMethods(study_));
        sayIfStated("The search covered ", description_.searchSpace);
        endParagraph();
        say(cat("Performance was estimated by ", designSentence()));
        sayAll(runSplitMethods(study_));
    }

    void sayAll(std::vector<std::string> sentences) { append(sentences_, std::move(sentences)); }

    /// A sentence that ends in the user's own words, if there are any.
    void sayIfStated(std::string_view opening, const std::string& words) {
        if (!words.empty()) {
            say(cat(opening, withFullStop(words)));
        }
    }

    template <typename Holds>
    bool anyModel(Holds holds) const {
        return std::ranges::any_of(
            views_, [&](const MetricView& view) { return std::ranges::any_of(view.metric.models, holds); });
    }

    std::string designPhrase() const {
        const ModelAnalysis& model = first_.metric.models.front();
        const Settings& settings = study_.settings;
        std::vector<std::string> parts;
        if (anyModel([&](const ModelAnalysis& other) { return other.shape != model.shape; })) {
            parts.push_back(cat("a number of outer folds that differed between ",
                                study_.dataSets.size() > 1 ? "data sets or models" : "models"));
        } else {
            parts.push_back(outerFoldsPhrase(study_, model));
        }
        if (settings.innerFolds) {
            parts.push_back(cat(*settings.innerFolds, " inner folds"));
        }
        return listInWords(parts);
    }

    std::vector<std::string> namedMetrics() const {
        std::vector<std::string> metrics;
        for (const MetricView& view : views_) {
            if (view.definition().isNamed() && !contains(metrics, view.metricInSentence())) {
                metrics.push_back(view.metricInSentence());
            }
        }
        return metrics;
    }

    /// The user's name for the data, or else the run's file. May be empty.
    std::string dataName() const {
        if (const std::size_t count = study_.dataSets.size(); count > 1) {
            const std::string own(trim(description_.dataSet));
            return own.empty() ? counted(count, "data set") : cat(counted(count, "data set"), " (", own, ")");
        }
        if (description_.dataSet.empty() && run_ != nullptr) {
            return run_->plan.table.name();
        }
        return std::string(trim(description_.dataSet));
    }

    std::string designSentence() const {
        const std::vector<std::string> metrics = namedMetrics();
        return cat(procedureName(study_), recordsInnerSearch(study_) ? " (Varma and Simon 2006)" : "", " with ",
                   designPhrase(),
                   metrics.empty() ? "" : cat(", and measured as ", listInWords(metrics, mostMetricsInText)), ".");
    }

    void describeDesign() {
        const std::string data = dataName();
        say(cat(performancePhrase(study_), data.empty() ? "" : cat(" on ", data), " was estimated by ",
                designSentence()));
        describeRows();
        sayIfStated("Missing values were handled by ", description_.missingData);
    }

    /// Only if the fold sizes of all models agree on it.
    void describeRows() {
        const std::optional<double> ratio = study_.settings.testTrainRatio;
        const ModelAnalysis& model = first_.metric.models.front();
        const std::optional<double> rows = rowsInAll(model, ratio);
        if (rows && !anyModel([&](const ModelAnalysis& other) { return rowsInAll(other, ratio) != rows; })) {
            say(cat(study_.dataSets.size() > 1 ? "Each data set had " : "The data had ",
                    rowsAreCounted(model, ratio) ? "" : "about ", fixedText(*rows, 0), " rows."));
        }
    }

    void describeFolds() {
        sayIfStated("Folds were made ", description_.splitting);
        if (description_.relatedRows) {
            say(relatedRowsSentence(*description_.relatedRows, description_.groupingUnit));
        } else {
            sayIfStated("The grouping unit was ", description_.groupingUnit);
        }
        sayIfStated("The random seed was ", description_.seed);
        if (description_.preprocessing) {
            say(std::string(preprocessingSentence(*description_.preprocessing)));
        }
    }

    void describeTuning() {
        const auto candidates = study_.models.front().candidates;
        const bool tunes = std::ranges::any_of(study_.models, [](const Model& model) { return model.candidates > 0; });
        const bool searchesAreEqual =
            std::ranges::all_of(study_.models, [&](const Model& model) { return model.candidates == candidates; });

        if (tunes && searchesAreEqual) {
            say(cat("Each inner search compared ", counted(*candidates, "candidate setting"), "."));
        }
        sayIfStated("The search covered ", description_.searchSpace);
        const auto picksBest = [](const Diagnostic& note) {
            return note.code == codes::bestEpoch || note.code == codes::bestIteration;
        };
        if (std::ranges::any_of(study_.reading.notes, picksBest)) {
            say("Scores from training logs are those of each fold’s best epoch or round. That was chosen on the "
                "held-out rows, which makes these estimates optimistic.");
        }
    }

    const std::vector<MetricView>& views_;
    const MetricView& first_;
    const Study& study_;
    const Description& description_;
    const RunRecord* run_; ///< Null unless it describes the whole study.
    std::vector<std::string> sentences_;
    std::vector<std::string> paragraphs_;
};

} // namespace

std::string MethodsText::plain() const {
    return cat("Methods. ", methods, "\n\nResults. ", results, "\n\nReferences\n", join(references, "\n"), "\n");
}

MethodsText methodsText(const std::vector<MetricView>& views) {
    return MethodsWriter(views).write();
}

} // namespace ncv::inline report
