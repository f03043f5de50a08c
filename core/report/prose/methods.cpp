#include "core/report/prose/methods.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/prose/comparison_text.h"
#include "core/report/prose/run_text.h"
#include "core/report/report.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/run_record.h"
#include "core/study/study.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

// Beyond these, the text counts models and metrics instead of naming each.
constexpr std::size_t mostModelsInText = 4;
constexpr std::size_t mostMetricsInText = 12;

constexpr std::string_view varma = "Varma S, Simon R (2006). Bias in error estimation when using cross-validation for "
                                   "model selection. BMC Bioinformatics 7:91.";
constexpr std::string_view nadeau =
    "Nadeau C, Bengio Y (2003). Inference for the generalization error. Machine Learning 52:239–281.";
constexpr std::string_view bouckaert = "Bouckaert RR, Frank E (2004). Evaluating the replicability of significance "
                                       "tests for comparing learning algorithms. PAKDD 2004, LNCS 3056:3–12.";
constexpr std::string_view holm = "Holm S (1979). A simple sequentially rejective multiple test procedure. "
                                  "Scandinavian Journal of Statistics 6:65–70.";
constexpr std::string_view corani = "Corani G, Benavoli A (2015). A Bayesian approach for comparing cross-validated "
                                    "algorithms on multiple data sets. Machine Learning 100:285–304.";

/// The user's words on one line, with a full stop if they end no sentence.
std::string withFullStop(std::string_view text) {
    std::string line = replaceAll(trim(text), "\n", " ");
    if (!line.empty() && !contains(".!?", line.back())) {
        line += '.';
    }
    return line;
}

