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
#include <iterator>
#include <map>
#include <span>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t mostModelsInText = 4;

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

/// The user's words as the end of a sentence.
std::string closed(std::string_view text) {
    const std::string line = replaceAll(trim(text), "\n", " ");
    return line.empty() || contains(".!?", line.back()) ? line : line + ".";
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
    return run.positiveClass.empty() ? "the training mean" : "the class shares of the training rows";
}

class MethodsWriter {
public:
    explicit MethodsWriter(const std::vector<MetricView>& views)
        : views_(views), first_(views.front()), study_(first_.study), told_(study_.description) {}

    MethodsText write() {
        describeDesign();
        describeFolds();
        describeTuning();
        describeInference();
        say(closed(told_.notes));
        say(cat("The figures were computed with ", programAndVersion(), "."));
        text_.methods = join(std::exchange(sentences_, {}), " ");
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

    void cite(std::string_view reference) { text_.references.emplace_back(reference); }

    template <typename Holds>
    bool anyModel(Holds holds) const {
        return std::ranges::any_of(
            views_, [&](const MetricView& view) { return std::ranges::any_of(view.metric.models, holds); });
    }

    /// The run's record speaks for the study only if it made every model, and nothing was edited since.
    const RunRecord* run() const {
        const bool whole = std::ranges::all_of(
            study_.models, [](const Model& model) { return model.fitting && !model.fitting->edited; });
        return study_.run && whole ? &*study_.run : nullptr;
    }

    std::string designPhrase() const {
        const ModelAnalysis& model = first_.metric.models.front();
        const Settings& settings = study_.settings;
        std::vector<std::string> parts;
        if (anyModel([&](const ModelAnalysis& other) { return other.shape != model.shape; })) {
            parts.emplace_back("a number of outer folds that differed between models");
        } else if (settings.testTrainRatio) {
            parts.push_back(cat(counted(model.folds.size(), "outer split"), " at a test/train ratio of ",
                                significantText(*settings.testTrainRatio, 3)));
        } else {
            parts.push_back(cat(counted(model.shape.folds, "outer fold"),
                                model.shape.repeats > 1
                                    ? cat(", repeated ", model.shape.repeats, " times", settings.innerFolds ? "," : "")
                                    : ""));
        }
        if (settings.innerFolds) {
            parts.push_back(cat(*settings.innerFolds, " inner folds"));
        }
        return listInWords(parts);
    }

    void describeDesign() {
        std::vector<std::string> metrics;
        for (const MetricView& view : views_) {
            if (view.definition().isNamed()) {
                metrics.push_back(view.labelInSentence());
            }
        }
        std::vector<std::string> models;
        for (std::size_t index = 0; index < study_.models.size(); ++index) {
            if (study_.models.size() > 1 || !study_.models[index].name.empty()) {
                models.push_back(modelName(study_, index));
            }
        }
        const std::string named =
            models.size() > mostModelsInText ? counted(models.size(), "model") : listInWords(models);
        const std::string data =
            told_.dataSet.empty() && run() != nullptr ? run()->dataFile : std::string(trim(told_.dataSet));
        say(cat(models.empty() ? "Performance" : cat("The performance of ", named),
                data.empty() ? "" : cat(" on ", data),
                " was estimated by nested cross-validation (Varma and Simon 2006) with ", designPhrase(),
                metrics.empty() ? "" : cat(", and measured as ", listInWords(metrics, 12)), "."));
        cite(varma);
        if (const RunRecord* record = run()) {
            describeRun(*record);
        }
    }

    void describeRun(const RunRecord& record) {
        say(cat("The data had ", counted(record.rows, "row"),
                record.droppedRows > 0
                    ? cat(", not counting ", withThousands(record.droppedRows), " dropped as incomplete,")
                    : "",
                " and ", predictorsText(record), "."));
        say(cat("The target was ", inQuotes(record.target),
                record.positiveClass.empty() ? "" : cat(", with ", positiveClassText(record), " as the positive class"),
                "."));
        std::vector<std::string> kinds;
        std::ranges::transform(study_.models, std::back_inserter(kinds), [&](const Model& model) {
            return cat(learnerText(*model.fitting, record), " (", model.name, ")");
        });
        say(cat("Predictions came from ", listInWords(kinds), "."));
    }

    void describeFolds() {
        if (const RunRecord* record = run()) {
            say(cat("Folds were ", splitText(*record), " (seed ", record->seed, "; inner seed ", record->innerSeed,
                    "), and predictors were standardised within each training set."));
        }
        say(told_.splitting.empty() ? "" : cat("Folds were made ", closed(told_.splitting)));
        say(told_.groupingUnit.empty() ? "" : cat("The grouping unit was ", closed(told_.groupingUnit)));
        say(told_.seed.empty() ? "" : cat("The random seed was ", closed(told_.seed)));
    }

    void describeTuning() {
        const auto candidates = study_.models.front().candidates;
        const bool tunes = std::ranges::any_of(study_.models, [](const Model& model) { return model.candidates > 0; });
        if (const RunRecord* record = run(); record != nullptr && tunes) {
            const auto [least, most] = std::ranges::minmax(record->grid);
            say(cat("The penalty was chosen by the mean inner score from ", counted(record->grid.size(), "value"),
                    " between ", significantText(least, 2), " and ", significantText(most, 2),
                    ", and each model was refitted on the whole outer training set."));
        } else if (tunes &&
                   std::ranges::count(study_.models, candidates, &Model::candidates) == std::ssize(study_.models)) {
            say(cat("Each inner search compared ", counted(*candidates, "candidate setting"), "."));
        }
        say(told_.searchSpace.empty() ? "" : cat("The search covered ", closed(told_.searchSpace)));
    }

    void describeInference() {
        const IntervalKind kind = first_.analysis.headline;
        if (!anyModel([](const ModelAnalysis& model) { return static_cast<bool>(model.summary.corrected); })) {
            return;
        }
        const std::string corrected = "the corrected t interval, which allows approximately for the overlap of "
                                      "training sets (Nadeau and Bengio 2003; Bouckaert and Frank 2004).";
        say(cat("We report the mean outer score with ",
                kind == IntervalKind::Corrected ? ""
                                                : cat("its ", intervalName(kind), " ", first_.level(),
                                                      " confidence interval (CI) and, as the safer one, "),
                kind == IntervalKind::Corrected ? cat("a ", first_.level(), " confidence interval (CI), namely ") : "",
                corrected));
        cite(nadeau);
        cite(bouckaert);
        const auto anyPair = [&](auto holds) {
            return std::ranges::any_of(
                views_, [&](const MetricView& view) { return std::ranges::any_of(view.metric.comparisons, holds); });
        };
        if (anyPair([](const Comparison& pair) { return pair.corrected.has_value(); })) {
            const bool adjusts = anyPair([](const Comparison& pair) { return pair.b > 1; });
            say(cat("Models were compared on paired folds by the two-sided corrected t-test",
                    adjusts ? ", with p-values adjusted over all pairs (Holm 1979)." : "."));
            if (adjusts) {
                cite(holm);
            }
        }
    }

    static std::string gapsOf(const MetricView& view, const Summary& summary) {
        std::vector<std::string> gaps;
        for (const auto& [gap, name] : {std::pair{summary.optimismGap, "best inner score"},
                                        {summary.trainGap, "training score"},
                                        {summary.nonNestedGap, "non-nested score"}}) {
            if (gap) {
                gaps.push_back(cat("the ", name, gaps.empty() ? " was " : " ", view.format(std::abs(*gap)),
                                   *gap < 0 ? " worse" : " better"));
            }
        }
        return gaps.empty() ? "" : cat("Against the outer score, ", listInWords(gaps), ".");
    }

    static std::string estimateOf(const MetricView& view, const ModelAnalysis& model) {
        const Summary& summary = model.summary;
        std::vector<std::string> details{foldCount(model)};
        if (summary.sd) {
            details.push_back(cat("SD ", view.format(summary.sd)));
        }
        for (const IntervalKind kind : view.analysis.headline == IntervalKind::Corrected
                                           ? std::vector{IntervalKind::Corrected}
                                           : std::vector{view.analysis.headline, IntervalKind::Corrected}) {
            if (summary.interval(kind)) {
                details.push_back(
                    cat(intervalName(kind), " ", view.level(), " CI ", view.format(*summary.interval(kind))));
            }
        }
        return cat(view.format(summary.mean), " (", join(details, "; "), ")");
    }

    void reportResults(const MetricView& view) {
        const std::vector<std::size_t>& ranking = view.metric.ranking;
        for (const std::size_t index : std::span(ranking).first(std::min(ranking.size(), mostModelsInText))) {
            const ModelAnalysis& model = view.metric.models[index];
            say(cat("The mean ", view.labelInSentence(), study_.models.size() > 1 ? cat(" of ", model.name) : "",
                    " was ", estimateOf(view, model), "."));
            say(index == ranking.front() ? gapsOf(view, model.summary) : "");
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
        if (const double rope = study_.metrics[view.metric.metric].rope; rope > 0 && pair.bayes) {
            say(cat("The probability that they are within ", exactText(rope), " of each other was ",
                    percentText(pair.bayes->equivalent), " (Corani and Benavoli 2015)."));
            if (std::ranges::count(text_.references, corani) == 0) {
                cite(corani);
            }
        }
    }

    const std::vector<MetricView>& views_;
    const MetricView& first_;
    const Study& study_;
    const Description& told_;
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
