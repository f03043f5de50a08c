#include "core/base/text.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"
#include "core/table/lines.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

std::string withPlainBars(std::string_view text) {
    std::string plain(text);
    for (const std::string_view bar : {"│", "┆", "║", "┃", "╎", "┊"}) {
        plain = replaceAll(plain, bar, "|");
    }
    return plain;
}

/// "|---:|:--|", "+====+", or a line of box-drawing characters, which all start with these two bytes.
bool isRule(std::string_view line) {
    if (line.starts_with("\xE2\x94") || line.starts_with("\xE2\x95")) {
        return line.find_first_of("0123456789") == std::string_view::npos;
    }
    return line.find_first_not_of("|+-=: ") == std::string_view::npos &&
           (contains(line, "--") || contains(line, "==") || contains(line, ":-") || contains(line, "-:") ||
            contains(line, "|-|"));
}

std::string withoutEmphasis(std::string_view cell) {
    std::string text = replaceAll(replaceAll(replaceAll(trim(cell), "**", ""), "<br>", " "), "\\_", "_");
    for (const char mark : {'`', '_', '_', '*', '$'}) {
        if (text.size() > 2 && text.front() == mark && text.back() == mark) {
            text = text.substr(1, text.size() - 2);
        }
    }
    return text;
}

std::vector<std::string> cellsOf(std::string_view line, bool framed) {
    line.remove_prefix(framed && line.starts_with('|') ? 1 : 0);
    std::vector<std::string> cells;
    bool continued = false;
    for (const std::string_view part : split(line, '|')) {
        if (continued) {
            cells.back().back() = '|';
            cells.back() += part;
        } else {
            cells.emplace_back(part);
        }
        continued = part.ends_with('\\');
    }
    std::ranges::transform(cells, cells.begin(), withoutEmphasis);
    return cells;
}

} // namespace

std::optional<Grid> readRuled(std::string_view text) {
    std::size_t barred = 0;
    std::size_t framed = 0;
    bool ruled = false;
    for (const std::string_view line : sampleLines(text)) {
        const std::string plain = withPlainBars(trim(line));
        barred += contains(plain, '|') ? 1U : 0U;
        framed += plain.starts_with('|') && plain.ends_with('|') ? 1U : 0U;
        ruled = ruled || (isRule(plain) && (plain.find_first_of("|+") != std::string::npos || contains(plain, "┼") ||
                                            contains(plain, "╇")));
    }
    if (framed < 2 && !(ruled && barred > 1)) {
        return std::nullopt;
    }
    Grid grid;
    const std::string plain = withPlainBars(text);
    std::size_t number = 0;
    for (const std::string_view untrimmed : split(plain, '\n')) {
        const std::string_view line = trim(untrimmed);
        if (takePrinterRemark(line, ++number, grid.info) || isRule(line)) {
            continue;
        }
        grid.addRow(cellsOf(line, framed > 1), number);
    }
    return grid;
}

} // namespace ncv