std::string_view learnerText(const Fitting& fitting, const RunRecord& run) {
    static const std::map<std::string_view, std::string_view> texts{
        {"ridge", "linear regression with an L2 penalty"},
        {"lasso", "linear regression with an L1 penalty"},
        {"ols", "ordinary least squares"},
        {"logistic", "logistic regression with an L2 penalty"}};
    if (const auto found = texts.find(fitting.learner); found != texts.end()) {
        return found->second;
    }
    // What remains is the baseline.
    return run.positiveClass.empty() ? "the training mean" : "the class shares of the training rows";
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
            models.push_back(modelName(study, index));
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
std::string outerFoldsPhrase(const Settings& settings, const ModelAnalysis& model) {
    if (settings.testTrainRatio) {
        constexpr int digits = 3;
        return cat(counted(model.folds.size(), "outer split"), " at a test/train ratio of ",
                   significantText(*settings.testTrainRatio, digits));
    }

    std::string phrase = counted(model.shape.folds, "outer fold");
    if (model.shape.repeats > 1) {
        phrase += cat(", repeated ", model.shape.repeats, " times");
        if (settings.innerFolds) {
            phrase += ","; // Closes the clause before "and 3 inner folds".
        }
    }
    return phrase;
}

/// Empty if the model has no gap.
std::string gapsSentence(const MetricView& view, const Summary& summary) {
    std::vector<std::string> gaps;
    const auto add = [&](const Figure& gap, std::string_view score) {
        if (!gap) {
            return;
        }
        const std::string_view verb = gaps.empty() ? " was " : " "; // Only the first of the list has the verb.
        const std::string_view comparison = *gap < 0 ? " worse" : " better";
        gaps.push_back(cat("the ", score, verb, view.format(std::abs(*gap)), comparison));
    };
    add(summary.optimismGap, "best inner score");
    add(summary.trainGap, "training score");
    add(summary.nonNestedGap, "non-nested score");

    if (gaps.empty()) {
        return "";
    }
    return cat("Against the outer score, ", listInWords(gaps), ".");
}

/// The mean, and in brackets its folds, SD and intervals.
std::string meanWithDetails(const MetricView& view, const ModelAnalysis& model) {
    const Summary& summary = model.summary;
    std::vector<std::string> details{foldCount(model)};
    if (summary.sd) {
        details.push_back(cat("SD ", view.format(summary.sd)));
    }

    const auto addInterval = [&](IntervalKind kind) {
        if (const auto& interval = summary.interval(kind)) {
            details.push_back(cat(intervalName(kind), " ", view.level(), " CI ", view.format(*interval)));
        }
    };
    if (view.analysis.headline != IntervalKind::Corrected) {
        addInterval(view.analysis.headline);
    }
    addInterval(IntervalKind::Corrected);
    return cat(view.format(summary.mean), " (", join(details, "; "), ")");
}

/// Collects the sentences of the methods and then of the results, with the references that they cite.
class MethodsWriter {
public:
    explicit MethodsWriter(const std::vector<MetricView>& views)
        : views_(views),
          first_(views.front()),
          study_(first_.study),
          description_(study_.description),
          run_(uneditedRun(study_)) {}

    MethodsText write() {
        describeDesign();
        describeFolds();
        describeTuning();
        describeInference();
        say(withFullStop(description_.notes));
        say(cat("The figures were computed with ", programAndVersion(), "."));
        text_.methods = join(sentences_, " ");

        sentences_.clear();
        for (const MetricView& view : views_) {
            reportResults(view);
        }
        text_.results = join(sentences_, " ");
        return std::move(text_);
    }

private:
    void say(std::string sentence) {
        if (!sentence.empty()) {
            sentences_.push_back(std::move(sentence));
        }
    }

    /// A sentence that ends in the user's own words, if there are any.
    void sayIfStated(std::string_view opening, const std::string& words) {
        if (!words.empty()) {
            say(cat(opening, withFullStop(words)));
        }
    }

    void cite(std::string_view reference) { text_.references.emplace_back(reference); }

    template <typename Holds>
    bool anyModel(Holds holds) const {
        return std::ranges::any_of(
            views_, [&](const MetricView& view) { return std::ranges::any_of(view.metric.models, holds); });
    }

    template <typename Holds>
    bool anyPair(Holds holds) const {
        return std::ranges::any_of(
            views_, [&](const MetricView& view) { return std::ranges::any_of(view.metric.comparisons, holds); });
    }

    std::string designPhrase() const {
        const ModelAnalysis& model = first_.metric.models.front();
        const Settings& settings = study_.settings;
        std::vector<std::string> parts;
        if (anyModel([&](const ModelAnalysis& other) { return other.shape != model.shape; })) {
            parts.emplace_back("a number of outer folds that differed between models");
        } else {
            parts.push_back(outerFoldsPhrase(settings, model));
        }
        if (settings.innerFolds) {
            parts.push_back(cat(*settings.innerFolds, " inner folds"));
        }
        return listInWords(parts);
    }

    std::vector<std::string> namedMetrics() const {
        std::vector<std::string> metrics;
        for (const MetricView& view : views_) {
            if (view.definition().isNamed()) {
                metrics.push_back(view.labelInSentence());
            }
        }
        return metrics;
    }

    /// The user's name for the data, or else the run's file. May be empty.
    std::string dataName() const {
        if (description_.dataSet.empty() && run_ != nullptr) {
            return run_->dataFile;
        }
        return std::string(trim(description_.dataSet));
    }

    void describeDesign() {
        std::string sentence = performancePhrase(study_);
        if (const std::string data = dataName(); !data.empty()) {
            sentence += cat(" on ", data);
        }
        sentence += cat(" was estimated by nested cross-validation (Varma and Simon 2006) with ", designPhrase());
        if (const std::vector<std::string> metrics = namedMetrics(); !metrics.empty()) {
            sentence += cat(", and measured as ", listInWords(metrics, mostMetricsInText));
        }
        say(sentence + ".");
        cite(varma);

        if (run_ != nullptr) {
            describeRun(*run_);
        }
    }

    void describeRun(const RunRecord& record) {
        std::string rows = counted(record.rows, "row");
        if (record.droppedRows > 0) {
            rows += cat(", not counting ", withThousands(record.droppedRows), " dropped as incomplete,");
        }
        say(cat("The data had ", rows, " and ", predictorsText(record), "."));

        std::string target = inQuotes(record.target);
        if (!record.positiveClass.empty()) {
            target += cat(", with ", positiveClassText(record), " as the positive class");
        }
        say(cat("The target was ", target, "."));

        std::vector<std::string> learners;
        for (const Model& model : study_.models) {
            learners.push_back(cat(learnerText(*model.fitting, record), " (", model.name, ")"));
        }
        say(cat("Predictions came from ", listInWords(learners), "."));
    }

    void describeFolds() {
        if (run_ != nullptr) {
            say(cat("Folds were ", splitText(*run_), " (seed ", run_->seed, "; inner seed ", run_->innerSeed,
                    "), and predictors were standardised within each training set."));
        }
        sayIfStated("Folds were made ", description_.splitting);
        sayIfStated("The grouping unit was ", description_.groupingUnit);
        sayIfStated("The random seed was ", description_.seed);
    }

    void describeTuning() {
        const auto candidates = study_.models.front().candidates;
        const bool tunes = std::ranges::any_of(study_.models, [](const Model& model) { return model.candidates > 0; });
        const bool searchesAreEqual =
            std::ranges::all_of(study_.models, [&](const Model& model) { return model.candidates == candidates; });

        if (tunes && run_ != nullptr) {
            constexpr int digits = 2;
            const auto [least, most] = std::ranges::minmax(run_->grid);
            say(cat("The penalty was chosen by the mean inner score from ", counted(run_->grid.size(), "value"),
                    " between ", significantText(least, digits), " and ", significantText(most, digits),
                    ", and each model was refitted on the whole outer training set."));
        } else if (tunes && searchesAreEqual) {
            say(cat("Each inner search compared ", counted(*candidates, "candidate setting"), "."));
        }
        sayIfStated("The search covered ", description_.searchSpace);
    }

    void describeInference() {
        if (anyModel([](const ModelAnalysis& model) { return static_cast<bool>(model.summary.corrected); })) {
            describeIntervals();
            describeTests();
        }
    }

    void describeIntervals() {
        const IntervalKind kind = first_.analysis.headline;
        std::string sentence = "We report the mean outer score with ";
        if (kind == IntervalKind::Corrected) {
            sentence += cat("a ", first_.level(), " confidence interval (CI), namely ");
        } else {
            sentence += cat("its ", intervalName(kind), " ", first_.level(),
                            " confidence interval (CI) and, as the safer one, ");
        }
        sentence += "the corrected t interval, which allows approximately for the overlap of "
                    "training sets (Nadeau and Bengio 2003; Bouckaert and Frank 2004).";
        say(std::move(sentence));
        cite(nadeau);
        cite(bouckaert);
    }

    void describeTests() {
        if (!anyPair([](const Comparison& pair) { return pair.corrected.has_value(); })) {
            return;
        }

        std::string sentence = "Models were compared on paired folds by the two-sided corrected t-test";
        const bool hasThirdModel = anyPair([](const Comparison& pair) { return pair.b > 1; });
        if (hasThirdModel) {
            sentence += ", with p-values adjusted over all pairs (Holm 1979)";
            cite(holm);
        }
        say(sentence + ".");
    }

    void reportResults(const MetricView& view) {
        const std::vector<std::size_t>& ranking = view.metric.ranking;
        const std::size_t reported = std::min(ranking.size(), mostModelsInText);
        for (const std::size_t index : std::span(ranking).first(reported)) {
            const ModelAnalysis& model = view.metric.models[index];
            std::string subject = view.labelInSentence();
            if (study_.models.size() > 1) {
                subject += cat(" of ", model.name);
            }
            say(cat("The mean ", subject, " was ", meanWithDetails(view, model), "."));
            if (index == ranking.front()) {
                say(gapsSentence(view, model.summary));
            }
        }
        if (ranking.size() > mostModelsInText) {
            say(cat("Of the ", ranking.size(), " models, the worst mean was ",
                    view.format(view.metric.models[ranking.back()].summary.mean), "."));
        }
        if (ranking.size() > 1) {
            reportComparison(view);
        }
    }

    void reportComparison(const MetricView& view) {
        say(verdictForResults(view));
        const Comparison pair = view.metric.comparison(view.metric.ranking[0], view.metric.ranking[1]);
        if (view.rope() > 0 && pair.bayes) {
            say(cat("The probability that they are within ", exactText(view.rope()), " of each other was ",
                    percentText(pair.bayes->equivalent), " (Corani and Benavoli 2015)."));
            if (std::ranges::count(text_.references, corani) == 0) {
                cite(corani);
            }
        }
    }

    const std::vector<MetricView>& views_;
    const MetricView& first_;
    const Study& study_;
    const Description& description_;
    const RunRecord* run_; ///< Null unless it describes the whole study.
    std::vector<std::string> sentences_;
    MethodsText text_;
};

} // namespace

std::string MethodsText::plain() const {
    return cat("Methods. ", methods, "\n\nResults. ", results, "\n\nReferences\n", join(references, "\n"), "\n");
}

MethodsText methodsText(const std::vector<MetricView>& views) {
    return MethodsWriter(views).write();
}

} // namespace ncv
