#include "core/learn/data/time_order.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_column.h"
#include "core/table/date_pattern.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <map>
#include <optional>
#include <regex>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline learn {
namespace {

/// Seconds since 1970, in UTC where the text has an offset.
using Moment = double;

constexpr double secondsPerMinute = 60;
constexpr double secondsPerHour = 3600;
constexpr double secondsPerDay = 86'400;

enum class DateOrder { DayFirst, MonthFirst };
/// What a date becomes: its rank among the column's dates, or its day.
enum class TimeScale { Ranks, Days };

/// The numbers of a date as they stand, and apart from them a month that is given by name.
struct DateParts {
    std::vector<std::string_view> numbers;
    std::optional<double> namedMonth;
};

struct DateAndTime {
    std::string date;
    double seconds = 0; ///< Since the date's midnight.
};

/// The time of day may stand anywhere, as in "Fri Jan 1 13:30:00 2021".
DateAndTime splitOffTimeOfDay(const std::string& text) {
    enum Group { Hours = 1, Minutes, Seconds, HalfDay, OffsetSign, OffsetHours, OffsetMinutes };
    static const std::regex clock(R"((?:^|[ T_])(\d\d?)(?=[:.]\d\d(?:[:.]\d\d(?!\d)|(?![.\d]))| ?[AP]M)(?:[:.](\d\d))?)"
                                  R"((?:[:.](\d\d(?:[.,]\d+)?))? ?([AP]M)? ?(?:UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?)",
                                  std::regex::icase);
    std::smatch match;
    // At the start only a colon marks a time, since "01.02.21" is a date.
    const bool startsWithClock = contains(text.substr(0, 3), ':');
    const auto flags = startsWithClock ? std::regex_constants::match_default : std::regex_constants::match_not_bol;
    if (!std::regex_search(text, match, clock, flags)) {
        return {text};
    }
    const auto number = [&](Group group) {
        return parseNumber(replaceAll(match.str(group), ",", "."), DecimalMark::Point).value_or(0);
    };
    double hours = number(Hours);
    if (match[HalfDay].matched) {
        hours = std::fmod(hours, 12) + (lowerCase(match.str(HalfDay)) == "pm" ? 12 : 0);
    }
    const double offset = number(OffsetHours) * secondsPerHour + number(OffsetMinutes) * secondsPerMinute;
    const double local = hours * secondsPerHour + number(Minutes) * secondsPerMinute + number(Seconds);
    return {match.format("$` $'"), match[OffsetSign] == "-" ? local + offset : local - offset};
}

DateParts partsOfDate(std::string_view text) {
    DateParts parts;
    for (std::size_t at = 0; at < text.size();) {
        const auto isOfToken = [&](char c) { return isDigit(text[at]) ? isDigit(c) : isLetter(c); };
        const auto length =
            std::max<std::size_t>(std::ranges::find_if_not(text.substr(at), isOfToken) - text.begin() - at, 1);
        const std::string_view token = text.substr(at, length);
        if (isDigits(token)) {
            parts.numbers.push_back(token);

        } else if (const std::optional<int> month = monthNamed(token)) {
            parts.namedMonth = *month;
        }
        at += length;
    }
    return parts;
}

/// Absent if the text is no date in that order. A year that comes first or a named month settle the order themselves.
std::optional<Moment> momentOf(const std::string& written, DateOrder order) {
    constexpr std::size_t longestDate = 80;
    if (written.size() > longestDate) {
        return std::nullopt;
    }
    const DateAndTime split = splitOffTimeOfDay(written);
    const std::string_view text = trim(split.date);
    const DateParts parts = partsOfDate(text);
    std::vector<double> numbers = transformed(
        parts.numbers, [&](std::string_view digits) { return parseNumber(digits, DecimalMark::Point).value_or(0); });
    if (numbers.empty()) {
        return std::nullopt;
    }

    const bool startsWithYear = parts.numbers.front().size() == 4;
    if (parts.namedMonth) {
        numbers.insert(numbers.begin() + 1, *parts.namedMonth);
    } else if (!startsWithYear && numbers.size() == 2 && parts.numbers[1].size() == 4) {
        numbers.insert(numbers.begin(), 1); // "03/2021"
    } else if (!startsWithYear && numbers.size() > 2 && order == DateOrder::MonthFirst &&
               !contains(text.substr(0, 3), '.')) {
        std::swap(numbers[0], numbers[1]);
    }
    if (numbers.size() < (startsWithYear ? 2 : 3) || numbers.size() > 3) {
        return std::nullopt;
    }
    if (!startsWithYear) {
        std::swap(numbers[0], numbers[2]);
    }

    constexpr double firstShortYearOfLastCentury = 69; // As in POSIX.
    constexpr double lastYear = 9999;
    double year = numbers[0];
    if (year < 100) {
        year += year < firstShortYearOfLastCentury ? 2000 : 1900;
    }
    const double month = numbers[1];
    const double day = numbers.size() > 2 ? numbers[2] : 1;
    if (year > lastYear || month < 1 || month > 12 || day > 31) {
        return std::nullopt;
    }
    const std::chrono::sys_days first = std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) / 1;
    return (static_cast<double>(first.time_since_epoch().count()) + day - 1) * secondsPerDay + split.seconds;
}

