#include "core/import/audit/open_numbers.h"

#include "core/base/cancellation.h"
#include "core/base/text.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <string_view>

namespace ncv::inline import {
namespace {

/// With this many steps of its last digit, a number does not equal a score or a mean by chance.
constexpr double leastTellingSteps = 1000;

class OpenNumberJudge {
public:
    OpenNumberJudge(const Ledger& ledger, const OpenNumberContext& context)
        : ledger_(ledger), numbers_(ledger.numbers()), context_(context) {}

    std::vector<OpenNumber> run() const {
        std::vector<OpenNumber> open;
        for (const std::size_t index : ledger_.openNumbers()) {
            refuseIfCancelled();
            if (open.empty() || index >= open.back().first + open.back().count) {
                open.push_back(numberAt(index));
                open.back().reason = reasonFor(open.back());
            }
        }
        return open;
    }

private:
    /// Adds each group of three digits that follows after a comma.
    OpenNumber withThousandsGroups(OpenNumber number) const {
        constexpr std::size_t groupLength = 3;
        for (std::size_t next = number.first + 1; next < numbers_.size(); ++next) {
            const std::string_view group = numbers_.text(next);
            const bool isGroup = group.size() == groupLength && isDigits(group) &&
                                 numbers_.textAfter(next - 1).starts_with(cat(",", group));
            if (!isGroup || ledger_.accountOf(next) != Ledger::Account::Open) {
                break;
            }
            number.text += group;
            ++number.count;
        }
        return number;
    }

    OpenNumber numberAt(std::size_t index) const {
        OpenNumber number{index, 1, std::string(numbers_.text(index))};
        const bool nextIsOpen = index + 1 < numbers_.size() && ledger_.accountOf(index + 1) == Ledger::Account::Open;
        if (!context_.mayHaveDecimalCommas || !nextIsOpen || !isDigits(number.text) ||
            !isDigits(numbers_.text(index + 1))) {
            return number;
        }
        if (const OpenNumber whole = withThousandsGroups(number); whole.count > 2) {
            return whole; // "2,099,574" has too many commas for a fraction.
        }
        const std::string fraction = cat(",", numbers_.text(index + 1));
        if (numbers_.textAfter(index).starts_with(fraction)) {
            number.text += fraction;
            number.count = 2;
        }
        return number;
    }

    bool inAnyProfile(bool (ScoreProfile::*holds)(PrintedNumber) const, PrintedNumber number) const {
        return std::ranges::any_of(context_.profiles,
                                   [&](const ScoreProfile& profile) { return (profile.*holds)(number); });
    }

    bool isCalledSummary(const OpenNumber& number) const {
        const std::string_view before = numbers_.textBefore(number.first);
        const std::string_view after = numbers_.textAfter(number.first);
        const std::string around = cat(before, after);
        return after.starts_with(" (0.") || contains(around, "±") || contains(around, "+/-") || mentionsSummary(before);
    }

    /// "threshold: 0.45", "n = 100", or the start of a version such as 0.24.2.
    bool isCalledSetting(const OpenNumber& number) const {
        const std::string_view after = numbers_.textAfter(number.first);
        if (after.size() > 1 && after[0] == '.' && isDigit(after[1])) {
            return true;
        }
        const std::string_view before = numbers_.textBefore(number.first);
        const std::size_t labelEnd = before.find_last_not_of(" :=\"'*");
        if (labelEnd == std::string_view::npos || !isLetter(before[labelEnd])) {
            return false;
        }
        const std::string word = wordsOf(before).back().text;
        const Topic topic = understand(word).topic;
        return topic == Topic::Other || (topic == Topic::Size && isDigits(number.text)) ||
               (topic == Topic::Unknown && isUsualHyperparameter(word));
    }

    /// With few digits, one more fold could well equal the mean or another fold.
    std::optional<OmissionReason> reasonByArithmetic(const OpenNumber& number, PrintedNumber printed) const {
        const bool isCalledSo = isCalledSummary(number);
        const bool isTelling = isCalledSo || printed.value >= leastTellingSteps * printed.unit;
        const auto sumsUp = [&](const ScoreProfile& scores) {
            return (isTelling || scores.resolvesScores(printed)) &&
                   scores.isSummary(printed, isCalledSo ? 1 : printed.unit);
        };
        if (std::ranges::any_of(context_.profiles, sumsUp)) {
            return OmissionReason::Summary;
        }
        if (isTelling && inAnyProfile(&ScoreProfile::isSpread, printed)) {
            return OmissionReason::Spread;
        }
        if (isTelling && inAnyProfile(&ScoreProfile::isScore, printed)) {
            return OmissionReason::Repetition;
        }
        return std::nullopt;
    }

    std::optional<OmissionReason> reasonFor(const OpenNumber& number) const {
        const bool isWhole = isDigits(number.text);
        if (isWhole && std::ranges::none_of(context_.profiles, &ScoreProfile::hasWholeScores)) {
            return OmissionReason::Incidental;
        }
        const auto printed = PrintedNumber::read(number.text);
        if (printed && inAnyProfile(&ScoreProfile::resemblesScores, *printed)) {
            const auto reason = reasonByArithmetic(number, *printed);
            return !reason && isCalledSetting(number) ? OmissionReason::Setting : reason;
        }
        if (isWhole) {
            return OmissionReason::Incidental;
        }
        return printed && inAnyProfile(&ScoreProfile::isSpread, *printed) ? OmissionReason::Spread
                                                                          : OmissionReason::UnlikeScores;
    }

    const Ledger& ledger_;
    const SourceNumbers& numbers_;
    const OpenNumberContext& context_;
};

} // namespace

std::vector<OpenNumber> judgeOpenNumbers(const Ledger& ledger, const OpenNumberContext& context) {
    return OpenNumberJudge(ledger, context).run();
}

} // namespace ncv::inline import
