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

} // namespace ncv::inline table
