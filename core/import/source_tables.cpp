#include "core/import/source_tables.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/layout/find_frames.h"
#include "core/import/readers/formats.h"
#include "core/table/encoding.h"
#include "core/table/grid.h"
#include "core/table/workbook/xlsx.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t mostTables = 500; // No file of results has more, and choosing among them would be slow.

SourceTables tablesIn(Source source, const std::optional<std::string>& encoding) {
    if (source.bytes.size() > limits::tableBytes) {
        throw Refusal(tooLarge("The input", limits::tableBytes));
    }

    SourceTables found{.name = source.name};
    std::vector<Grid> grids;
    if (isWorkbook(source.bytes)) {
        grids = readXlsx(source.bytes, limits::tableBytes);
    } else {
        DecodedText decoded = decodeText(std::move(source.bytes), encoding);
        found.encoding = decoded.encoding;
        grids = readGrids(std::move(decoded.text));
    }
    for (Grid& grid : grids) {
        std::ranges::move(findFrames(std::make_shared<Grid>(std::move(grid))), std::back_inserter(found.tables));
    }

    if (found.tables.empty()) {
        throw Refusal("no_scores", "No numbers were found.",
                      {"Give a table or a list with the score of each outer fold."});
    }
    if (found.tables.size() > mostTables) {
        throw Refusal(codes::pastLimit, cat("The input falls into more than ", mostTables, " different tables."),
                      {"Keep only the table of fold scores."});
    }
    return found;
}

} // namespace

Result<std::vector<SourceTables>> findTables(std::vector<Source> sources, const std::optional<std::string>& encoding) {
    std::vector<SourceTables> all;
    for (Source& source : sources) {
        const std::string name = source.name;
        auto found = attemptOn(name, [&] { return tablesIn(std::move(source), encoding); });
        if (!found) {
            return found.error();
        }
        all.push_back(std::move(*found));
    }
    return all;
}

std::vector<std::string> tableNames(const SourceTables& source) {
    std::vector<std::string> names;
    for (const Frame& frame : source.tables) {
        const std::string& sheet = frame.grid->info.name;
        const auto onSheet =
            std::ranges::count(source.tables, sheet, [](const Frame& other) { return other.grid->info.name; });
        if (sheet.empty()) {
            names.push_back(cat("Table ", names.size() + 1));
        } else if (onSheet == 1) {
            names.push_back(sheet);
        } else {
            names.push_back(cat(sheet, ", table ", names.size() + 1));
        }
    }
    return names;
}

} // namespace ncv
