#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/guess.h"
#include "core/study/metrics/catalogue.h"

#include <optional>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// How many numbers show that the decimal mark is a point, and how many that it is a comma.
struct MarkTally {
    std::size_t points = 0;
    std::size_t commas = 0;
    std::string_view ambiguous; ///< A number such as "1,234", preferably one with a comma.

    void add(const MarkTally& other) {
        points += other.points;
        commas += other.commas;
    }

    /// Absent if no number shows a mark. A tie goes to the point.
    std::optional<DecimalMark> majority() const {
        if (points + commas == 0) {
            return std::nullopt;
        }
        return commas > points ? DecimalMark::Comma : DecimalMark::Point;
    }
};

/// A size is whole, so the mark in "1.251" or "1,251" groups thousands, and the decimal mark is the other one.
MarkEvidence evidenceOfAmbiguousSize(std::string_view text) {
    // "1.000" is a thousand, but "200.000" may be 200 with three decimals.
    if (text.ends_with("000") && text.size() > std::string_view("1.000").size()) {
        return MarkEvidence::None;
    }
    return contains(text, ',') ? MarkEvidence::Point : MarkEvidence::Comma;
}

MarkTally tallyMarks(const Frame& frame, const GuessedColumn& column) {
    constexpr std::size_t sampledMarks = 500;
    MarkTally tally;
    for (std::size_t row = 0; row < frame.rows.size() && tally.points + tally.commas < sampledMarks; ++row) {
        const std::string_view text = frame.text(row, column.index);
        MarkEvidence evidence = markEvidence(text);
        if (evidence == MarkEvidence::Either && column.mapping.role == Role::Size) {
            evidence = evidenceOfAmbiguousSize(text);
        }

        if (evidence == MarkEvidence::Point) {
            ++tally.points;
        } else if (evidence == MarkEvidence::Comma) {
            ++tally.commas;
        } else if (evidence == MarkEvidence::Either) {
            const bool hasMark = text.find_first_of(".,") != std::string_view::npos;
            if (hasMark && !contains(tally.ambiguous, ',')) {
                tally.ambiguous = text;
            }
        }
    }
    return tally;
}

struct TableTallies {
    std::vector<MarkTally> ofColumn;
    MarkTally ofScores; ///< Ignored columns of numbers count here too.
    MarkTally ofSizes;
};

TableTallies tallyTable(const Guess& guess) {
    TableTallies tallies{.ofColumn = std::vector<MarkTally>(guess.columns.size())};
    for (const GuessedColumn& column : guess.columns) {
        const Role role = column.mapping.role;
        MarkTally& tally = tallies.ofColumn[column.index];
        if (role == Role::Size) {
            tally = tallyMarks(guess.frame, column);
            tallies.ofSizes.add(tally);
        } else if (isScore(role) || (role == Role::Ignore && column.content.isNumeric())) {
            tally = tallyMarks(guess.frame, column);
            tallies.ofScores.add(tally);
        }
    }
    return tallies;
}

/// The mark that the column's own numbers show, or else the table's scores, or else its sizes.
std::optional<DecimalMark> markShown(const TableTallies& tallies, const GuessedColumn& column) {
    if (column.mapping.role != Role::Size) {
        if (const auto own = tallies.ofColumn[column.index].majority()) {
            return own;
        }
    }
    if (const auto ofScores = tallies.ofScores.majority()) {
        return ofScores;
    }
    return tallies.ofSizes.majority();
}

/// For a score such as "1,234" in a table that shows no mark. Absent if the user has to say.
std::optional<DecimalMark> markOfAmbiguousScore(const Frame& frame, const GuessedColumn& column,
                                                std::string_view score) {
    // A share or a percentage cannot run into the thousands.
    constexpr double highestPercentage = 100;
    if (metricKindOf(column.mapping.metric).bounds.high <= highestPercentage || contains(score, '%')) {
        return DecimalMark::Comma;
    }
    return frame.grid->info.mark;
}

} // namespace

void guessDecimalMarks(Guess& guess) {
    const TableTallies tallies = tallyTable(guess);
    bool asked = false;
    for (GuessedColumn& column : guess.columns) {
        std::optional<DecimalMark> mark = guess.options.mark;
        if (!mark) {
            mark = markShown(tallies, column);
        }

        const std::string_view ambiguous = tallies.ofColumn[column.index].ambiguous;
        if (!mark && isScore(column.mapping.role) && contains(ambiguous, ',')) {
            mark = markOfAmbiguousScore(guess.frame, column, ambiguous);
            if (!mark && !asked) {
                guess.ask("decimal_mark",
                          cat("Is the comma in ", inQuotes(ambiguous), " a decimal mark, or does it group thousands?"),
                          column, decimalMarkChoices());
                asked = true;
            }
        }
        column.mapping.mark = mark.value_or(DecimalMark::Point);
    }
}

} // namespace ncv
