#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline table {

/// The first lines that are not blank, from which a format is told.
std::vector<std::string_view> sampleLines(std::string_view text);

/// The items of "[0.84, 0.86]", "array([0.84 0.86])" or "c(0.84, NA)", if all are numbers or missing values.
std::optional<std::vector<std::string_view>> bracketedNumbers(std::string_view text);
/// The items of "0.84, 0.86", "0,84; 0,86", "0.84 0.86" or "200,200,200". A lone number is a list of one.
std::vector<std::string_view> listItems(std::string_view text);
/// "...", "…" and their kin, with which printers mark what they left out.
bool isEllipsis(std::string_view text);

/// A number, a missing value, or an ellipsis in place of some.
bool isListValue(std::string_view item);

struct MeanAndRest {
    std::string mean;
    std::string_view rest;
};

/// Absent unless the cell is a number with a spread, a rank or a mark after it.
std::optional<MeanAndRest> splitOffSpread(std::string_view cell);

} // namespace ncv::inline table
