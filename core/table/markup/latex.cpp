#include "core/table/markup/latex.h"

#include "core/base/text.h"
#include "core/table/lines.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <string>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t widestMulticolumn = 1000;
/// No environment that holds a table has a longer name.
constexpr std::size_t longestEnvironmentName = 20;

/// How many of a command's arguments are not text of the table.
int skippedArguments(std::string_view command) {
    if (isOneOf(command, "multirow|specialrule")) {
        return 2;
    }
    if (isOneOf(command, "cmidrule|cline|caption|label|rowcolor|cellcolor|textcolor|color|vspace|hspace|phantom|"
                         "noalign|tnote|footnote|cite|end")) {
        return 1;
    }
    return 0;
}

std::string_view symbolFor(std::string_view command) {
    static const std::map<std::string_view, std::string_view> symbols{{"pm", "±"},
                                                                      {"alpha", "α"},
                                                                      {"gamma", "γ"},
                                                                      {"lambda", "λ"},
                                                                      {"eta", "η"},
                                                                      {"sigma", "σ"},
                                                                      {"rho", "ρ"},
                                                                      {"mu", "μ"},
                                                                      {"times", "×"},
                                                                      {"textminus", "-"},
                                                                      {"vdots", "⋮"},
                                                                      {"dots", "…"},
                                                                      {"ldots", "…"},
                                                                      {"cdots", "…"},
                                                                      {"textunderscore", "_"},
                                                                      {"textbackslash", "\\"},
                                                                      {"textasciitilde", "~"},
                                                                      {"textasciicircum", "^"},
                                                                      {"texttwosuperior", "²"}};
    const auto found = symbols.find(command);
    return found == symbols.end() ? "" : found->second;
}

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
        return std::move(grid_);
    }

private:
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
            if (c == open) {
                ++depth;
            } else if (c == close) {
                --depth;
            }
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
        return takeGroup('{', '}');
    }

    /// A % straight after a number is taken for a percent sign that was not escaped, and so starts no comment.
    bool cellEndsInNumber() const { return cell_.size() > 1 && isDigit(cell_.back()); }

    /// After ^, whether a star or a dagger follows.
    bool footnoteMarkFollows() const { return rest_.starts_with("{*") || rest_.starts_with("{\\d"); }

    void readCharacter(char c) {
        if (c == '\\' && !rest_.empty()) {
            readCommand();
        } else if (c == '&') {
            endCell();
        } else if (c == '%' && !cellEndsInNumber()) {
            rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        } else if (c == '^' && footnoteMarkFollows()) {
            takeGroup('{', '}');
        } else if (isSpace(c) || c == '~') {
            if (!cell_.ends_with(' ')) {
                cell_ += ' ';
            }
        } else if (!contains("{}$^", c)) {
            cell_ += c;
        }
    }

    /// Reads what follows a backslash.
    void readCommand() {
        std::size_t length = 0;
        while (length < rest_.size() && isLetter(rest_[length])) {
            ++length;
        }
        const std::string_view name = rest_.substr(0, length);
        rest_.remove_prefix(length);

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
            cell_ += c;
        }
    }

    void readNamedCommand(std::string_view name) {
        if (name == "tabularnewline") {
            readLineBreak();
        } else if (name == "multicolumn") {
            const std::string_view count = takeArgument();
            std::from_chars(count.data(), count.data() + count.size(), span_);
            takeArgument(); // The alignment. The text that follows it is read as usual.
        } else if (name.ends_with("rule") || name == "addlinespace") {
            takeGroup('[', ']');
        }

        for (int argument = 0; argument < skippedArguments(name); ++argument) {
            takeArgument();
        }
        cell_ += symbolFor(name);
    }

    void readLineBreak() {
        takeGroup('[', ']'); // Extra space below the row.
        endRow();
    }

    void endCell() {
        cells_.push_back(replaceAll(cell_, "×10", "e"));
        const std::size_t emptyCells = std::clamp<std::size_t>(span_, 1, widestMulticolumn) - 1;
        cells_.resize(cells_.size() + emptyCells);
        cell_.clear();
        span_ = 1;
    }

    void endRow() {
        endCell();
        // longtable repeats its head and says so in a row.
        if (!contains(cells_.front(), "Continued on next page")) {
            grid_.addRow(cells_, line_);
        }
        cells_.clear();
    }

    std::string_view rest_;
    std::size_t line_;
    Grid grid_;
    std::vector<std::string> cells_;
    std::string cell_;
    std::size_t span_ = 1; ///< The columns that the current cell takes up.
};

std::vector<Grid> readEnvironments(std::string_view text) {
    constexpr std::string_view opening = "\\begin{";
    std::vector<Grid> grids;
    std::size_t line = 1;
    std::size_t linesCountedTo = 0;
    for (std::size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1)) {
        const std::size_t nameAt = at + opening.size();
        const std::size_t nameLength = text.substr(nameAt, longestEnvironmentName).find('}');
        const std::string_view name = text.substr(nameAt, nameLength);
        if (!isOneOf(name, "tabular|tabular*|tabularx|tabulary|longtable|tblr|array")) {
            continue;
        }

        const std::size_t begin = std::min(nameAt + name.size() + 1, text.size());
        const std::size_t end = std::min(text.find(cat("\\end{", name), begin), text.size());
        const std::string_view skipped = text.substr(linesCountedTo, begin - linesCountedTo);
        line += static_cast<std::size_t>(std::ranges::count(skipped, '\n'));
        linesCountedTo = begin;

        TabularReader reader(text.substr(begin, end - begin), line);
        reader.skipColumnSpecification();
        grids.push_back(reader.read());
        at = end;
    }
    return grids;
}

/// Whether the text is rows of a table that were copied without their environment.
bool isBareRows(std::string_view text) {
    const auto isRow = [](std::string_view line) { return contains(line, '&') && contains(line, "\\\\"); };
    return std::ranges::count_if(sampleLines(text), isRow) > 1 && !contains(text, '"');
}

} // namespace

std::vector<Grid> readLatex(std::string_view text) {
    std::vector<Grid> grids = readEnvironments(text);
    if (grids.empty() && isBareRows(text)) {
        grids.push_back(TabularReader(text, 1).read());
    }
    return grids;
}

} // namespace ncv
