#include "core/table/markup/latex.h"

#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/table/findings.h"
#include "core/table/markup/latex_commands.h"
#include "core/table/markup/styled_text.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <deque>
#include <string>
#include <utility>

namespace ncv::inline table {
namespace {

constexpr std::size_t widestMulticolumn = 1000;
/// No environment that holds a table has a longer name.
constexpr std::size_t longestEnvironmentName = 20;

/// How far up a \multirow with a negative count may reach.
constexpr std::size_t tallestMultirow = 1000;

/// Reads the body of a tabular environment into a grid, keeping of each cell the text that would be printed.
class TabularReader {
public:
    TabularReader(std::string_view body, std::size_t line) : rest_(body), line_(line) {}

    /// Skips the "{lrr}" that follows the environment's name.
    void skipColumnSpecification() {
        // tabularx and tabular* have a width before the columns.
        const std::string_view first = takeArgument();
        const bool isWidth = contains(first, "width") || (!first.empty() && isDigit(first.front()));
        if (isWidth) {
            takeArgument();
        }
    }

    Grid read() {
        while (!rest_.empty()) {
            readCharacter(take());
        }
        endRow();
        while (!rows_.empty()) {
            storeOldestRow();
        }
        return std::move(grid_);
    }

    /// Reads text that stands outside any table, and returns what is printed of each line.
    std::vector<Excerpt> readAsProse() {
        isProse_ = true;
        std::vector<Excerpt> lines;
        while (!rest_.empty()) {
            const Origin origin = originAt(line_, 1);
            while (!rest_.empty() && line_ == origin.line) {
                readCharacter(take());
            }
            Findings dropped; // What is hidden outside the tables would not have been read anyway.
            lines.push_back({std::exchange(cell_, {}).resolve(dropped, origin), origin});
        }
        std::erase_if(lines, [](const Excerpt& line) { return trim(line.text).empty(); });
        return lines;
    }

private:
    /// What holds between a pair of braces.
    struct Group {
        TextStyle style = TextStyle::Plain;
        bool breaksWithinCell = false; ///< As in \makecell, where \\ does not end the row.
    };

    struct Row {
        std::vector<std::string> cells;
        std::size_t line = 0;
    };

    void print(std::string_view text) { cell_.add(text, groups_.back().style); }

    void openGroup(Group group) {
        const Group outer = groups_.back();
        groups_.push_back({std::max(outer.style, group.style), outer.breaksWithinCell || group.breaksWithinCell});
    }

    void closeGroup() {
        if (groups_.size() > 1) {
            groups_.pop_back();
        }
    }

    /// Starts a command's argument, which without braces is one character or one command.
    void openArgument(Group group) {
        takeGroup('[', ']');
        while (rest_.starts_with(' ')) {
            take();
        }
        if (rest_.starts_with('{')) {
            take();
            openGroup(group);
            return;
        }
        std::string_view token = rest_.substr(0, 1);
        if (token == "\\") {
            take();
            token = symbolFor(takeName());
        } else if (!token.empty() && isAscii(token.front())) {
            take();
        } else {
            return;
        }
        cell_.add(token, std::max(groups_.back().style, group.style));
    }

    std::string_view takeName() {
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(rest_, isLetter) - rest_.begin());
        const std::string_view name = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return name;
    }

    char take() {
        const char c = rest_.front();
        rest_.remove_prefix(1);
        if (c == '\n') {
            ++line_;
        }
        return c;
    }

    /// Takes a group in brackets, if one comes next, and returns what it holds.
    std::string_view takeGroup(char open, char close) {
        if (!rest_.starts_with(open)) {
            return {};
        }
        take();
        const char* begin = rest_.data();
        for (int depth = 1; !rest_.empty();) {
            const char c = take();
            depth += c == open ? 1 : c == close ? -1 : 0;
            if (depth == 0) {
                return {begin, rest_.data() - 1};
            }
        }
        return {};
    }

    /// Takes an argument in braces, with the optional ones before it.
    std::string_view takeArgument() {
        takeGroup('[', ']');
        takeGroup('(', ')');
        if (rest_.starts_with('*')) {
            take();
        }
        if (rest_.starts_with('\\')) {
            take();
            return takeName();
        }
        return takeGroup('{', '}');
    }

    /// A % straight after a number is taken for a percent sign that was not escaped, and so starts no comment.
    bool cellEndsInNumber() const {
        const std::string_view ending = cell_.ending();
        return ending.size() > 1 && isDigit(ending.back());
    }

    void readComment() {
        const std::string_view comment = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(comment.size());
        if (std::ranges::any_of(comment, isDigit)) {
            grid_.info.findings.dismiss(OmissionReason::Hidden, "comments", comment, originAt(line_, 1));
        }
    }

