#include "core/import/names/announcements.h"

#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace ncv::inline import {
namespace {

constexpr std::string_view logLevels = "TRACE|DEBUG|INFO|NOTICE|SUCCESS|WARN|WARNING|CRITICAL";

/// "2025-02-03", "02/03/2025", "09:41:14,204" or "2025-02-03T09:41:14Z".
bool isDateOrTime(std::string_view field) {
    if (!isDigit(field.front()) || field.find_first_not_of("0123456789-/:.,_TZ+") != std::string_view::npos) {
        return false;
    }
    return std::ranges::count(field, ':') >= 2 || std::ranges::count(field, '-') == 2 ||
           std::ranges::count(field, '/') == 2;
}

/// "train.py:57", "trial.cv:run_outer:57" or "__main__".
bool isCodeLocation(std::string_view field) {
    const std::size_t colon = field.rfind(':');
    const bool endsInLineNumber = colon != std::string_view::npos && isDigits(field.substr(colon + 1));
    const bool namesFunction = std::ranges::count(field, ':') == 2 && !isDigit(field.front());
    return contains(field, ".py:") || field.ends_with(".py") || field.starts_with("__main__") ||
           (endsInLineNumber && namesFunction);
}

/// The length of the "INFO:root:" that Python's logging writes by default, or 0.
std::size_t defaultPrefixLength(std::string_view line) {
    const std::size_t first = line.find(':');
    if (first == std::string_view::npos || !isOneOf(line.substr(0, first), logLevels)) {
        return 0;
    }
    const std::size_t second = line.find_first_of(": ", first + 1);
    const bool namesLogger = second != std::string_view::npos && line[second] == ':';
    return (namesLogger ? second : first) + 1;
}

/// Where the last field that is surely a logger's ends. Other fields, such as a logger's name or a process id, belong
/// to the prefix only if a sure one follows them.
std::size_t endOfLoggerFields(std::string_view line) {
    constexpr std::string_view gaps = " \t|[]()";
    constexpr std::size_t mostUnknownFields = 3;

    std::size_t end = 0;
    std::size_t unknownFields = 0;
    bool hasTime = false;
    bool followsDayOrMonth = false;
    for (std::size_t at = line.find_first_not_of(gaps); at != std::string_view::npos;
         at = line.find_first_not_of(gaps, at)) {
        std::string_view field = line.substr(at, line.find_first_of(gaps, at) - at);
        at += field.size();
        if (field.size() > 1 && field.ends_with(':')) {
            field.remove_suffix(1);
        }

        // A time after some words is part of the message, as in "Fold 1 took 0:01:12".
        const bool isTime = unknownFields == 0 && (isDateOrTime(field) || (hasTime && isOneOf(field, "AM|PM|UTC")));
        if (isTime || isOneOf(field, logLevels) || isCodeLocation(field)) {
            hasTime = hasTime || isTime;
            end = at;
            unknownFields = 0;
            continue;
        }

        const bool isShortLevel =
            end == 0 && contains("IWED", field.front()) && (field.size() == 1 || isDigits(field.substr(1)));
        const bool isDayOrMonth =
            isOneOf(field, "Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec");
        const bool isDayOfMonth = std::exchange(followsDayOrMonth, isDayOrMonth) && isDigits(field);
        if (field == "-" || isShortLevel || isDayOrMonth || isDayOfMonth) {
            continue;
        }
        const bool holdsValue = contains(field, '=') || (isDigit(field.front()) && contains(field, '.'));
        if (end == 0 || holdsValue || ++unknownFields > mostUnknownFields) {
            break;
        }
    }
    return end;
}

} // namespace

std::string_view withoutLoggerPrefix(std::string_view line) {
    constexpr std::size_t longestPrefix = 200;
    const std::string_view start = line.substr(0, longestPrefix);
    std::size_t end = defaultPrefixLength(start);
    if (end == 0) {
        end = endOfLoggerFields(start);
    }
    if (end == 0) {
        return line;
    }

    std::string_view message = line.substr(std::min(line.find_first_not_of(" \t|]):", end), line.size()));
    if (message.starts_with("- ")) {
        message.remove_prefix(2);
    }
    return message;
}

} // namespace ncv::inline import
