#include "core/table/arff.h"

#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/table/findings.h"

#include <algorithm>
#include <string>
#include <utility>

namespace ncv {
namespace {

/// Takes one value off the front of `rest`. It ends at one of `ends`, unless it stands between quotation marks.
std::string takeArffValue(std::string_view& rest, std::string_view ends) {
    rest = trim(rest);
    std::string value;
    if (rest.starts_with('\'') || rest.starts_with('"')) {
        std::size_t at = 1;
        for (; at < rest.size() && rest[at] != rest.front(); ++at) {
            at += rest[at] == '\\' && at + 1 < rest.size() ? 1U : 0U;
            value += rest[at];
        }
        rest.remove_prefix(std::min(at + 1, rest.size()));
    }
    const std::size_t end = std::min(rest.find_first_of(ends), rest.size());
    value += trim(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
    return value;
}

bool startsWithKeyword(std::string_view line, std::string_view keyword) {
    return lowerCase(line.substr(0, keyword.size())) == keyword;
}

void addArffRow(Grid& grid, std::string_view line, std::size_t number) {
    if (line.starts_with('{')) {
        throw Refusal(codes::damagedInput, "The ARFF file is sparse.",
                      {"Save it with every value of each row, or as CSV."}, {.line = number});
    }
    grid.startRow();
    for (std::size_t column = 1; !line.empty(); ++column) {
        const std::string value = takeArffValue(line, ",");
        grid.add(value == "?" ? "" : value, originAt(number, column));
    }
}

} // namespace

std::optional<Grid> readArff(std::string_view text) {
    enum class Part { Start, Header, Data };
    Part part = Part::Start;
    Grid grid;
    grid.info.hasHeaderRow = true;
    grid.info.mark = DecimalMark::Point;

    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        const std::string_view line = trim(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        if (line.empty()) {
            continue;
        }
        if (part == Part::Data && !line.starts_with('%')) {
            addArffRow(grid, line, number);
            continue;
        }
        if (part == Part::Start && !line.starts_with('%') && !startsWithKeyword(line, "@relation")) {
            return std::nullopt;
        }

        grid.info.findings.dismiss(OmissionReason::Setting, "the ARFF header", line, originAt(number, 1));
        if (startsWithKeyword(line, "@relation")) {
            part = Part::Header;
            grid.startRow();
        } else if (constexpr std::string_view attribute = "@attribute"; startsWithKeyword(line, attribute)) {
            std::string_view rest = line.substr(attribute.size());
            grid.add(takeArffValue(rest, " \t{"), originAt(number, grid.width(0) + 1));
            if (line.ends_with('}')) {
                grid.info.categoryColumns.insert(grid.width(0) - 1);
            }
        } else if (startsWithKeyword(line, "@data")) {
            part = Part::Data;
        }
    }
    return part == Part::Data ? std::optional(std::move(grid)) : std::nullopt;
}

} // namespace ncv
