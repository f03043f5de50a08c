#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/import/import_study.h"
#include "core/include/ncv/ncv.h"
#include "core/report/prose/faults.h"
#include "core/report/report.h"
#include "core/report/writers/json_writer.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/edits/model_editing.h"
#include "core/study/file/study_file.h"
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

/// A caller has no way to answer a question, so one is a refusal here.
Study studyIn(std::string_view input) {
    if (isStudyFile("", input)) {
        return orRefuse(fromStudyFile(input));
    }
    ImportedStudy imported = orRefuse(importStudy(std::vector<Source>{{"input", std::string(input)}}));
    if (!imported.questions.empty()) {
        throw Refusal(imported.questions.front());
    }
    return std::move(imported.study);
}

} // namespace

Outcome<Estimate> estimate(const std::vector<double>& outerScores, const Design& design) {
    return outcomeOf([&] {
        const std::size_t perRepeat = outerScores.size() / std::max<std::size_t>(design.repeats, 1);
        const auto isTooLarge = [](double score) { return std::abs(score) > limits::score; };
        require(design.level > 0 && design.level < 1, "The level must lie between 0 and 1.");
        require(outerScores.size() == perRepeat * design.repeats, "Every repeat needs the same number of scores.",
                "Give NaN for a failed fold.");
        require(!design.testTrainRatio || (*design.testTrainRatio > 0 && std::isfinite(*design.testTrainRatio)),
                "The test/train ratio must be above 0.");
        require(std::ranges::none_of(outerScores, isTooLarge), "A score is infinite or too large.",
                "Give NaN for a failed fold.");

        std::vector<FoldValues> folds;
        for (const double score : outerScores) {
            folds.push_back({.outer = std::isnan(score) ? std::nullopt : std::optional(score)});
        }
        const Settings settings{.testTrainRatio = design.testTrainRatio, .level = design.level};
        const Summary summary =
            summarise(folds, {.confidence = confidenceOf(settings),
                              .testTrainRatio = testTrainRatio(settings, {perRepeat, design.repeats})});
        require(static_cast<bool>(summary.corrected),
                "An interval needs two scores, and either two folds in each repeat or a test/train ratio.");
        return Estimate{summary.n,
                        *summary.mean,
                        *summary.sd,
                        *summary.se,
                        boundsOf(summary.normal),
                        boundsOf(summary.studentT),
                        boundsOf(summary.corrected)};
    });
}

Outcome<std::string> reportJson(std::string_view input) {
    return outcomeOf([&] {
        const Study study = studyIn(input);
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
