#include "core/table/workbook/dates.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

namespace ncv::inline table {

namespace {

constexpr double lastDay = 2'958'465; // In the year 9999.
constexpr double millisecondsPerDay = 86'400'000;

/// As ECMA-376 numbers them, in 18.8.30. Those from 27 are East Asian, and those from 71 Thai.
NumberStyle builtInFormat(std::size_t id) {
    const auto isIn = [&](std::size_t first, std::size_t last) { return id >= first && id <= last; };
    if (isIn(18, 21) || isIn(32, 33) || isIn(45, 47) || isIn(75, 76) || isIn(78, 80)) {
        return NumberStyle::Time;
    }
    if (isIn(14, 22) || isIn(27, 36) || isIn(50, 58) || isIn(71, 81)) {
        return NumberStyle::Date;
    }
    return NumberStyle::Number;
}

/// In lower case, and without quoted text, escaped characters and bracketed colours or locales. [h] is elapsed hours.
std::string patternOf(std::string_view code) {
    std::string pattern;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] == '"' || code[at] == '[') {
            const std::size_t end = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
            if (isOneOf(lowerCase(code.substr(at, end - at)), "[h|[hh|[m|[mm|[s|[ss")) {
                pattern += 'h';
            }
            at = end;
        } else if (contains("\\_*", code[at])) {
            ++at;
        } else {
            pattern += code[at];
        }
    }
    return lowerCase(pattern);
}

std::chrono::milliseconds durationOf(double days) {
    return std::chrono::milliseconds(std::llround(std::clamp(days, 0.0, lastDay) * millisecondsPerDay));
}

std::string clockText(std::chrono::milliseconds duration) {
    const std::chrono::hh_mm_ss time(duration);
    std::string text =
        fmt::format("{:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(), time.seconds().count());
    if (time.subseconds().count() > 0) {
        text += fmt::format(".{:03}", time.subseconds().count());
    }
    return text;
}

} // namespace

NumberStyle numberFormatOf(std::size_t id, std::string_view code) {
    if (code.empty()) {
        return builtInFormat(id);
    }
    const std::string pattern = patternOf(code);
    // Letters after a place for digits are a unit, as in "0.0 ms".
    const std::string_view start = std::string_view(pattern).substr(0, pattern.find_first_of("0#?"));
    const auto hasAnyOf = [&](std::string_view letters) {
        return start.find_first_of(letters) != std::string_view::npos;
    };
    if (contains(start, "general") || contains(start, "standard")) {
        return NumberStyle::Number;
    }
    if (hasAnyOf("yd")) {
        return NumberStyle::Date;
    }
    if (hasAnyOf("hs")) {
        return NumberStyle::Time;
    }
    return hasAnyOf("m") ? NumberStyle::Date : NumberStyle::Number;
}

std::string dateText(double days, bool from1904) {
    using namespace std::chrono;
    // Spreadsheets count a 29 February 1900, which never was.
    constexpr double falseLeapDay = 60;
    sys_days start = days < falseLeapDay ? 1899y / December / 31 : 1899y / December / 30;
    if (from1904) {
        start = 1904y / January / 1;
    }

    const auto moment = start + durationOf(days);
    const auto midnight = floor<std::chrono::days>(moment);
    const year_month_day date(midnight);
    std::string text = fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                                   static_cast<unsigned>(date.day()));
    if (moment > midnight) {
        text += cat(" ", clockText(moment - midnight));
    }
    return text;
}

std::string timeText(double days) {
    return cat(days < 0 ? "-" : "", clockText(durationOf(std::abs(days))));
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

} // namespace ncv::inline table
