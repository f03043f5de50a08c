#include "core/learn/data/data_file.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/table/encoding.h"
#include "core/table/workbook/xlsx.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <system_error>
#include <utility>

namespace ncv {
namespace {

/// The header is looked for among this many rows.
constexpr std::size_t headerSearchRows = 20;
// The most names that a refusal lists.
constexpr std::size_t mostListedSheets = 20;
constexpr std::size_t mostListedColumns = 15;

std::size_t filledCount(const std::vector<std::string_view>& cells) {
    return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
}

/// Reads a number, and returns where it ends. Returns null if there is none, or if it is too large.
const char* readNumber(const char* begin, const char* end, double& value) {
    const auto [after, error] = fast_float::from_chars(begin, end, value);
    const bool isUsable = error == std::errc() && std::abs(value) <= limits::score;
    return isUsable ? after : nullptr;
}

/// Whole numbers, such as years, can be the names of columns. A row of numbers with a fraction among them is data.
bool looksLikeData(const std::vector<std::string>& names) {
    const auto isFraction = [](std::string_view name) { return contains(name, '.') && looksNumeric(name); };
    const auto isBlankOrNumber = [](std::string_view name) { return name.empty() || looksNumeric(name); };
    return std::ranges::any_of(names, isFraction) && std::ranges::all_of(names, isBlankOrNumber);
}

/// How many columns at the left have neither a name nor a value in the first row.
std::size_t leadingBlankColumns(const std::vector<std::string>& names, const std::vector<std::string_view>& firstRow) {
    std::size_t count = 0;
    while (names[count].empty() && count < firstRow.size() && firstRow[count].empty()) {
        ++count;
    }
    return count;
}

std::size_t filledRows(const Grid& grid) {
    std::size_t count = 0;
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        if (grid.width(row) > 0) {
            ++count;
        }
    }
    return count;
}

std::pair<bool, std::size_t> rankOfSheet(const Grid& grid) {
    const std::size_t rows = filledRows(grid);
    return {!grid.info.isHidden && rows > 0, rows};
}

void noteOnHiddenSheets(std::vector<Diagnostic>& notes, const std::vector<Grid>& grids, const Grid& chosen) {
    std::vector<std::string> names;
    for (const Grid& grid : grids) {
        if (grid.info.isHidden && &grid != &chosen && grid.rows() > 0) {
            names.push_back(inQuotes(grid.info.name));
        }
    }
    if (!names.empty()) {
        notes.push_back(Diagnostic::note("hidden_sheet", cat("The data are those of ", inQuotes(chosen.info.name),
                                                             ". Left out: ", counted(names.size(), "hidden sheet"),
                                                             ", ", listInWords(names), ".")));
    }
}

} // namespace

DataFile::Rows::Rows(const DataFile& file)
    : file_(file), rest_(std::string_view(file.text_).substr(file.bodyOffset_)), position_(file.bodyPosition_) {}

bool DataFile::Rows::next() {
    do {
        cells_.clear();
        if (atEnd()) {
            return false;
        }
        if (file_.grid_) {
            readSheetRow();
        } else {
            readTextRow();
        }
    } while (filledCount(cells_) == 0);
    return true;
}

bool DataFile::Rows::atEnd() const {
    if (file_.grid_) {
        return position_ == file_.grid_->rows();
    }
    return rest_.empty();
}

void DataFile::Rows::readSheetRow() {
    const Grid& grid = *file_.grid_;
    const std::size_t end = std::max(grid.width(position_), file_.firstColumn_ + file_.columns_.size());
    for (std::size_t column = file_.firstColumn_; column < end; ++column) {
        cells_.push_back(grid.text(position_, column));
    }
    ++position_;
}

void DataFile::Rows::readTextRow() {
    // nextAsNumbers() moves on without the parser, which must then start again where that left off.
    const bool parserIsCurrent = parser_ && parser_->rest().data() == rest_.data();
    if (!parserIsCurrent) {
        parser_.emplace(rest_, file_.dialect_.delimiter, position_ + 1);
    }

    parser_->next();
    if (parser_->hasOpenQuote()) {
        refuseOpenQuote(parser_->line());
    }
    position_ = parser_->line();
    rest_ = parser_->rest();
    std::ranges::transform(parser_->cells(), std::back_inserter(cells_), trim);
}

bool DataFile::Rows::nextAsNumbers(std::vector<double>& numbers) {
    const char* at = rest_.data();
    const char* end = at + rest_.size();
    for (std::size_t column = 0; column < numbers.size(); ++column) {
        const char* after = readNumber(at, end, numbers[column]);
        const bool isLast = column + 1 == numbers.size();
        const char expected = isLast ? '\n' : file_.dialect_.delimiter;
        if (after == nullptr || after == end || *after != expected) {
            return false;
        }
        at = after + 1;
    }

    rest_ = {at, end};
    ++position_;
    return true;
}

Place DataFile::Rows::place() const {
    if (file_.grid_) {
        return file_.grid_->placeOfRow(position_ - 1);
    }
    return {.line = position_};
}

Place DataFile::Rows::place(std::size_t column) const {
    Place cell = place();
    cell.column = file_.firstColumn_ + column + 1;
    cell.name = file_.columns_[column].name;
    return cell;
}

