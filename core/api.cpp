#include "core/base/limits.h"
#include "core/include/ncv/ncv.h"
#include "core/read/reading.h"
#include "core/report/prose/problems.h"
#include "core/report/writers/json_writer.h"
#include "core/study/edits/model_editing.h"
#include "core/study/file/study_file.h"

#include <algorithm>
#include <cmath>

namespace ncv::api {
namespace {

template <typename Work>
auto outcomeOf(Work work) -> Outcome<decltype(work())> {
    auto result = attempt(work);
    if (!result) {
        return {.error = result.error().message};
    }
    return {.value = std::move(*result)};
}

void require(bool holds, const char* otherwise) {
    if (!holds) {
        throw Refusal(otherwise);
    }
}

Bounds boundsOf(const Maybe<Interval>& interval) {
    return {interval->low, interval->high};
}

} // namespace

Outcome<Estimate> estimate(const std::vector<double>& outerScores, const Design& design) {
    return outcomeOf([&] {
        require(design.level > 0 && design.level < 1, "The level must lie between 0 and 1.");
        const std::size_t perRepeat = outerScores.size() / std::max<std::size_t>(design.repeats, 1);
        require(outerScores.size() == perRepeat * design.repeats,
                "Every repeat needs the same number of scores. Give NaN for a failed fold.");
        require(!design.testTrainRatio || (*design.testTrainRatio > 0 && std::isfinite(*design.testTrainRatio)),
                "The test/train ratio must be above 0.");
        require(std::ranges::none_of(outerScores, [](double score) { return std::abs(score) > limits::score; }),
                "A score is infinite or too large. Give NaN for a failed fold.");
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
        const Reading reading = isStudyFile("", input)
                                    ? Reading{.study = orRefuse(fromStudyFile(input))}
                                    : orRefuse(readStudy(std::vector<Source>{{"input", std::string(input)}}));
        if (const auto why = reading.doubts.empty() ? limitPassedBy(reading.study) : reading.doubts.front().question) {
            throw Refusal(*why);
        }
        const Analysis analysis = analyse(reading.study);
        if (const auto obstacle = obstacleToReport(reading.study, analysis)) {
            throw Refusal(*obstacle);
        }
        return toJson(reading.study, analysis, reading.notes);
    });
}

} // namespace ncv::api
