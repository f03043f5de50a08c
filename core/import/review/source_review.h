#pragma once

#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/import/pointing/pointing.h"
#include "core/import/proposals.h"
#include "core/import/read_options.h"

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ncv::inline import {

// A source as it stands, with what became of each part: for the user to check.

struct ReviewColumn {
    std::string name;
    Role role = Role::Ignore;
    std::string metric;
    std::optional<OmissionReason> whyLeftOut;
    Place place;
};

struct ReviewCell {
    std::string text;
    Place place;
    bool isInvalid = false; ///< The cell should hold a number.
};

struct ReviewRow {
    enum class Kind { Header, Read, LeftOut };

    Kind kind = Kind::Read;
    std::size_t line = 0;          ///< 0 if the row has no line of its own.
    std::vector<ReviewCell> cells; ///< One for each column.
    OmissionReason whyLeftOut = OmissionReason::Remark;
};

/// A number of the source's text.
struct ReviewNumber {
    std::size_t offset = 0; ///< In bytes.
    std::size_t length = 0; ///< In bytes.
    std::size_t line = 0;
    std::optional<OmissionReason> whyLeftOut;
};

struct SourceReview {
    std::string source;

    std::vector<ReviewColumn> columns; ///< Empty if no table can be made out.
    std::vector<ReviewRow> rows;
    std::size_t rowsNotShown = 0;

    std::string text; ///< Empty for a workbook. Of a long source, a part.
    std::size_t firstLine = 1;
    std::size_t lines = 0;   ///< Of the whole text.
    bool isOfLeaves = false; ///< The text has a line for each leaf of a tree, and not the source's own lines.
    std::vector<ReviewNumber> numbers;
    std::vector<PointedValue> pointed;          ///< What the patterns take of the text.
    std::map<std::string, std::size_t> perSlot; ///< How many values each slot takes, in the whole text.
    std::size_t unmatchedLines = 0;

    // How the source was read, and how else it could be.
    std::vector<std::string> tableNames;
    std::size_t table = 0;
    std::vector<TextFormat> formats;
    std::optional<TextFormat> format;
    Orientation orientation = Orientation::FoldsDown;
    DecimalMark mark = DecimalMark::Point;
    bool scoresAreNamed = true;
};

/// Of a long source, the review has the part around `focus`, or else the start. `isBadCell` marks the cell there.
SourceReview reviewOf(const ProposedSource& source, ReadOptions options, const Place& focus, bool isBadCell = false);

} // namespace ncv::inline import
