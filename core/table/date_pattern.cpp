#include "core/table/date_pattern.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace ncv::inline table {
namespace {

/// Takes the fields of a pattern off the front of a text, one after another.
class DateFields {
public:
    explicit DateFields(std::string_view text) : rest_(text) {}

    bool takeLiteral(char c) {
        const bool isThere = rest_.starts_with(c);
        rest_.remove_prefix(isThere ? 1 : 0);
        return isThere;
    }

    /// `letters` is the field's run in the pattern. It fixes the digits only where another field follows at once.
    bool takeField(std::string_view letters, bool abutsNext) {
        constexpr std::size_t longestNumber = 9;
        mostDigits_ = abutsNext ? letters.size() : longestNumber;
        hasClock_ = hasClock_ || contains("HhKkms", letters.front());
        switch (letters.front()) {
        case 'y':
        case 'Y':
            return takeYear(letters.size());
        case 'M':
            return letters.size() > 2 ? takeMonthName() : takeNumber(month_);
        case 'd':
            return takeNumber(day_);
        case 'H':
        case 'h':
        case 'K':
        case 'k':
            return takeNumber(hour_);
        case 'm':
            return takeNumber(minute_);
        case 's':
            return takeNumber(second_);
        case 'S':
            return takeNumber(milliseconds_);
        case 'a':
            halfDay_ = lowerCase(takeWhile(isLetter, 2));
            return isOneOf(halfDay_, "am|pm");
        case 'E':
            return !takeWhile(isLetter, longestNumber).empty();
        case 'z':
        case 'Z':
        case 'X':
            takeWhile(isLetter, longestNumber);
            offset_ = takeWhile([](char c) { return isDigit(c) || contains("+-:", c); }, longestNumber);
            return true;
        default:
            return false;
        }
    }

    std::optional<std::string> isoText() const {
        constexpr int lastYear = 9999;
        constexpr int longestMonth = 31;
        constexpr int halfDayHours = 12;
        if (!rest_.empty() || year_ > lastYear || std::max(month_, day_) > longestMonth ||
            !(std::chrono::year(year_) / month_ / day_).ok()) {
            return std::nullopt;
        }
        std::string date = fmt::format("{:04}-{:02}-{:02}", year_, month_, day_);
        if (!hasClock_) {
            return date;
        }
        const int hour = halfDay_.empty() ? hour_ : hour_ % halfDayHours + (halfDay_ == "pm" ? halfDayHours : 0);
        const std::string fraction = milliseconds_ > 0 ? fmt::format(".{:03}", milliseconds_) : "";
        return fmt::format("{} {:02}:{:02}:{:02}{}{}", date, hour, minute_, second_, fraction, offset_);
    }

private:
    std::string_view takeWhile(bool (*belongs)(char), std::size_t most) {
        const std::string_view front = rest_.substr(0, most);
        const std::string_view taken(front.begin(), std::ranges::find_if_not(front, belongs));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool takeNumber(int& number) {
        const std::string_view digits = takeWhile(isDigit, mostDigits_);
        number = static_cast<int>(leadingNumber(digits));
        return !digits.empty();
    }

    bool takeYear(std::size_t letters) {
        constexpr int firstShortYearOfLastCentury = 69; // As in POSIX.
        const bool isThere = takeNumber(year_);
        if (letters <= 2 && year_ < 100) {
            year_ += year_ < firstShortYearOfLastCentury ? 2000 : 1900;
        }
        return isThere;
    }

    bool takeMonthName() {
        const std::optional<int> month = monthNamed(takeWhile(isLetter, std::string_view::npos));
        month_ = month.value_or(0);
        return month.has_value();
    }

    std::string_view rest_;
    std::size_t mostDigits_ = 0;
    int year_ = 1970;
    int month_ = 1;
    int day_ = 1;
    int hour_ = 0;
    int minute_ = 0;
    int second_ = 0;
    int milliseconds_ = 0;
    bool hasClock_ = false;
    std::string halfDay_;
    std::string_view offset_;
};

} // namespace

std::optional<std::string> isoDateOf(std::string_view text, std::string_view pattern) {
    DateFields fields(text);
    bool isQuoted = false;
    while (!pattern.empty()) {
        std::size_t length = 1;
        bool fits = true;
        if (pattern.front() == '\'') {
            isQuoted = !isQuoted;
        } else if (isQuoted || !isLetter(pattern.front())) {
            fits = fields.takeLiteral(pattern.front());
        } else {
            length = std::min(pattern.find_first_not_of(pattern.front()), pattern.size());
            fits = fields.takeField(pattern.substr(0, length), length < pattern.size() && isLetter(pattern[length]));
        }
        if (!fits) {
            return std::nullopt;
        }
        pattern.remove_prefix(length);
    }
    return fields.isoText();
}

std::optional<int> monthNamed(std::string_view word) {
    constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec ";
    const std::size_t found = months.find(lowerCase(word.substr(0, 3)) + " ");
    if (word.size() < 3 || found == std::string_view::npos) {
        return std::nullopt;
    }
    return static_cast<int>(found / 4 + 1);
}

} // namespace ncv::inline table
