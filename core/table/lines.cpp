#include "core/table/lines.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>

namespace ncv::inline table {

std::vector<std::string_view> sampleLines(std::string_view text) {
    constexpr std::size_t mostLines = 200;
    constexpr std::size_t longestLine = 5000;
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < mostLines) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (!trim(line).empty()) {
            lines.push_back(leadingBytes(line, longestLine));
        }
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> fields;
    for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
        fields.push_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
    return fields;
}

} // namespace ncv::inline table