    void readCharacter(char c) {
        if (c == '\\' && !rest_.empty()) {
            readCommand();
        } else if (c == '&' && !isProse_ && innerEnvironments_ == 0) {
            endCell();
        } else if (c == '%' && !cellEndsInNumber()) {
            readComment();
        } else if (c == '^') {
            openArgument({.style = TextStyle::Raised});
        } else if (c == '_' && rest_.starts_with('{') && cellEndsInNumber()) {
            openArgument({.style = TextStyle::Lowered});
        } else if (c == '{') {
            openGroup({});
        } else if (c == '}') {
            closeGroup();
        } else if (isSpace(c) || c == '~') {
            print(" ");
        } else if (c != '$') {
            print({&c, 1});
        }
    }

    /// Reads what follows a backslash.
    void readCommand() {
        const std::string_view name = takeName();
        if (!name.empty()) {
            readNamedCommand(name);
        } else if (isAscii(rest_.front())) {
            readEscaped(take());
        }
    }

    void readEscaped(char c) {
        if (c == '\\') {
            readLineBreak();
        } else if (contains("_%&#${} ", c)) {
            print({&c, 1});
        }
    }

    void readNamedCommand(std::string_view name) {
        if (const TextStyle style = styleOfCommand(name); style != TextStyle::Plain) {
            openArgument({.style = style});
        } else if (isOneOf(name, "makecell|shortstack|thead")) {
            openArgument({.breaksWithinCell = true});
        } else if (name == "tabularnewline") {
            readLineBreak();
        } else if (name == "multicolumn") {
            span_ = leadingNumber(takeArgument());
            takeArgument(); // The alignment. The text that follows it is read as usual.
        } else if (name == "multirow") {
            readMultirow();
        } else if (name == "begin") {
            readBegin();
        } else if (name == "caption" && !isProse_) {
            const Origin origin = originAt(line_, 1);
            grid_.info.findings.prose.push_back({std::string(takeArgument()), origin});
        } else if (name == "footnotemark") {
            cell_.add(takeGroup('[', ']'), TextStyle::Footnote);
        } else {
            readOtherCommand(name);
        }
    }

    void readOtherCommand(std::string_view name) {
        if (name.ends_with("rule") || name == "addlinespace") {
            takeGroup('[', ']');
        }
        if (name == "end" && innerEnvironments_ > 0) {
            --innerEnvironments_;
        }
        for (int argument = 0; argument < skippedArguments(name); ++argument) {
            takeArgument();
        }
        // A macro that is all of a cell is most likely a name, which only the paper's preamble spells out.
        const std::string_view after = trim(rest_.substr(rest_.starts_with("{}") ? 2 : 0));
        const bool isOfLayout = name.ends_with("rule") || name.ends_with("line") || name.ends_with("space") ||
                                name.ends_with("strut") || name.ends_with("series") || name.starts_with("end") ||
                                isOneOf(name, "centering|small|quad|bf|it");
        const bool standsAlone = symbolFor(name).empty() && skippedArguments(name) == 0 && after.starts_with('&') &&
                                 !isOfLayout && cells_.empty() && cell_.isPlain() && trim(cell_.ending()).empty();
        print(standsAlone ? name : symbolFor(name));
    }

    /// A negative count makes the cell reach upwards, so that its text is written in the last of its rows.
    void readMultirow() {
        if (const std::string_view count = trim(takeArgument()); count.starts_with('-')) {
            rowsUpwards_ = leadingNumber(count.substr(1));
        }
        takeGroup('[', ']');
        if (rest_.starts_with('*')) {
            take(); // The width, without its braces.
        } else {
            takeArgument();
        }
        takeGroup('[', ']');
    }

    /// An environment within a cell, such as the small table that breaks a header into lines.
    void readBegin() {
        const std::string_view name = takeArgument();
        takeGroup('[', ']');
        if (isTableEnvironment(name) || isOneOf(name, "minipage|subtable|adjustbox|subfigure")) {
            takeArgument();
        }
        ++innerEnvironments_;
    }

    void readLineBreak() {
        if (rest_.starts_with('*')) {
            take();
        }
        takeGroup('[', ']'); // Extra space below the row.
        if (isProse_ || innerEnvironments_ > 0 || groups_.back().breaksWithinCell) {
            print(" ");
        } else {
            endRow();
        }
    }

    /// Puts the text of a cell that reaches upwards in the first of its rows, where other merged cells have theirs.
    void moveUp(std::string& text) {
        if (rowsUpwards_ < 2 || rowsUpwards_ - 1 > rows_.size()) {
            return;
        }
        std::vector<std::string>& first = rows_[rows_.size() - (rowsUpwards_ - 1)].cells;
        if (cells_.size() < first.size() && trim(first[cells_.size()]).empty()) {
            std::swap(first[cells_.size()], text);
        }
    }

    void endCell() {

        const Origin origin = originAt(line_, cells_.size() + 1);
        std::string text = withSingleSpaces(reader_.read(cell_, grid_.info.findings, origin));
        moveUp(text);
        cells_.push_back(std::move(text));
        if (cells_.size() < widestMulticolumn) {
            cells_.resize(cells_.size() + std::clamp<std::size_t>(span_, 1, widestMulticolumn) - 1);
        }

        rowLostText_ = rowLostText_ || !cell_.isPlain();
        cell_ = {};
        groups_.resize(1);
        span_ = 1;
        rowsUpwards_ = 0;
    }