Result<DataFile> DataFile::open(Source source, const DataFileOptions& options) {
    return attemptOn(source.name, [&] {
        DataFile opened;
        opened.name_ = source.name;
        opened.stated_ = options;

        if (isWorkbook(source.bytes)) {
            opened.chooseSheet(readXlsx(source.bytes, limits::dataBytes, SheetContent::Data), options.sheet);
        } else {
            DecodedText decoded = decodeText(std::move(source.bytes), options.encoding);
            opened.text_ = std::move(decoded.text);
            opened.encoding_ = std::move(decoded.encoding);
            opened.dialect_ = detectDialect(opened.text_);
            opened.bodyOffset_ = opened.dialect_.start;
            opened.bodyPosition_ = opened.dialect_.firstLine() - 1;
        }

        opened.readHeader();
        opened.describeColumns(options.mark);
        return opened;
    });
}

/// Takes the sheet that was named, or else the longest that is not hidden.
void DataFile::chooseSheet(std::vector<Grid> grids, const std::optional<std::string>& sheet) {
    const auto nameOf = [](const Grid& grid) { return grid.info.name; };
    std::ranges::transform(grids, std::back_inserter(sheets_), nameOf);

    auto chosen = std::ranges::max_element(grids, {}, rankOfSheet);
    if (sheet) {
        chosen = std::ranges::find(grids, *sheet, nameOf);
    }
    if (chosen == grids.end()) {
        throw Refusal(codes::unknownName, cat("There is no sheet ", inQuotes(sheet.value_or("")), "."),
                      {cat("Choose among ", listInWords(sheets_, mostListedSheets), ".")});
    }

    sheet_ = chosen->info.name;
    notes_ = chosen->info.findings.notes;
    if (!sheet) {
        noteOnHiddenSheets(notes_, grids, *chosen);
    }
    grid_ = std::make_shared<Grid>(std::move(*chosen));
}

/// The header is the first row that is at least half as full as the fullest; the rows above it are titles.
std::size_t DataFile::fewestHeaderCells() const {
    std::vector<std::size_t> counts;
    Rows rows(*this);
    while (counts.size() < headerSearchRows && rows.next()) {
        counts.push_back(filledCount(rows.cells()));
    }

    if (counts.size() < 2 || std::ranges::max(counts) < 2) {
        throw Refusal(
            "no_table", "No data table was found.",
            {"It needs a header row, a column for the target, at least one other column, and a row for each case."});
    }
    return std::max<std::size_t>(2, (std::ranges::max(counts) + 1) / 2);
}

/// Names the columns, and notes where the body starts.
void DataFile::readHeader() {
    const std::size_t fewestCells = fewestHeaderCells();
    Rows rows(*this);
    while (filledCount(rows.cells()) < fewestCells) {
        rows.next();
    }

    std::vector<std::string> names(rows.cells().begin(), rows.cells().end());
    if (looksLikeData(names)) {
        throw Refusal("no_header", "The row holds numbers where the columns' names should be.", {"Add a header row."},
                      rows.place());
    }
    while (names.back().empty()) {
        names.pop_back();
    }
    bodyOffset_ = text_.size() - rows.rest_.size();
    bodyPosition_ = rows.position_;

    rows.next();
    if (grid_) {
        firstColumn_ = leadingBlankColumns(names, rows.cells());
    }
    addColumns(names);
}

void DataFile::addColumns(const std::vector<std::string>& names) {
    std::set<std::string> seen;
    for (std::size_t column = firstColumn_; column < names.size(); ++column) {
        std::string name = names[column];
        if (name.empty()) {
            name = cat("column ", column + 1);
        }
        if (!seen.insert(name).second) {
            throw Refusal("repeated_column", cat("Two columns are named ", inQuotes(name), "."),
                          {"Give each a name of its own."});
        }
        columns_.push_back({.name = std::move(name)});
    }
}

std::size_t DataFile::rowEstimate() const {
    if (grid_) {
        return grid_->rows();
    }
    std::size_t lines = 1;
    for (std::size_t at = text_.find('\n', bodyOffset_); at != std::string::npos; at = text_.find('\n', at + 1)) {
        ++lines;
    }
    return lines;
}

std::size_t DataFile::columnNamed(std::string_view name) const {
    const std::string_view wanted = trim(name);
    const auto matchesInAnyCase = [&](const DataColumn& column) {
        return caseFolded(column.name) == caseFolded(wanted);
    };
    auto found = std::ranges::find(columns_, wanted, &DataColumn::name);
    if (found == columns_.end() && std::ranges::count_if(columns_, matchesInAnyCase) == 1) {
        found = std::ranges::find_if(columns_, matchesInAnyCase);
    }

    if (found == columns_.end()) {
        std::vector<std::string> names;
        for (const DataColumn& column : columns_) {
            names.push_back(inQuotes(column.name));
        }
        std::string advice = cat("The columns are ", listInWords(names, mostListedColumns), ".");
        if (!encoding_.empty() && !encoding_.starts_with("UTF") && !std::ranges::all_of(name, isAscii)) {
            advice += cat(" The file was read as ", encoding_, ": if they look garbled, choose another encoding.");
        }
        throw Refusal(codes::unknownName, cat("There is no column ", inQuotes(name), "."), {advice});
    }
    return static_cast<std::size_t>(found - columns_.begin());
}

} // namespace ncv
