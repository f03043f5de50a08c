#include "core/learn/data/time_order.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/data_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// Year, month, day, hours, minutes, seconds and their fraction.
using Moment = std::array<double, 7>;

enum class DateOrder { DayFirst, MonthFirst };

/// The numbers of a date as they stand, and apart from them a month that is given by name.
struct DateParts {
    std::vector<std::string_view> numbers;
    std::optional<double> namedMonth;
    std::optional<double> halfDay; ///< 0 or 12, after AM or PM.
};

DateParts partsOfDate(std::string_view text) {
    constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec ";
    DateParts parts;
    for (std::size_t at = 0; at < text.size();) {
        const auto isOfToken = [&](char c) { return isDigit(text[at]) ? isDigit(c) : isLetter(c); };
        const auto length =
            std::max<std::size_t>(std::ranges::find_if_not(text.substr(at), isOfToken) - text.begin() - at, 1);
        const std::string_view token = text.substr(at, length);
        const std::string word = lowerCase(token);
        if (isDigits(token)) {
            parts.numbers.push_back(token);
        } else if (word == "am" || word == "pm") {
            parts.halfDay = word == "am" ? 0 : 12;
        } else if (const std::size_t found = months.find(word.substr(0, 3) + " ");
                   word.size() >= 3 && found != std::string_view::npos) {
            const std::size_t month = found / 4 + 1;
            parts.namedMonth = static_cast<double>(month);
        }
        at += length;
    }
    return parts;
}

/// Absent if the text is no date in that order. A year that comes first or a named month settle the order themselves.
std::optional<Moment> momentOf(std::string_view text, DateOrder order) {
    const DateParts parts = partsOfDate(text);
    std::vector<double> numbers;
    for (const std::string_view digits : parts.numbers) {
        numbers.push_back(parseNumber(digits, DecimalMark::Point).value_or(0));
    }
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
    if (numbers.size() < (startsWithYear ? 2 : 3)) {
        return std::nullopt;
    }
    if (!startsWithYear) {
        std::swap(numbers[0], numbers[2]);
    }

    Moment moment{};
    std::copy_n(numbers.begin(), std::min(numbers.size(), moment.size()), moment.begin());
    constexpr double firstShortYearOfLastCentury = 69; // As in POSIX.
    if (moment[0] < 100) {
        moment[0] += moment[0] < firstShortYearOfLastCentury ? 2000 : 1900;
    }
    if (parts.halfDay) {
        moment[3] = std::fmod(moment[3], 12) + *parts.halfDay;
    }
    return moment[1] <= 12 && moment[2] <= 31 ? std::optional(moment) : std::nullopt;
}

/// Each level's place in time. Absent if one is no date in that order.
std::optional<std::vector<double>> placesInTime(const std::vector<std::string>& levels, DateOrder order) {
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
    for (const Moment& moment : moments) {
        places.push_back(static_cast<double>(std::ranges::lower_bound(sorted, moment) - sorted.begin()));
    }
    return places;
}

std::vector<double> placesInTime(const DataColumn& column) {
    const auto dayFirst = placesInTime(column.levels, DateOrder::DayFirst);
    const auto monthFirst = placesInTime(column.levels, DateOrder::MonthFirst);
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

} // namespace

std::vector<double> timesOf(const DataFile& file, std::size_t column) {
    const DataColumn& of = file.columns()[column];
    const std::vector<double> places = of.isNumeric ? std::vector<double>() : placesInTime(of);
    std::vector<double> times;
    for (std::size_t row = 0; row < file.table().rows(); ++row) {
        const double value = file.table().at(row, column);
        times.push_back(of.isNumeric || std::isnan(value) ? value : places[static_cast<std::size_t>(value)]);
    }
    return times;
}

} // namespace ncv
