#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline table {

/// The date as "2020-01-10", or "2020-01-10 08:30:00+02:00" if the pattern has a clock. The pattern is that of Java's
/// SimpleDateFormat, as in ARFF files: "dd.MM.yyyy HH:mm". Absent if the text does not fit it.
std::optional<std::string> isoDateOf(std::string_view text, std::string_view pattern);

/// From 1 for "Jan" or "January". Absent for any other word.
std::optional<int> monthNamed(std::string_view word);

} // namespace ncv::inline table
