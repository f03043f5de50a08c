#pragma once

#include "core/base/numbers.h"
#include "core/base/place.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

using CellBlock = std::vector<std::vector<std::string>>;

/// The cells that pasted text puts at the cursor, or nothing if the text is a whole table to import.
/// `fields` are the table's columns from the cursor's to the last.
std::optional<CellBlock> cellsToPaste(std::string_view text, std::span<const Field> fields);

/// The decimal mark that the block's own numbers show, if they show one.
std::optional<DecimalMark> markOf(const CellBlock& block);

/// Tab-separated, quoted as spreadsheets expect, and with no text that they would run as a formula.
std::string clipboardText(const CellBlock& block);

} // namespace ncv::inline import
