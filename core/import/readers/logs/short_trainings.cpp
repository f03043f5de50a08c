#include "core/import/readers/logs/mentions.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/import/lex/number_tokens.h"

#include <algorithm>
#include <ranges>

namespace ncv::inline import {
namespace {

/// A training's last line of scores, and what the log says between it and the next training.
struct TrainingEnd {
    const ValueLine* line = nullptr;
    bool hasError = false;
    bool saysStop = false; ///< As early stopping does.
    bool endsLog = false;
};

/// How each training ends, by its number.
std::map<std::size_t, TrainingEnd> endsOfTrainings(std::string_view text, const LogLines& log,
                                                   std::span<const Mention> lastScores) {
    static const RE2 failure(R"((?i)\bfold\W+\d+\W+(failed|crashed))");
    static const RE2 stop("(?i)stop|patience");
    std::map<std::size_t, TrainingEnd> ends;
    for (const Mention& value : lastScores) {
        const ValueLine& last = *value.line;
        const auto next = std::ranges::upper_bound(log.lines, last.training, {}, &ValueLine::training);
        const bool endsLog = next == log.lines.end();
        const std::string_view rest(last.text.data(), endsLog ? text.data() + text.size() : next->text.data());
        const auto crash = log.crashes.upper_bound(last.number);
        const bool hasCrash = crash != log.crashes.end() && (endsLog || *crash < next->number);
        ends[last.training] = {.line = &last,
                               .hasError = hasCrash || RE2::PartialMatch(pieceOf(rest), failure),
                               .saysStop = RE2::PartialMatch(pieceOf(rest), stop),
                               .endsLog = endsLog};
    }
    return ends;
}

} // namespace

std::set<std::size_t> doubtShortTrainings(std::string_view text, const LogLines& log,
                                          std::span<const Mention> lastScores, Findings& findings) {
    const std::vector<TrainingEnd> ends = transformed(std::views::values(endsOfTrainings(text, log, lastScores)));
    const std::size_t longest =
        std::ranges::max(transformed(ends, [](const TrainingEnd& end) { return end.line->epoch; }));
    const auto isUnexplained = [&](const TrainingEnd& end) {
        return end.line->epoch < longest && !end.saysStop && !end.hasError;
    };
    // Where several are, the script stops early without a word.
    const bool isOnlyOne = ends.size() > 2 && std::ranges::count_if(ends, isUnexplained) == 1;

    std::set<std::size_t> failed;
    for (const TrainingEnd& end : ends) {
        const ValueLine& last = *end.line;
        const std::string after = cat("after ", counted(last.epoch, "epoch"));
        const bool isOdd = isOnlyOne && isUnexplained(end);
        if ((last.epoch < longest && end.hasError && !end.saysStop) ||
            (isOdd && (end.endsLog || std::ranges::any_of(ends, &TrainingEnd::saysStop)))) {
            failed.insert(last.training);
            findings.questions.push_back(
                Diagnostic::question("training_crashed",
                                     cat("This fold ", end.hasError ? "ends in an error " : "breaks off ", after,
                                         ", so it was counted as failed."),
                                     {}, {.line = last.number}));
        } else if (isOdd && last.epoch > 1) {
            findings.questions.push_back(Diagnostic::question(
                "training_cut_short",
                cat("This fold ends ", after, ", and the others after ", longest, ". It was counted as finished."),
                {"If it was cut short, delete its epochs from the log."}, {.line = last.number}));
        }
    }
    return failed;
}

} // namespace ncv::inline import
