#include "core/learn/data/data_source.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/plan/plan_options.h"
#include "core/table/arff.h"
#include "core/table/encoding.h"
#include "core/table/workbook/xlsx.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace ncv::inline learn {
namespace {

constexpr std::size_t rowsProbedForDelimiter = 20;

/// Visible sheets that hold anything rank first, and then longer ones.
std::pair<bool, std::size_t> rankOfSheet(const Grid& grid) {
    std::size_t rows = 0;
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        rows += grid.width(row) > 0 ? 1U : 0U;
    }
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

/// Takes the sheet that was named, or else the longest that is not hidden.
DataSource sourceOfSheet(std::vector<Grid> grids, const std::optional<std::string>& sheet) {
    constexpr std::size_t mostListedSheets = 20;
    DataSource source;
    const auto nameOf = [](const Grid& grid) { return grid.info.name; };
    std::ranges::transform(grids, std::back_inserter(source.sheets), nameOf);

    const auto chosen =
        sheet ? std::ranges::find(grids, *sheet, nameOf) : std::ranges::max_element(grids, {}, rankOfSheet);
    if (chosen == grids.end()) {
        throw Refusal(codes::unknownName, cat("There is no sheet ", inQuotes(sheet.value_or("")), "."),
                      {cat("Choose among ", listInWords(source.sheets, mostListedSheets), ".")});
    }
    source.sheet = chosen->info.name;
    source.notes = chosen->info.findings.notes;
    if (!sheet) {
        noteOnHiddenSheets(source.notes, grids, *chosen);
    }
    source.grid = std::move(*chosen);
    return source;
}

/// With a tab for each run of blanks between two cells. Those within quotation marks stay.
std::string withTabsForBlanks(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    bool isQuoted = false;
    bool hasGap = false;
    for (const char c : text) {
        if (!isQuoted && (c == ' ' || c == '\t')) {
            hasGap = !result.empty() && result.back() != '\n';
            continue;
        }
        if (std::exchange(hasGap, false) && c != '\n') {
            result += '\t';
        }
        if (c == '"') {
            isQuoted = !isQuoted;
        } else if (c == '\n') {
            isQuoted = false;
        }
        result += c;
    }
    return result;
}

/// The characters of the cells that are numbers, in the first rows.
std::size_t numericCharactersUnder(std::string_view text, char delimiter) {
    std::size_t count = 0;
    DelimitedRows rows(text, delimiter);
    for (std::size_t row = 0; row < rowsProbedForDelimiter && rows.next(); ++row) {
        for (const std::string_view cell : rows.cells()) {
            count += looksNumeric(cell) ? trim(cell).size() : 0;
        }
    }
    return count;
}

/// Whether one of the first rows is all names, as many as the next row has cells.
bool hasHeaderUnder(std::string_view text, char delimiter) {
    const auto isName = [](std::string_view cell) { return trim(cell).empty() || isLetter(trim(cell).front()); };
    std::size_t names = 0;
    DelimitedRows rows(text, delimiter);
    for (std::size_t row = 0; row < rowsProbedForDelimiter && rows.next(); ++row) {
        if (names > 1 && rows.cells().size() == names) {
            return true;
        }
        names = std::ranges::all_of(rows.cells(), isName) ? rows.cells().size() : 0;
    }
    return false;
}

bool isSeparatedByBlanks(std::string_view text, const Dialect& dialect) {
    constexpr std::size_t sampledBytes = 32'768;
    const std::string_view head = text.substr(dialect.start, sampledBytes);
    if (dialect.delimiter == '\n') {
        return true;
    }
    if (!contains(head, ' ')) {
        return false;
    }

    // Text that holds numbers may stand in cells of any table. Then the delimiter is still in every row.
    const std::string tabbed = withTabsForBlanks(replaceAll(head, ", ", ","));
    const std::size_t delimited = numericCharactersUnder(head, dialect.delimiter);
    const bool couldBeStray = dialect.delimiter == '\t' || dialect.delimiter == ',';
    return couldBeStray && !hasHeaderUnder(head, dialect.delimiter) &&
           numericCharactersUnder(tabbed, '\t') > (dialect.delimiter == ',' ? delimited : 3 * delimited);
}

DataSource sourceAsSaved(Source source, const TableReading& options) {
    if (std::optional<Grid> grid = readPackageTable(source.name, source.bytes)) {
        return {.grid = std::move(grid)};
    }
    if (isWorkbook(source.bytes)) {
        return sourceOfSheet(readXlsx(source.bytes, limits::dataBytes, SheetContent::Data), options.sheet);
    }

    DecodedText decoded = decodeText(std::move(source.bytes), options.encoding);
    DataSource opened{.encoding = std::move(decoded.encoding), .grid = readArff(decoded.text)};
    if (opened.grid) {
        for (Diagnostic& question : opened.grid->info.findings.questions) {
            if (!options.ignoresWeights) {
                question.remedy.choices = {planChoice("ignore-weights", "", question.remedy.choices.front().label)};
                throw Refusal(question);
            }
            opened.notes.push_back(
                Diagnostic::note({question.code, "The rows’ weights were not used"}, question.sentence));
        }
        return opened;
    }

    opened.text = std::move(decoded.text);
    opened.dialect = detectDialect(opened.text);
    if (isSeparatedByBlanks(opened.text, opened.dialect)) {
        opened.text = withTabsForBlanks(opened.text);
        opened.dialect = {.delimiter = '\t'};
    }
    return opened;
}

/// A line with a single cell is a title, and becomes no column.
DataSource transposed(DataSource source) {
    std::vector<std::vector<std::string>> lines;
    std::vector<std::size_t> places;
    std::size_t width = 0;
    for (SourceRows rows(source); rows.next();) {
        if (filledCount(rows.cells()) > 1) {
            lines.emplace_back(rows.cells().begin(), rows.cells().end());
            places.push_back(rows.place().line.value_or(0));
            width = std::max(width, lines.back().size());
        }
    }
    // R leaves the corner out.
    if (lines.size() > 1 && !source.grid && lines[0].size() + 1 == lines[1].size()) {
        lines[0].emplace(lines[0].begin());
    }

    Grid grid;
    for (std::size_t column = 0; column < width; ++column) {
        grid.startRow();
        for (std::size_t line = 0; line < lines.size(); ++line) {
            grid.add(column < lines[line].size() ? lines[line][column] : "", originAt(column + 1, line + 1));
        }
    }
    source.text.clear();
    source.dialect.start = 0;
    source.grid = std::move(grid);
    source.linesOfColumns = std::move(places);
    return source;
}

} // namespace

