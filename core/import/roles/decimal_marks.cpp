#include "core/import/roles/claims.h"

#include "core/base/text.h"
#include "core/import/read_options.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace ncv::inline import {
namespace {

struct MarkVotes {
    std::size_t points = 0;
    std::size_t commas = 0;
    std::string_view eitherWay; ///< A number with a comma, such as "1,234".

    std::optional<DecimalMark> winner() const {
        if (points + commas == 0) {
            return std::nullopt;
        }
        return commas > points ? DecimalMark::Comma : DecimalMark::Point;
    }
};

/// A size is whole, so the mark in "1.251" or "1,251" groups thousands. "200.000" may be either.
MarkEvidence evidenceOfSize(std::string_view text) {
    constexpr std::size_t longestThousand = 5; // "1.000"
    if (text.ends_with("000") && text.size() > longestThousand) {
        return MarkEvidence::None;
    }
    return contains(text, ',') ? MarkEvidence::Point : MarkEvidence::Comma;
}

MarkVotes votesOf(const ColumnFacts& facts, const Column& column, Role role) {
    constexpr std::size_t enough = 500;
    MarkVotes votes;
    const bool holdsNumbers =
        isScore(role) || role == Role::Size || (role == Role::Ignore && column.content.isNumeric());
    for (std::size_t row = 0; holdsNumbers && row < facts.rows() && votes.points + votes.commas < enough; ++row) {
        const std::string_view text = facts.text(row, column);
        MarkEvidence evidence = markEvidence(text);
        if (evidence == MarkEvidence::Either && role == Role::Size) {
            evidence = evidenceOfSize(text);
        }
        if (evidence == MarkEvidence::Point) {
            ++votes.points;
        } else if (evidence == MarkEvidence::Comma) {
            ++votes.commas;
        } else if (evidence == MarkEvidence::Either && votes.eitherWay.empty() && contains(text, ',')) {
            votes.eitherWay = text;
        }
    }
    return votes;
}

std::optional<DecimalMark> firstKnown(std::initializer_list<std::optional<DecimalMark>> marks) {
    const auto* known = std::ranges::find_if(marks, [](const auto& mark) { return mark.has_value(); });
    return known == marks.end() ? std::nullopt : *known;
}

/// For a score such as "1,234" that no other number explains.
std::optional<DecimalMark> markByMeaning(const ColumnFacts& facts, const ColumnMapping& mapped,
                                         std::string_view number) {
    constexpr double wholePercentage = 100;
    const bool isShare = metricKindOf(mapped.metric).bounds.high <= wholePercentage || contains(number, '%');
    return isShare ? DecimalMark::Comma : facts.frame().grid->info.mark;
}

} // namespace

void settleDecimalMarks(const ColumnFacts& facts, Mapping& mapping) {
    std::vector<MarkVotes> own;
    MarkVotes ofScores;
    MarkVotes ofSizes;
    for (const Column& column : facts.all()) {
        const Role role = mapping.columns[column.index].role;
        own.push_back(votesOf(facts, column, role));
        MarkVotes& total = role == Role::Size ? ofSizes : ofScores;
        total.points += own.back().points;
        total.commas += own.back().commas;
    }

    for (const Column& column : facts.all()) {
        ColumnMapping& mapped = mapping.columns[column.index];
        const MarkVotes& votes = own[column.index];
        const MarkVotes& nearest = mapped.role == Role::Size ? ofScores : votes;
        auto mark = firstKnown({facts.options().mark, nearest.winner(), ofScores.winner(), ofSizes.winner()});
        if (!mark && isScore(mapped.role) && !votes.eitherWay.empty()) {
            mark = markByMeaning(facts, mapped, votes.eitherWay);
            if (!mark && !contains(mapping.questions, "decimal_mark", &Diagnostic::code)) {
                const std::string sentence =
                    cat("Is the comma in ", inQuotes(votes.eitherWay), " a decimal mark, or does it group thousands?");
                mapping.questions.push_back(facts.question("decimal_mark", sentence, column, decimalMarkChoices()));
            }
        }
        mapped.mark = mark.value_or(DecimalMark::Point);
    }
}

} // namespace ncv::inline import
