#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/import_study.h"
#include "core/include/ncv/ncv.h"
#include "core/report/prose/faults.h"
#include "core/report/report.h"
#include "core/report/writers/writers.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/recommended.h"
#include "core/stats/folds/summary.h"
#include "core/study/cell.h"
#include "core/study/edits/model_editing.h"
#include "core/study/file/study_file.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "core/table/source.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::api {
namespace {

template <typename Work>
auto outcomeOf(Work work) -> Outcome<decltype(work())> {
    auto result = attempt(work);
    if (!result) {
        return {.error = result.error().message()};
    }
    return {.value = std::move(*result)};
}

void require(bool holds, const char* sentence, const char* advice = "") {
    if (!holds) {
        throw Refusal("invalid_argument", sentence, {advice});
    }
}

Bounds boundsOf(const Maybe<Interval>& interval) {
    return {interval->low, interval->high};
}

/// Checks the scores against the design.
Shape shapeOfScores(const std::vector<double>& scores, const Design& design) {
    const std::size_t perRepeat = scores.size() / std::max<std::size_t>(design.repeats, 1);
    const auto isTooLarge = [](double score) { return std::abs(score) > limits::score; };
    require(design.level > 0 && design.level < 1, "The level must lie between 0 and 1.");
    require(scores.size() == perRepeat * design.repeats, "Every repeat needs the same number of scores.",
            "Give NaN for a failed fold.");
    require(!design.testTrainRatio || (*design.testTrainRatio > 0 && std::isfinite(*design.testTrainRatio)),
            "The test/train ratio must be above 0.");
    require(std::ranges::none_of(scores, isTooLarge), "A score is infinite or too large.",
            "Give NaN for a failed fold.");
    return {perRepeat, design.repeats};
}

Settings settingsOf(const Design& design) {
    return {.testTrainRatio = design.testTrainRatio, .level = design.level};
}

/// Refuses scores that give no corrected interval.
Summary summaryOfScores(const std::vector<double>& scores, const Scoring& scoring, const Design& design) {
    const Shape shape = shapeOfScores(scores, design);
    require(scoring.rows != 0U && scoring.rarerClassRows != 0U, "A number of rows must be above 0.");
    const std::vector<FoldValues> folds = transformed(scores, [&](double score) {
        return FoldValues{.outer = std::isnan(score) ? std::nullopt : std::optional(score)};
    });
    const Settings settings = settingsOf(design);
    const Summary summary = summarise(folds, {.confidence = confidenceOf(settings),
                                              .testTrainRatio = testTrainRatio(settings, shape),
                                              .repeatsOfRows = repeatsOfRows(settings, shape),
                                              .kind = metricKindOf(scoring.metric),
                                              .rows = scoring.rows,
                                              .rarerClassRows = scoring.rarerClassRows});
    require(static_cast<bool>(summary.corrected),
            "An interval needs two scores, and either two folds in each repeat or a test/train ratio.");
    return summary;
}

Model modelOfScores(const std::vector<double>& scores, const Design& design) {
    const Shape shape = shapeOfScores(scores, design);
    Model model{.series = {Series()}};
    for (std::size_t row = 0; row < scores.size(); ++row) {
        model.folds.push_back({.repeat = cat(row / shape.folds + 1), .label = cat(row % shape.folds + 1)});
        model.series.front().rows.push_back({.outer = std::isnan(scores[row]) ? Cell() : Cell(scores[row])});
    }
    return model;
}

/// A caller has no way to answer a question, so one is a refusal here.
Study studyIn(std::string_view input, Guess guess) {
    if (isStudyFile("", input)) {
        return orRefuse(fromStudyFile(input));
    }
    ImportedStudy imported = orRefuse(
        importStudy(std::vector<Source>{{"input", std::string(input)}}, {.acceptsGuess = guess == Guess::Accept}));
    if (!imported.questions.empty()) {
        throw Refusal(imported.questions.front());
    }
    return std::move(imported.study);
}

} // namespace

Outcome<Estimate> estimate(const std::vector<double>& outerScores, const Design& design) {
    return outcomeOf([&] {
        const Summary summary = summaryOfScores(outerScores, {}, design);
        return Estimate{summary.n,
                        *summary.mean,
                        *summary.sd,
                        *summary.se,
                        boundsOf(summary.normal),
                        boundsOf(summary.studentT),
                        boundsOf(summary.corrected)};
    });
}

Outcome<Bounds> recommendedInterval(const std::vector<double>& outerScores, const Scoring& scoring,
                                    const Design& design) {
    return outcomeOf([&] {
        const Summary summary = summaryOfScores(outerScores, scoring, design);
        require(static_cast<bool>(summary.recommended), "Every fold has the same score, which gives no interval.",
                "For accuracy give the number of rows, and for AUC that of the rarer class.");
        return boundsOf(summary.recommended);
    });
}

Outcome<Difference> recommendedTest(const std::vector<double>& a, const std::vector<double>& b, const Design& design) {
    return outcomeOf([&] {
        require(a.size() == b.size(), "Both models need the same number of scores.", "Give NaN for a failed fold.");
        const Study study{.settings = settingsOf(design),
                          .metrics = {Metric()},
                          .models = {modelOfScores(a, design), modelOfScores(b, design)}};
        const std::vector<Comparison> pairs = analyse(study).metrics.front().comparisons();
        require(!pairs.empty() && pairs.front().recommended,
                "A test needs two folds whose differences are not equal, and either two folds in each repeat or a "
                "test/train ratio.");
        const Comparison& pair = pairs.front();
        return Difference{pair.n, *pair.difference, pair.recommended->t, pair.recommended->p,
                          boundsOf(*pair.recommendedInterval)};
    });
}

Outcome<std::string> reportJson(std::string_view input, Guess guess) {
    return outcomeOf([&] {
        const Study study = studyIn(input, guess);
        if (const auto limit = limitPassedBy(study)) {
            throw Refusal(*limit);
        }
        const Analysis analysis = analyse(study);
        if (const auto obstacle = obstacleToReport(study, analysis)) {
            throw Refusal(*obstacle);
        }
        return toJson(study, analysis);
    });
}

} // namespace ncv::api
