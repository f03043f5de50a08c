#include "core/report/prose/results_text.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/predictions/prediction_tables.h"
#include "core/report/prose/model_choice.h"
#include "core/report/prose/run_text.h"
#include "core/report/prose/verdict.h"
#include "core/report/tables/overview.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/run_record.h"
#include "core/study/study.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string_view>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostWords = 150;

std::size_t wordCount(const std::vector<std::string>& sentences) {
    const std::string text = join(sentences, " ");
    return static_cast<std::size_t>(
        std::ranges::count_if(split(text, ' '), [](std::string_view word) { return !word.empty(); }));
}

/// "0.866 (95% CI 0.850 to 0.880)".
std::string meanWithInterval(const MetricView& view, const ModelAnalysis& model) {
    const NumberFormat format = view.format;
    std::vector<std::string> details;
    if (const Maybe<Interval> interval = view.paperInterval(model)) {
        details.push_back(cat(view.level(), " CI ", format(interval)));
    } else if (model.summary.sd.value == 0) {
        details.emplace_back("the same in every fold, so no interval could be estimated");
    } else {
        details.emplace_back("no interval could be estimated");
    }
    if (model.summary.n < model.folds.size() && view.estimatesAreMeans()) {
        details.push_back(cat("from ", foldCount(model)));
    }
    return cat(format(view.estimateOf(model)), " (", join(details, "; "), ")");
}

std::string estimateSentence(const MetricView& view) {
    const std::vector<std::size_t>& ranking = view.metric.ranking;
    const ModelAnalysis& best = view.metric.models[ranking.front()];
    const std::string name = nameInSentence(view, ranking.front());
    const std::string mean = view.estimateInSentence();
    if (ranking.size() > 1) {
        const std::string_view extreme = view.metric.direction == Direction::Higher ? "highest " : "lowest ";
        const std::vector<std::string> others = transformed(std::span(ranking).subspan(1), [&](std::size_t other) {
            return cat(view.format(view.estimateOf(view.metric.models[other])), " for ", nameInSentence(view, other));
        });
        if (wordCount(others) > mostWords / 3) {
            return cat("Of the ", counted(ranking.size(), "model"), ", ", name, " had the ", extreme, mean, ", ",
                       meanWithInterval(view, best), ".");
        }
        return cat(name, " had the ", extreme, mean, ", ", meanWithInterval(view, best), ", against ",
                   listInWords(others, others.size()), ".");
    }
    const bool isNamed = view.study.models.size() > 1 || !view.modelOf(best).name.empty();
    return cat("The ", mean, isNamed ? cat(" of ", name) : "", " was ", meanWithInterval(view, best), ".");
}

/// Empty unless the best model fails to beat a known baseline.
std::string baselineSentence(const MetricView& view, const ModelAnalysis& best) {
    const auto check = checkAgainstBaseline(view.study, view.analysis, view.metric, best);
    if (!check || check->standing == Standing::Better) {
        return "";
    }
    const std::string_view finding =
        check->standing >= Standing::NoBetter ? "This was no better than " : "This was not shown to be better than ";
    return cat(finding, guessPhrase(view, *check), ".");
}

/// Empty unless the model had a permutation test on this metric.
std::string permutationSentence(const MetricView& view, const ModelAnalysis& model) {
    const std::optional<PermutationTest> test = permutationTestOf(view, model);
    return test ? cat("In a permutation test, ", permutationText(*test, view.alpha()), ".") : "";
}

/// Empty if the model has no gap.
std::string gapsSentence(const MetricView& view, const ModelAnalysis& model) {
    std::vector<std::string> gaps;
    const auto add = [&](const Figure& gap, std::string_view score) {
        if (gap) {
            gaps.push_back(cat(view.format(gap), " for the ", score));
        }
    };
    add(model.summary.optimismGap, "best inner score");
    add(model.summary.trainGap, "training score");
    add(model.summary.nonNestedGap, "non-nested score");
    // Gaps are of the folds' own scores, and would be misread beside a pooled estimate that lies far from those.
    const Summary& summary = model.summary;
    if (gaps.empty() || (summary.se && std::abs(*summary.estimate - *summary.mean) > *summary.se)) {
        return "";
    }
    std::string subject;
    if (view.metric.ranking.size() > 1) {
        subject = cat(" of ", nameInSentence(view, view.metric.indexOf(model)));
    }
    return cat("Relative to the outer score", subject, ", the estimated optimism was ", listInWords(gaps), ".");
}

/// Empty if the report has no overview.
std::string referenceToOverview(const std::vector<MetricView>& views) {
    const Study& study = views.front().study;
    // The tables across data sets come first, so the overview's is not Table 1.
    if (!hasOverview(views) || !study.presentation.shows(overviewSectionKey) ||
        !views.front().analysis.across.empty()) {
        return "";
    }
    const Overview overview = overviewOf(views);
    std::vector<std::string> subjects;
    if (overview.rows.size() > 1) {
        subjects.emplace_back("models");
    }
    if (overview.metrics.size() > 1) {
        subjects.emplace_back("metrics");
    }
    const Analysis& analysis = views.front().analysis;
    const std::size_t tables = leadsWithPerformance(study, analysis)
                                   ? performanceTables(predictionViewsOf(study, analysis).front()).size()
                                   : overviewTableCount(overview);
    const std::string_view link = tables == 2 ? " and " : " to ";
    const std::string start = tables == 1 ? "Table 1 gives" : cat("Tables 1", link, tables, " give");
    return cat(start, " the estimates for all ", listInWords(subjects), ".");
}

} // namespace

std::string guessPhrase(const MetricView& view, const BaselineCheck& check) {
    constexpr std::array<std::string_view, 4> guesses{"chance", "always predicting the mean",
                                                      "always predicting the majority class",
                                                      "always predicting the class shares"};
    const NumberFormat format = withoutPadding(view.format, {check.score});
    return cat(guesses.at(static_cast<std::size_t>(check.guess)), " (", view.labelInSentence(), " ",
               format(check.score), ")");
}

std::string resultsText(const std::vector<MetricView>& views) {
    const MetricView& view =
        *std::ranges::find_if(views, [](const MetricView& any) { return !any.metric.ranking.empty(); });
    const ModelAnalysis& best = view.metric.models[view.metric.ranking.front()];

    std::vector<std::string> sentences{estimateSentence(view), baselineSentence(view, best),
                                       permutationSentence(view, best)};
    const std::string overviewSentence = referenceToOverview(views);
    const auto addIfRoom = [&](const std::string& sentence) {
        if (wordCount(sentences) + wordCount({sentence, overviewSentence}) <= mostWords) {
            sentences.push_back(sentence);
        }
    };
    if (view.metric.ranking.size() > 1) {
        sentences.push_back(verdictForResults(view));
        addIfRoom(verdictOnTheRest(view));
    }
    if (const auto choice = ChoiceOfModels::of(view.study, view.analysis);
        choice && choosesAmongRivals(view.study) && view.study.presentation.shows(modelChoiceKey)) {
        addIfRoom(choice->resultSentence());
    }
    addIfRoom(gapsSentence(view, best));
    sentences.push_back(overviewSentence);
    std::erase(sentences, "");
    return join(sentences, " ");
}

} // namespace ncv::inline report
