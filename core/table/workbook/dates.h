#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// A spreadsheet stores a date as a count of days, which must not pass for a measurement or a score.
namespace ncv::inline table {

enum class NumberStyle { Number, Date, Time };

/// `code` is empty for a format that is built in.
NumberStyle numberFormatOf(std::size_t id, std::string_view code);

/// "2023-06-04", or "2023-06-04 08:30:00" if the day has begun. Days count from the end of 1899, or in workbooks of old
/// Macs from 1904.
std::string dateText(double days, bool from1904);

/// "08:30:00", or "27:00:00" for a duration of more than a day.
std::string timeText(double days);

/// "2023-06-04", "4/6/2023" or "04.06.2023", with or without a time.
bool isDate(std::string_view text);

} // namespace ncv::inline table