DataSource DataSource::open(Source source, const TableReading& options) {
    DataSource saved = sourceAsSaved(std::move(source), options);
    return options.isTransposed ? transposed(std::move(saved)) : std::move(saved);
}

SourceRows::SourceRows(const DataSource& source)
    : SourceRows(source, {source.dialect.start, source.dialect.firstLine() - 1}) {}

SourceRows::SourceRows(const DataSource& source, RowStart start) : source_(source), start_(start), end_(start) {
    if (!source.grid) {
        parser_.emplace(std::string_view(source.text).substr(start.offset), source.dialect.delimiter,
                        start.position + 1);
    }
}

bool SourceRows::next() {
    do {
        cells_.clear();
        start_ = end_;
        if (parser_ ? parser_->rest().empty() : start_.position == source_.grid->rows()) {
            return false;
        }
        if (parser_) {
            readTextRow();
            continue;
        }
        for (std::size_t column = 0; column < source_.grid->width(start_.position); ++column) {
            cells_.push_back(source_.grid->text(start_.position, column));
        }
        ++end_.position;
    } while (filledCount(cells_) == 0);
    return true;
}

void SourceRows::readTextRow() {
    parser_->next();
    if (parser_->hasOpenQuote()) {
        refuseOpenQuote(parser_->line());
    }
    end_.offset = source_.text.size() - parser_->rest().size();
    end_.position += static_cast<std::size_t>(
        std::ranges::count(std::string_view(source_.text).substr(start_.offset, end_.offset - start_.offset), '\n'));
    std::ranges::transform(parser_->cells(), std::back_inserter(cells_), trim);
}

Place SourceRows::place() const {
    return source_.grid ? source_.grid->placeOfRow(start_.position) : Place{.line = start_.position + 1};
}

std::size_t filledCount(const std::vector<std::string_view>& cells) {
    return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
}

} // namespace ncv::inline learn
