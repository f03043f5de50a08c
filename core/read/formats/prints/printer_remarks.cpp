#include "core/base/result.h"
#include "core/base/text.h"
#include "core/read/formats/readers.h"
#include "core/read/messages.h"

#include <algorithm>
#include <array>

namespace ncv {

std::vector<std::string_view> sampleLines(std::string_view text) {
    constexpr std::size_t mostLines = 200;
    constexpr std::size_t longestLine = 5000;
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < mostLines) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (!trim(line).empty()) {
            lines.push_back(line.substr(0, longestLine));
        }
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

bool takePrinterRemark(std::string_view line, std::size_t number, GridInfo& info) {
    line = trim(line);
    if (line.empty() || isDigit(line.front())) {
        return false;
    }
    const bool isComment = line.starts_with('#');
    if ((isComment && contains(line, " more row")) || contains(line, "reached getOption(") ||
        contains(line, "reached 'max'")) {
        throw Refusal(cutRowsMessage(cat("line ", number)));
    }
    if (isComment && (contains(line, " more variable") || contains(line, " more column"))) {
        info.notes.push_back(hiddenColumnsNote());
    }
    const bool givesShape = (line.starts_with('[') && line.ends_with(" columns]")) || line.starts_with("shape: (");
    const auto starts = [&](std::string_view start) { return line.starts_with(start); };
    return (isComment && (contains(line, "tibble") || contains(line, "ℹ") || contains(line, " more ") ||
                          line.starts_with("#   "))) ||
           givesShape ||
           std::ranges::any_of(std::array{"Hidden columns:", "Key: <", "Index: <", "Indices: <", "dtype: ", "Length: "},
                               starts);
}

} // namespace ncv
