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

/// How many of a command's arguments are not text of the table.
int silentArguments(std::string_view command) {
    if (isOneOf(command, "multirow|specialrule")) {
        return 2;
    }
    return isOneOf(command, "cmidrule|cline|caption|label|rowcolor|cellcolor|textcolor|color|vspace|hspace|phantom|"
                            "noalign|tnote|footnote|cite|end")
               ? 1
               : 0;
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

class TabularReader {
public:
    TabularReader(std::string_view body, std::size_t line) : rest_(body), line_(line) {}

    Grid read(bool hasColumnSpec) {
        if (hasColumnSpec) {
            // tabularx and tabular* have a width before the columns.
            if (const std::string_view first = takeArgument();
                contains(first, "width") || (!first.empty() && isDigit(first.front()))) {
                takeArgument();
            }
        }
        while (!rest_.empty()) {
            step(take());
        }
        endRow();
        return std::move(grid_);
    }

private:
    char take() {
        const char c = rest_.front();
        rest_.remove_prefix(1);
        line_ += c == '\n' ? 1 : 0;
        return c;
    }

    std::string_view takeGroup(char open, char close) {
        if (!rest_.starts_with(open)) {
            return {};
        }
        take();
        const char* begin = rest_.data();
        for (int depth = 1; !rest_.empty();) {
            const char c = take();
            depth += (c == open ? 1 : 0) - (c == close ? 1 : 0);
            if (depth == 0) {
                return {begin, rest_.data() - 1};
            }
        }
        return {};
    }

    std::string_view takeArgument() {
        takeGroup('[', ']');
        takeGroup('(', ')');
        return takeGroup('{', '}');
    }

    void step(char c) {
        if (c == '\\' && !rest_.empty()) {
            command();
        } else if (c == '&') {
            endCell();
        } else if (c == '%' && !(cell_.size() > 1 && isDigit(cell_.back()))) {
            rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        } else if (c == '^' && (rest_.starts_with("{*") || rest_.starts_with("{\\d"))) {
            takeGroup('{', '}');
        } else if (isSpace(c) || c == '~') {
            cell_ += cell_.ends_with(' ') ? "" : " ";
        } else if (!contains("{}$^", c)) {
            cell_ += c;
        }
    }

    void command() {
        std::size_t length = 0;
        while (length < rest_.size() && isLetter(rest_[length])) {
            ++length;
        }
        const std::string_view name = rest_.substr(0, length);
        rest_.remove_prefix(length);
        const char escaped = name.empty() && isAscii(rest_.front()) ? take() : '\0';
        if (escaped == '\\' || name == "tabularnewline") {
            takeGroup('[', ']');
            endRow();
        } else if (name.empty()) {
            cell_ += contains("_%&#${}", escaped) ? std::string(1, escaped) : std::string(escaped == ' ' ? " " : "");
        } else if (name == "multicolumn") {
            const std::string_view count = takeArgument();
            std::from_chars(count.data(), count.data() + count.size(), span_);
            takeArgument();
        } else if (name.ends_with("rule") || name == "addlinespace") {
            takeGroup('[', ']');
        }
        for (int argument = 0; argument < silentArguments(name); ++argument) {
            takeArgument();
        }
        cell_ += symbolFor(name);
    }

    void endCell() {
        cells_.push_back(replaceAll(std::exchange(cell_, {}), "×10", "e"));
        cells_.resize(cells_.size() + std::clamp<std::size_t>(std::exchange(span_, 1), 1, 1000) - 1);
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
    std::size_t span_ = 1;
};

} // namespace

std::vector<Grid> readLatex(std::string_view text) {
    std::vector<Grid> grids;
    std::size_t line = 1;
    std::size_t counted = 0;
    for (std::size_t at = text.find("\\begin{"); at != std::string_view::npos; at = text.find("\\begin{", at + 1)) {
        const std::string_view name = text.substr(at + 7, text.substr(at + 7, 20).find('}'));
        if (isOneOf(name, "tabular|tabular*|tabularx|tabulary|longtable|tblr|array")) {
            const std::size_t begin = std::min(at + 8 + name.size(), text.size());
            const std::size_t end = std::min(text.find(cat("\\end{", name), begin), text.size());
            line += static_cast<std::size_t>(std::ranges::count(text.substr(counted, begin - counted), '\n'));
            counted = begin;
            grids.push_back(TabularReader(text.substr(begin, end - begin), line).read(true));
            at = end;
        }
    }
    const auto isRow = [](std::string_view row) { return contains(row, '&') && contains(row, "\\\\"); };
    if (grids.empty() && std::ranges::count_if(sampleLines(text), isRow) > 1 && !contains(text, '"')) {
        grids.push_back(TabularReader(text, 1).read(false));
    }
    return grids;
}

} // namespace ncv
