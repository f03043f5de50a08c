#include "core/import/layout/summary_rows.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/study/reading.h"
#include "core/table/grid.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// The first column whose name has one of the topics, which are tried in order.
std::optional<std::size_t> columnAbout(const Frame& frame, std::initializer_list<Topic> topics) {
    for (const Topic topic : topics) {
        for (std::size_t column = 0; column < frame.names.size(); ++column) {
            if (understand(frame.names[column]).topic == topic) {
                return column;
            }
        }
    }
    return std::nullopt;
}

/// The cell that would say "Mean" in a summary row: the fold's, or else such a word before the row's first score.
/// If a score comes first, that is returned.
std::string_view labelOf(const Grid& grid, std::size_t row, std::optional<std::size_t> foldColumn) {
    if (foldColumn) {
        const std::string_view fold = grid.text(row, *foldColumn);
        if (!isMissing(fold) && !contains(fold, '.')) {
            return fold;
        }
    }

    for (std::size_t column = 0; column < grid.width(row); ++column) {
        const std::string_view text = grid.text(row, column);
        const bool mayBeIndex = column == 0 && !contains(text, '.');
        if (isSummaryLabel(text) || (!mayBeIndex && looksNumeric(text))) {
            return text;
        }
    }
    return {};
}

void dropLabelledSummaries(Frame& frame, std::optional<std::size_t> foldColumn) {
    const Grid& grid = *frame.grid;
    const auto modelColumn = columnAbout(frame, {Topic::Model});

    // A model may be called "mean", but then it has several rows. Names that were found once are not counted again.
    std::set<std::string_view> modelNames;
    const auto isModelName = [&](std::size_t row, std::string_view label) {
        const bool isInModelColumn = modelColumn && label.data() == grid.text(row, *modelColumn).data();
        if (!isInModelColumn) {
            return false;
        }
        const auto hasLabel = [&](std::size_t other) { return grid.text(other, *modelColumn) == label; };
        if (!modelNames.contains(label) && std::ranges::count_if(frame.rows, hasLabel) > 1) {
            modelNames.insert(label);
        }
        return modelNames.contains(label);
    };

    std::vector<std::size_t> kept;
    for (const std::size_t row : frame.rows) {
        const std::string_view label = labelOf(grid, row, foldColumn);
        if (isSummaryLabel(label) && !isModelName(row, label)) {
            frame.skipped.push_back({grid.placeOfRow(row), std::string(label), OmissionReason::Summary});
        } else {
            kept.push_back(row);
        }
    }
    frame.rows = std::move(kept);
}

std::optional<double> numberAt(const Grid& grid, std::size_t row, std::size_t column) {
    const std::string_view text = grid.text(row, column);
    const DecimalMark mark = contains(text, ',') ? DecimalMark::Comma : DecimalMark::Point;
    return parseNumber(text, mark);
}

/// The last column in which the row has a number, or else 0.
std::size_t lastNumberColumn(const Grid& grid, std::size_t row) {
    std::size_t column = grid.width(row) - 1;
    while (column > 0 && !numberAt(grid, row, column)) {
        --column;
    }
    return column;
}

/// One unit of the last decimal that the number shows. Absent if it has no decimal mark.
std::optional<double> lastDecimalUnit(std::string_view number) {
    constexpr std::size_t mostDecimals = 9; // Further digits may differ by the rounding of whoever computed them.
    const std::size_t mark = number.find_first_of(".,");
    if (mark == std::string_view::npos) {
        return std::nullopt;
    }

    std::size_t decimals = number.size() - mark - 1;
    if (number.ends_with('%')) {
        ++decimals; // A percentage has two more decimals than it shows, and the sign was counted as one.
    }
    return std::pow(10.0, -static_cast<double>(std::min(decimals, mostDecimals)));
}

/// Which statistics of the numbers above it a number equals, to the digits that it shows.
struct SummaryMatch {
    bool isMean = false;
    bool isSd = false; ///< Of the population or of a sample.
};

/// Compares the row's last number with the same column of the rows `above`.
SummaryMatch matchSummary(const Grid& grid, std::size_t row, std::span<const std::size_t> above) {
    const std::size_t column = lastNumberColumn(grid, row);
    std::vector<double> values;
    for (const std::size_t other : above) {
        if (const auto value = numberAt(grid, other, column)) {
            values.push_back(*value);
        }
    }
    const auto shown = numberAt(grid, row, column);
    const auto tolerance = lastDecimalUnit(grid.text(row, column));
    if (!shown || !tolerance || values.size() < 2) {
        return {};
    }

    const auto n = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }

    const auto isShown = [&](double figure) { return std::abs(figure - *shown) <= *tolerance; };
    return {.isMean = isShown(mean), .isSd = isShown(std::sqrt(squares / n)) || isShown(std::sqrt(squares / (n - 1)))};
}

/// Whether the `last` rows stand apart from the folds `above` them. A fold may equal the mean by chance, so that alone
/// does not make it a summary.
bool standApart(const Grid& grid, std::span<const std::size_t> last, std::span<const std::size_t> above,
                std::optional<std::size_t> foldColumn) {
    if (foldColumn) {
        return std::ranges::all_of(last, [&](std::size_t row) { return grid.text(row, *foldColumn).empty(); });
    }

    const bool foldsAreAdjacent = above.back() - above.front() + 1 == above.size();
    const bool followsGap = last.front() > above.back() + 1;
    if (foldsAreAdjacent && followsGap) {
        return true;
    }

    // Two folds that happen to be the mean and then the SD of the others would be too much of a coincidence.
    const bool areTwoDifferentRows = last.size() == 2 && grid.text(last.front(), 0) != grid.text(last.back(), 0);
    return areTwoDifferentRows && above.size() > 2 && matchSummary(grid, last.back(), above).isSd;
}

/// An AVERAGE or STDEV formula under a table often has no label. Drops the last two rows, or the last, if they are
/// such.
void dropUnlabelledSummaries(Frame& frame, std::optional<std::size_t> foldColumn) {
    constexpr std::size_t leastFolds = 2;
    const Grid& grid = *frame.grid;
    const std::span<const std::size_t> rows(frame.rows);

    for (const std::size_t count : {2U, 1U}) {
        if (rows.size() < leastFolds + count) {
            continue;
        }
        const auto above = rows.first(rows.size() - count);
        const auto last = rows.last(count);
        const auto isSummary = [&](std::size_t row) {
            const SummaryMatch match = matchSummary(grid, row, above);
            return match.isMean || match.isSd;
        };

        if (standApart(grid, last, above, foldColumn) && std::ranges::all_of(last, isSummary)) {
            frame.notes.push_back(Diagnostic::note(
                "unlabelled_summary",
                "From here on, the numbers are the mean or the SD of those above, and were not read as folds.", {},
                grid.placeOfRow(last.front())));
            frame.rows.resize(above.size());
            return;
        }
    }
}

} // namespace

void dropSummaryRows(Frame& frame) {
    const auto foldColumn = columnAbout(frame, {Topic::Fold, Topic::Counter});
    dropLabelledSummaries(frame, foldColumn);
    dropUnlabelledSummaries(frame, foldColumn);
}

} // namespace ncv
