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

std::size_t filledCount(const std::vector<std::string_view>& cells) {
    return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
}

/// Reads a number, and returns where it ends or null.
const char* readNumber(const char* begin, const char* end, double& value) {
    const auto [after, error] = fast_float::from_chars(begin, end, value);
    return error == std::errc() && std::abs(value) <= limits::score ? after : nullptr;
}

} // namespace

DataFile::Rows::Rows(const DataFile& file)
    : file_(file), rest_(std::string_view(file.text_).substr(file.bodyOffset_)), position_(file.bodyPosition_) {}

bool DataFile::Rows::next() {
    for (cells_.clear(); filledCount(cells_) == 0;) {
        cells_.clear();
        if (file_.grid_ ? position_ == file_.grid_->rows() : rest_.empty()) {
            return false;
        }
        if (file_.grid_) {
            for (std::size_t column = file_.firstColumn_;
                 column < std::max(file_.grid_->width(position_), file_.firstColumn_ + file_.columns_.size());
                 ++column) {
                cells_.push_back(file_.grid_->text(position_, column));
            }
            ++position_;
            continue;
        }
        if (!parser_ || parser_->rest().data() != rest_.data()) {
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
    return true;
}

bool DataFile::Rows::nextAsNumbers(std::vector<double>& numbers) {
    const char* at = rest_.data();
    const char* end = at + rest_.size();
    for (std::size_t column = 0; column < numbers.size(); ++column) {
        const char* after = readNumber(at, end, numbers[column]);
        const char expected = column + 1 < numbers.size() ? file_.dialect_.delimiter : '\n';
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
    return file_.grid_ ? file_.grid_->placeOfRow(position_ - 1) : Place{.line = position_};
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
            opened.chooseSheet(readXlsx(source.bytes, limits::dataBytes), options.sheet);
        } else {
            opened.text_ = decodeText(std::move(source.bytes), options.encoding).text;
            opened.dialect_ = detectDialect(opened.text_);
            opened.bodyOffset_ = opened.dialect_.start;
            opened.bodyPosition_ = opened.dialect_.firstLine() - 1;
        }
        opened.readHeader();
        opened.describeColumns(options.mark);
        return opened;
    });
}

void DataFile::chooseSheet(std::vector<Grid> grids, const std::optional<std::string>& sheet) {
    std::ranges::transform(grids, std::back_inserter(sheets_), [](const Grid& grid) { return grid.info.name; });
    const auto chosen = sheet ? std::ranges::find(grids, *sheet, [](const Grid& grid) { return grid.info.name; })
                              : std::ranges::max_element(grids, {}, &Grid::rows);
    if (chosen == grids.end()) {
        throw Refusal(codes::unknownName, cat("There is no sheet ", inQuotes(sheet.value_or("")), "."),
                      {cat("Choose among ", listInWords(sheets_, 20), ".")});
    }
    sheet_ = chosen->info.name;
    grid_ = std::make_shared<Grid>(std::move(*chosen));
}

/// The header is the first row that is about as full as the rows of data; what stands above it are titles.
void DataFile::readHeader() {
    std::vector<std::size_t> counts;
    for (Rows rows(*this); counts.size() < 20 && rows.next();) {
        counts.push_back(filledCount(rows.cells()));
    }
    if (counts.size() < 2 || std::ranges::max(counts) < 2) {
        throw Refusal(
            "no_table", "No data table was found.",
            {"It needs a header row, a column for the target, at least one other column, and a row for each case."});
    }
    Rows rows(*this);
    const std::size_t least = std::max<std::size_t>(2, (std::ranges::max(counts) + 1) / 2);
    while (filledCount(rows.cells()) < least) {
        rows.next();
    }
    std::vector<std::string> names(rows.cells().begin(), rows.cells().end());
    if (std::ranges::any_of(names, [](std::string_view name) { return contains(name, '.') && looksNumeric(name); }) &&
        std::ranges::all_of(names, [](std::string_view name) { return name.empty() || looksNumeric(name); })) {
        throw Refusal("no_header", "The row holds numbers where the columns' names should be.", {"Add a header row."},
                      rows.place());
    }
    while (names.back().empty()) {
        names.pop_back();
    }
    bodyOffset_ = text_.size() - rows.rest_.size();
    bodyPosition_ = rows.position_;
    rows.next();
    while (grid_ && names[firstColumn_].empty() && firstColumn_ < rows.cells().size() &&
           rows.cells()[firstColumn_].empty()) {
        ++firstColumn_;
    }

    std::set<std::string> seen;
    for (std::size_t column = firstColumn_; column < names.size(); ++column) {
        columns_.push_back({.name = names[column].empty() ? cat("column ", column + 1) : names[column]});
        if (!seen.insert(columns_.back().name).second) {
            throw Refusal("repeated_column", cat("Two columns are named ", inQuotes(columns_.back().name), "."),
                          {"Give each a name of its own."});
        }
    }
}

std::size_t DataFile::rowEstimate() const {
    std::size_t lines = 1;
    for (std::size_t at = text_.find('\n', bodyOffset_); at != std::string::npos; at = text_.find('\n', at + 1)) {
        ++lines;
    }
    return grid_ ? grid_->rows() : lines;
}

std::size_t DataFile::columnNamed(std::string_view name) const {
    const auto inAnyCase = [&](const DataColumn& column) { return caseFolded(column.name) == caseFolded(trim(name)); };
    auto found = std::ranges::find(columns_, trim(name), &DataColumn::name);
    if (found == columns_.end() && std::ranges::count_if(columns_, inAnyCase) == 1) {
        found = std::ranges::find_if(columns_, inAnyCase);
    }
    if (found == columns_.end()) {
        std::vector<std::string> names;
        std::ranges::transform(columns_, std::back_inserter(names),
                               [](const DataColumn& column) { return inQuotes(column.name); });
        throw Refusal(codes::unknownName, cat("There is no column ", inQuotes(name), "."),
                      {cat("The columns are ", listInWords(names, 15), ".")});
    }
    return static_cast<std::size_t>(found - columns_.begin());
}

} // namespace ncv