/// Each level's place in time. Absent if one is no date in that order.
std::optional<std::vector<double>> placesInTime(const std::vector<std::string>& levels, DateOrder order,
                                                TimeScale scale) {
    std::vector<Moment> moments;
    for (const std::string& level : levels) {
        const std::optional<Moment> moment = momentOf(level, order);
        if (!moment) {
            return std::nullopt;
        }
        moments.push_back(*moment);
    }
    std::vector<Moment> sorted = moments;
    std::ranges::sort(sorted);
    std::vector<double> places;
    for (const Moment moment : moments) {
        const auto rank = static_cast<double>(std::ranges::lower_bound(sorted, moment) - sorted.begin());
        places.push_back(scale == TimeScale::Days ? moment / secondsPerDay : rank);
    }
    return places;
}

std::vector<double> placesInTime(const DataColumn& column, TimeScale scale) {
    const auto dayFirst = placesInTime(column.levels, DateOrder::DayFirst, scale);
    const auto monthFirst = placesInTime(column.levels, DateOrder::MonthFirst, scale);
    const Remedy remedy{"Write the dates as 2024-03-31, or give a column of numbers."};
    if (!dayFirst && !monthFirst) {
        const auto odd = std::ranges::find_if(column.levels, [](const std::string& level) {
            return !momentOf(level, DateOrder::DayFirst) && !momentOf(level, DateOrder::MonthFirst);
        });
        const std::string fault = odd == column.levels.end() ? "dates with the day first and with the month first"
                                                             : cat(inQuotes(*odd), ", which is no date");
        throw Refusal("unusable_time", cat(inQuotes(column.name), " holds ", fault, "."), remedy);
    }
    if (dayFirst && monthFirst && dayFirst != monthFirst) {
        throw Refusal("unusable_time",
                      cat("In ", inQuotes(column.name), ", dates such as ", inQuotes(column.levels.back()),
                          " may have the day or the month first, and their order depends on it."),
                      remedy);
    }
    return dayFirst ? *dayFirst : *monthFirst;
}

// The ways to write a date that make it a number. Those with the whole year are far less likely to fit by chance.
constexpr auto patternsWithWholeYear =
    std::to_array<std::string_view>({"MM.yyyy", "yyyy.MM", "yyyyMMdd", "ddMMyyyy", "MMddyyyy", "yyyyMM", "MMyyyy"});
constexpr auto patternsWithShortYear = std::to_array<std::string_view>({"yyMMdd", "ddMMyy", "MMddyy"});

/// With the zero that a spreadsheet drops from a number, as from 01121999 or 12.2020.
std::string withLostZeros(std::string number, std::string_view pattern) {
    const std::size_t point = number.find('.');
    if (pattern.ends_with(".yyyy") && point != std::string::npos) {
        number.resize(std::max(number.size(), point + std::string_view(".yyyy").size()), '0');
    } else if (!contains(pattern, '.') && number.size() + 1 == pattern.size()) {
        number.insert(0, "0");
    }
    return number;
}

