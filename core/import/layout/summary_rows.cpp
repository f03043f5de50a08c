#include "core/import/layout/summary_rows.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/study/reading.h"
#include "core/table/grid.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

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

/// The cell that would say "Mean": the fold's, or else the first that holds a word.
std::string_view labelOf(const Grid& grid, std::size_t row, std::optional<std::size_t> foldColumn) {
    if (foldColumn && !isMissing(grid.text(row, *foldColumn)) && !contains(grid.text(row, *foldColumn), '.')) {
        return grid.text(row, *foldColumn);
    }
    for (std::size_t column = 0; column < grid.width(row); ++column) {
        const std::string_view text = grid.text(row, column);
        if (isSummaryLabel(text) || (looksNumeric(text) && (column > 0 || contains(text, '.')))) {
            return text;
        }
    }
    return {};
}

std::optional<double> numberAt(const Grid& grid, std::size_t row, std::size_t column) {
    const std::string_view text = grid.text(row, column);
    return parseNumber(text, contains(text, ',') ? DecimalMark::Comma : DecimalMark::Point);
}

/// Whether the row's last number is the mean or the SD of those above, to the digits that it shows.
bool sumsUp(const Grid& grid, std::size_t row, std::span<const std::size_t> above, bool onlySd = false) {
    std::size_t column = grid.width(row) - 1;
    while (column > 0 && !numberAt(grid, row, column)) {
        --column;
    }
    std::vector<double> values;
    for (const std::size_t other : above) {
        if (const auto value = numberAt(grid, other, column)) {
            values.push_back(*value);
        }
    }
    const auto shown = numberAt(grid, row, column);
    const std::string_view text = grid.text(row, column);
    const std::size_t mark = text.find_first_of(".,");
    if (!shown || values.size() < 2 || mark == std::string_view::npos) {
        return false;
    }
    const auto n = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
    const double squares = std::accumulate(values.begin(), values.end(), 0.0,
                                           [&](double sum, double v) { return sum + (v - mean) * (v - mean); });
    const double decimals = static_cast<double>(text.size() - mark - 1) + (text.ends_with('%') ? 1 : 0);
    const double tolerance = std::pow(10.0, -std::min(decimals, 9.0));
    return std::ranges::any_of(
        std::array{onlySd ? std::sqrt(squares / n) : mean, std::sqrt(squares / n), std::sqrt(squares / (n - 1))},
        [&](double figure) { return std::abs(figure - *shown) <= tolerance; });
}

/// An AVERAGE formula under a table often has no label. Something must set it apart: a blank row, or no fold.
void dropUnlabelledSummaries(Frame& frame, std::optional<std::size_t> foldColumn) {
    const Grid& grid = *frame.grid;
    for (const std::size_t count : {2U, 1U}) {
        if (frame.rows.size() < count + 2) {
            continue;
        }
        const std::span<const std::size_t> all(frame.rows);
        const auto above = all.first(all.size() - count);
        const auto lacksFold = [&](std::size_t row) { return foldColumn && grid.text(row, *foldColumn).empty(); };
        const bool afterBlank =
            all[above.size()] > above.back() + 1 && above.back() - above.front() + 1 == above.size();
        // Two rows that happen to be the mean and the SD are too much of a coincidence.
        const bool isMeanAndSd = count == 2 && above.size() > 2 &&
                                 grid.text(all.back(), 0) != grid.text(all[above.size()], 0) &&
                                 sumsUp(grid, all.back(), above, true);
        if (std::ranges::all_of(all.last(count), [&](std::size_t row) {
                return (foldColumn ? lacksFold(row) : afterBlank || isMeanAndSd) && sumsUp(grid, row, above);
            })) {
            frame.notes.push_back(Diagnostic::note(
                "unlabelled_summary",
                "From here on, the numbers are the mean or the SD of those above, and were not read as folds.", {},
                grid.placeOfRow(all[above.size()])));
            frame.rows.resize(above.size());
            return;
        }
    }
}

} // namespace

void dropSummaryRows(Frame& frame) {
    const Grid& grid = *frame.grid;
    const auto foldColumn = columnAbout(frame, {Topic::Fold, Topic::Counter});
    const auto modelColumn = columnAbout(frame, {Topic::Model});
    // A model may be called "mean", but then it has several rows.
    const auto isModelName = [&](std::string_view label) {
        return modelColumn && std::ranges::count_if(frame.rows, [&](std::size_t row) {
                                  return grid.text(row, *modelColumn) == label;
                              }) > 1;
    };
    std::vector<std::size_t> kept;
    std::vector<std::string_view> modelNames;
    for (const std::size_t row : frame.rows) {
        const std::string_view label = labelOf(grid, row, foldColumn);
        const bool inModelColumn = modelColumn && label.data() == grid.text(row, *modelColumn).data();
        bool isSummary = isSummaryLabel(label) && !(inModelColumn && std::ranges::count(modelNames, label) > 0);
        if (isSummary && inModelColumn && isModelName(label)) {
            modelNames.push_back(label);
            isSummary = false;
        }
        if (!isSummary) {
            kept.push_back(row);
        } else {
            frame.skipped.push_back({grid.placeOfRow(row), std::string(label), OmissionReason::Summary});
        }
    }
    frame.rows = std::move(kept);
    dropUnlabelledSummaries(frame, foldColumn);
}

} // namespace ncv
