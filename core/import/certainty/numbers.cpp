#include "core/base/codes.h"
#include "core/base/text.h"
#include "core/import/certainty/certainty.h"

#include <string>

namespace ncv::inline import {
namespace {

Diagnostic whetherLeftOut(const std::vector<Suspect>& suspects, std::string_view ofOne, std::string_view ofSeveral) {
    constexpr std::size_t mostListed = 3;
    std::vector<std::string> texts = transformed(suspects, &Suspect::text);
    if (texts.size() > mostListed + 1) {
        texts.resize(mostListed);
        texts.emplace_back("others");
    }
    const bool isOne = texts.size() == 1;
    const Choice leaveOut = choiceOf(Unexplained::Ignore, isOne ? "Leave it out" : "Leave them out");
    return Diagnostic::question(codes::unexplainedNumbers, cat(listInWords(texts), " ", isOne ? ofOne : ofSeveral),
                                {.choices = {leaveOut}}, suspects.front().place);
}

} // namespace

std::vector<Diagnostic> doubtsAboutNumbers(const Audit& audit, const ReadOptions& options) {
    std::vector<Diagnostic> doubts;
    if (options.unexplained == Unexplained::Ignore) {
        return doubts;
    }
    if (!audit.suspects.empty()) {
        doubts.push_back(whetherLeftOut(audit.suspects, "looks like a score, but was not read.",
                                        "look like scores, but were not read."));
    } else if (!audit.inOtherTables.empty()) {
        doubts.push_back(whetherLeftOut(audit.inOtherTables, "looks like a score, but its table was not read.",
                                        "look like scores, but their table was not read."));
    } else if (audit.leavesOutSeries()) {
        doubts.push_back(whetherLeftOut(audit.unlikeScores, "", "were not read, and nothing says what they are."));
    }
    return doubts;
}

} // namespace ncv::inline import
