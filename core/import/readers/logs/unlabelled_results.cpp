#include "core/import/readers/logs/unlabelled_results.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/readers/logs/log_findings.h"
#include "core/table/lines.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// The fold's number and the fractions that end the line. Empty if the line is not like that.
std::vector<std::string> cellsOfResult(const LogLine& line) {
    constexpr std::size_t fewestFractions = 2; // A single one is the fold's score, and needs no question.
    if (line.kind != LogLineKind::Plain || line.bareFractions < fewestFractions || hasScore(line) ||
        !contains(lowerCase(line.message), "fold")) {
        return {};
    }

    const std::vector<std::string_view> fields = splitAtAny(line.message, " :,;|\t");
    if (fields.size() <= line.bareFractions) {
        return {};
    }
    const auto cells = std::span(fields).last(line.bareFractions + 1);
    if (!isDigits(cells.front()) || !std::ranges::all_of(cells, looksNumeric)) {
        return {};
    }
    return {cells.begin(), cells.end()};
}

} // namespace

std::optional<Grid> readUnlabelledResults(std::span<const LogLine> lines) {
    Grid grid;
    grid.info.hasHeaderRow = true;
    bool followsProgress = false;
    for (const LogLine& line : lines) {
        accountForLine(line, "", grid.info.findings);
        followsProgress = followsProgress || line.kind == LogLineKind::Progress;
        const std::vector<std::string> cells = cellsOfResult(line);
        if (cells.empty()) {
            continue;
        }

        if (grid.rows() == 0) {
            std::vector<std::string> header(cells.size());
            header.front() = "fold";
            grid.addRow(header, line.number);
        }
        // Such lines in a row are a table, which may have a header of its own.
        if (!followsProgress || cells.size() != grid.width(0)) {
            return std::nullopt;
        }
        grid.addRow(cells, line.number);
        followsProgress = false;
    }

    constexpr std::size_t fewestRows = 3; // The header and two folds.
    if (grid.rows() < fewestRows) {
        return std::nullopt;
    }
    return grid;
}

} // namespace ncv
