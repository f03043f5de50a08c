#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// A spreadsheet stores a date as a count of days, which must not pass for a measurement or a score.
namespace ncv {

/// `code` is empty for a format that is built in.
bool isDateFormat(std::size_t id, std::string_view code);

/// "2023-06-04". Days count from the end of 1899, or in workbooks of old Macs from 1904.
std::string dateText(double days, bool from1904);

/// "2023-06-04", "4/6/2023" or "04.06.2023", with or without a time.
bool isDate(std::string_view text);

} // namespace ncv
