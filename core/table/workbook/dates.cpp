#include "core/table/workbook/dates.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <vector>

namespace ncv {

bool isDateFormat(std::size_t id, std::string_view code) {
    if (code.empty()) {
        return (id >= 14 && id <= 17) || id == 22;
    }
    // Quoted text, escaped characters and bracketed colours, as in [Red], are no part of the pattern.
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] == '"' || code[at] == '[') {
            at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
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
    const year_month_day date(start + std::chrono::days(static_cast<int>(std::clamp(days, 0.0, lastDay))));
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

bool isDate(std::string_view text) {
    const std::size_t mark = text.find_first_of("-/.");
    const auto parts = mark == std::string_view::npos ? std::vector<std::string_view>()
                                                      : split(text.substr(0, text.find_first_of(" T")), text[mark]);
    return parts.size() == 3 && std::ranges::all_of(parts, isDigits) && parts[1].size() <= 2 &&
           (parts[0].size() == 4 || parts[2].size() == 4);
}

} // namespace ncv