/// Each number's date. Absent unless all fit the pattern, with years of these centuries.
std::optional<std::vector<std::string>> datesOfNumbers(const std::vector<std::string>& numbers,
                                                       std::string_view pattern) {
    const auto hasAllDigits = [&](const std::string& number) { return withLostZeros(number, pattern) == number; };
    // Beside 2016.02, 2016.1 is October. Its value then has the right order as it stands.
    const auto hasPaddedMonth = [](const std::string& number) { return contains(number, ".0"); };
    if (std::ranges::none_of(numbers, hasAllDigits) ||
        (pattern.ends_with(".MM") && std::ranges::any_of(numbers, hasPaddedMonth))) {
        return std::nullopt;
    }

    std::vector<std::string> dates;
    for (const std::string& number : numbers) {
        const std::string whole = withLostZeros(number, pattern);
        const std::optional<std::string> date = isoDateOf(whole, pattern);
        if (!date || *date < "1900" || *date > "2100" || (!contains(pattern, '.') && whole.size() != pattern.size())) {
            return std::nullopt;
        }
        dates.push_back(*date);
    }
    return dates;
}

/// Each number's place in time. Absent unless they all spell dates.
std::optional<std::vector<double>> placesOfSpelledDates(const std::vector<std::string>& numbers,
                                                        const DataColumn& column, TimeScale scale) {
    for (const auto patterns : {std::span<const std::string_view>(patternsWithWholeYear), {patternsWithShortYear}}) {
        std::map<std::vector<double>, std::string> orders; // Each with a pattern that gives it.
        for (const std::string_view pattern : patterns) {
            if (const auto dates = datesOfNumbers(numbers, pattern)) {
                orders.emplace(*placesInTime(*dates, DateOrder::DayFirst, scale), lowerCase(pattern));
            }
        }
        if (orders.size() > 1) {
            throw Refusal("unusable_time",
                          cat("In ", inQuotes(column.name), ", dates such as ", inQuotes(numbers.back()), " may be ",
                              orders.begin()->second, " or ", orders.rbegin()->second,
                              ", and their order depends on which is the day and which the month."),
                          {"Write the dates as 2024-03-31."});
        }
        if (!orders.empty()) {
            return orders.begin()->first;
        }
    }
    return std::nullopt;
}

/// Replaces the numbers by their places in time, if they spell dates.
void takeNumbersAsDates(const DataFile& file, std::size_t column, std::vector<double>& times, TimeScale scale) {
    std::vector<std::string> cells = file.spelledCells(column);
    std::set<std::string> distinct;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        // pandas writes whole numbers so in a column with gaps.
        cells[row].resize(cells[row].size() - (cells[row].ends_with(".0") ? 2 : 0));
        std::ranges::replace(cells[row], ',', '.');
        if (!std::isnan(times[row])) {
            distinct.insert(cells[row]);
        }
    }

    const std::vector<std::string> numbers(distinct.begin(), distinct.end());
    const std::optional<std::vector<double>> places = placesOfSpelledDates(numbers, file.columns()[column], scale);
    for (std::size_t row = 0; places && row < cells.size(); ++row) {
        if (!std::isnan(times[row])) {
            times[row] = (*places)[std::ranges::lower_bound(numbers, cells[row]) - numbers.begin()];
        }
    }
}

std::vector<double> timesOn(TimeScale scale, const DataFile& file, std::size_t column) {
    const DataColumn& of = file.columns()[column];
    const std::vector<double> places = of.isNumeric ? std::vector<double>() : placesInTime(of, scale);
    std::vector<double> times;
    for (std::size_t row = 0; row < file.table().rows(); ++row) {
        const double value = file.table().at(row, column);
        times.push_back(of.isNumeric || std::isnan(value) ? value : places[static_cast<std::size_t>(value)]);
    }
    if (of.isNumeric && of.kind != ColumnKind::Date) {
        takeNumbersAsDates(file, column, times, scale);
    }
    return times;
}

} // namespace

std::vector<double> timesOf(const DataFile& file, std::size_t column) {
    return timesOn(TimeScale::Ranks, file, column);
}

std::vector<double> daysOf(const DataFile& file, std::size_t column) {
    return timesOn(TimeScale::Days, file, column);
}

} // namespace ncv::inline learn
