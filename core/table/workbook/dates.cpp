#include "core/table/workbook/dates.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <vector>

namespace ncv {

bool isDateFormat(std::size_t id, std::string_view code) {
    if (code.empty()) {
        // The built-in formats, as ECMA-376 numbers them.
        constexpr std::size_t firstDate = 14;
        constexpr std::size_t lastDate = 17;
        constexpr std::size_t dateWithTime = 22;
        return (id >= firstDate && id <= lastDate) || id == dateWithTime;
    }
    // Quoted text, escaped characters and bracketed colours, as in [Red], are no part of the pattern.
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] == '"' || code[at] == '[') {
            const char closing = code[at] == '"' ? '"' : ']';
            at = std::min(code.find(closing, at + 1), code.size());
        } else if (contains("\\_*", code[at])) {
            ++at;
        } else if (contains("yYdD", code[at])) {
            return true;
        }
    }
    return false;
}

std::string dateText(double days, bool from1904) {
    using namespace std::chrono;
    constexpr double lastDay = 2'958'465; // In the year 9999.
    const sys_days start = from1904 ? 1904y / January / 1 : 1899y / December / 30;
    const auto wholeDays = static_cast<int>(std::clamp(days, 0.0, lastDay));
    const year_month_day date(start + std::chrono::days(wholeDays));
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

bool isDate(std::string_view text) {
    const std::size_t mark = text.find_first_of("-/.");
    if (mark == std::string_view::npos) {
        return false;
    }

    const std::string_view withoutTime = text.substr(0, text.find_first_of(" T"));
    const std::vector<std::string_view> parts = split(withoutTime, text[mark]);
    if (parts.size() != 3 || !std::ranges::all_of(parts, isDigits)) {
        return false;
    }
    const bool hasYearAtOneEnd = parts[0].size() == 4 || parts[2].size() == 4;
    return hasYearAtOneEnd && parts[1].size() <= 2;
}

} // namespace ncv