    void endRow() {
        endCell();
        // A row that is struck out as a whole leaves no gap in the table.
        const bool isBlank = std::ranges::all_of(cells_, [](const std::string& cell) { return trim(cell).empty(); });
        // longtable repeats its head and says so in a row.
        if (!(isBlank && rowLostText_) && !contains(cells_.front(), "Continued on next page")) {
            rows_.push_back({std::move(cells_), line_});
        }
        cells_.clear();
        rowLostText_ = false;
        if (rows_.size() > tallestMultirow) {
            storeOldestRow();
        }
    }

    void storeOldestRow() {
        grid_.addRow(rows_.front().cells, rows_.front().line);
        rows_.pop_front();
    }

    std::string_view rest_;
    std::size_t line_;
    bool isProse_ = false;
    Grid grid_;
    std::deque<Row> rows_; ///< The latest rows, which a cell that reaches upwards may still change.
    std::vector<std::string> cells_;
    bool rowLostText_ = false;
    StyledText cell_;
    CellReader reader_;
    std::vector<Group> groups_{1};
    std::size_t innerEnvironments_ = 0;
    std::size_t span_ = 1; ///< The columns that the current cell takes up.
    std::size_t rowsUpwards_ = 0;
};

/// A \begin or an \end of a table.
struct TableBoundary {
    bool isBegin = false;
    std::size_t from = 0;
    std::size_t to = 0;
};

/// The boundaries that are not commented out.
std::vector<TableBoundary> tableBoundaries(std::string_view text) {
    std::vector<TableBoundary> boundaries;
    for (std::size_t at = text.find_first_of("\\%"); at < text.size(); at = text.find_first_of("\\%", at + 1)) {
        if (text[at] == '%') {
            const bool isPercentSign = at > 0 && isDigit(text[at - 1]);
            at = isPercentSign ? at : std::min(text.find('\n', at), text.size());
            continue;
        }
        const std::string_view rest = text.substr(at);
        const bool isBegin = rest.starts_with("\\begin{");
        if (!isBegin && !rest.starts_with("\\end{")) {
            ++at; // The next character is escaped, or starts a name.
            continue;
        }
        const std::size_t nameAt = rest.find('{') + 1;
        const std::string_view bounded = rest.substr(nameAt, longestEnvironmentName);
        const std::string_view name = bounded.substr(0, bounded.find('}'));
        if (isTableEnvironment(name)) {
            boundaries.push_back({isBegin, at, std::min(at + nameAt + name.size() + 1, text.size())});
        }
    }
    return boundaries;
}

/// Takes a document apart into its tables and the prose around them.
class DocumentReader {
public:
    explicit DocumentReader(std::string_view text) : text_(text) {}

    std::vector<Grid> read() {
        std::size_t depth = 0;
        for (const TableBoundary& boundary : tableBoundaries(text_)) {
            if (boundary.isBegin && depth++ == 0) {
                readProse(boundary.from);
                readTo_ = boundary.to;
            } else if (!boundary.isBegin && depth > 1) {
                --depth;
            } else if (!boundary.isBegin && depth == 1) {
                depth = 0;
                readTable(boundary.from);
                readTo_ = boundary.to;
            }
        }
        if (depth > 0) {
            readTable(text_.size());
        }
        if (!grids_.empty()) {
            readProse(text_.size());
            grids_.front().info.findings.append(outside_);
        }
        return std::move(grids_);
    }

private:
    TabularReader readerUpTo(std::size_t end) {
        const std::string_view part = text_.substr(readTo_, end - readTo_);
        TabularReader reader(part, line_);
        line_ += static_cast<std::size_t>(std::ranges::count(part, '\n'));
        readTo_ = end;
        return reader;
    }

    void readProse(std::size_t end) { append(outside_.prose, readerUpTo(end).readAsProse()); }

    void readTable(std::size_t end) {
        TabularReader reader = readerUpTo(end);
        reader.skipColumnSpecification();
        grids_.push_back(reader.read());
    }

    std::string_view text_;
    std::size_t readTo_ = 0;
    std::size_t line_ = 1;
    std::vector<Grid> grids_;
    Findings outside_;
};

/// Whether the text is rows of a table that were copied without their environment.
bool isBareRows(std::string_view text) {
    const auto isRow = [](std::string_view line) { return contains(line, '&') && contains(line, "\\\\"); };
    return std::ranges::count_if(sampleLines(text), isRow) > 1 && !contains(text, '"');
}

} // namespace

std::vector<Grid> readLatex(std::string_view text) {
    std::vector<Grid> grids = DocumentReader(text).read();
    if (grids.empty() && isBareRows(text)) {
        grids.push_back(TabularReader(text, 1).read());
    }
    return grids;
}

} // namespace ncv::inline table
