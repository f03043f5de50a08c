#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/guess.h"
#include "core/study/metrics/catalogue.h"

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

struct Evidence {
    std::size_t points = 0;
    std::size_t commas = 0;
    std::string_view eitherWay; ///< A number such as "1,234".

    std::optional<DecimalMark> verdict() const {
        if (points == commas) {
            return points == 0 ? std::nullopt : std::optional(DecimalMark::Point);
        }
        return points > commas ? DecimalMark::Point : DecimalMark::Comma;
    }
};

Evidence evidenceOf(const Frame& frame, const GuessedColumn& column) {
    constexpr std::size_t enough = 500;
    Evidence evidence;
    for (std::size_t row = 0; row < frame.rows.size() && evidence.points + evidence.commas < enough; ++row) {
        const std::string_view text = frame.text(row, column.index);
        MarkEvidence mark = markEvidence(text);
        // A size is whole, so the mark in "1.251" or "1,251" groups thousands.
        if (mark == MarkEvidence::Either && column.mapping.role == Role::Size) {
            mark = contains(text, ',') ? MarkEvidence::Point : MarkEvidence::Comma;
            mark = text.ends_with("000") && text.size() > 5 ? MarkEvidence::None : mark; // "200.000"
        }
        evidence.points += mark == MarkEvidence::Point ? 1U : 0U;
        evidence.commas += mark == MarkEvidence::Comma ? 1U : 0U;
        if (mark == MarkEvidence::Either && !contains(evidence.eitherWay, ',') &&
            text.find_first_of(".,") != std::string_view::npos) {
            evidence.eitherWay = text;
        }
    }
    return evidence;
}

} // namespace

void guessDecimalMarks(Guess& guess) {
    std::vector<Evidence> own;
    Evidence ofScores;
    Evidence ofSizes;
    for (const GuessedColumn& column : guess.columns) {
        const Role role = column.mapping.role;
        own.push_back(isScore(role) || role == Role::Size || (role == Role::Ignore && column.content.isNumeric())
                          ? evidenceOf(guess.frame, column)
                          : Evidence());
        Evidence& total = role == Role::Size ? ofSizes : ofScores;
        total.points += own.back().points;
        total.commas += own.back().commas;
    }
    const auto ofTable = ofScores.verdict() ? ofScores.verdict() : ofSizes.verdict();
    bool asked = false;
    for (GuessedColumn& column : guess.columns) {
        const Evidence& evidence = own[column.index];
        const bool isSize = column.mapping.role == Role::Size;
        std::optional<DecimalMark> mark = guess.options.mark;
        for (const auto& next : {isSize ? ofScores.verdict() : evidence.verdict(), ofTable}) {
            mark = mark ? mark : next;
        }
        if (!mark && isScore(column.mapping.role) && contains(evidence.eitherWay, ',')) {
            const bool isShare =
                metricKindOf(column.mapping.metric).bounds.high <= 100 || contains(evidence.eitherWay, '%');
            mark = isShare ? DecimalMark::Comma : guess.frame.grid->info.mark;
            if (!mark && !std::exchange(asked, true)) {
                guess.ask("decimal_mark",
                          cat("Is the comma in ", inQuotes(evidence.eitherWay),
                              " a decimal mark, or does it group thousands?"),
                          column, decimalMarkChoices());
            }
        }
        column.mapping.mark = mark.value_or(DecimalMark::Point);
    }
}

} // namespace ncv
