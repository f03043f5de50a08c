#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart.h"
#include "core/report/number_format.h"
#include "core/report/report.h"
#include "core/report/writers/latex_text.h"
#include "core/report/writers/markup_writers.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

constexpr double lineCharacters = 100; // In small type, between margins of 2 cm.

/// In a table of many columns, a title of several words is stacked to save width.
std::vector<std::string_view> titleLines(const Table& table, std::size_t column) {
    const std::string_view title = table.columns[column].title;
    const std::size_t space = table.columns.size() > 6 ? title.find(' ', 4) : std::string_view::npos;
    return space == std::string_view::npos ? std::vector{title}
                                           : std::vector{title.substr(0, space), title.substr(space + 1)};
}

/// Lets a long word break, which TeX would run off the page.
std::string breakable(std::string_view text) {
    constexpr std::size_t longestPiece = 10;
    std::vector<std::string> words;
    for (std::string_view word : split(text, ' ')) {
        std::vector<std::string> pieces;
        while (word.size() > 2 * longestPiece || (!pieces.empty() && word.size() > longestPiece)) {
            std::size_t end = 0;
            while (end < longestPiece) {
                end += firstCharacter(word.substr(end)).bytes.size();
            }
            pieces.push_back(latexText(word.substr(0, end)));
            word.remove_prefix(end);
        }
        pieces.push_back(latexText(word));
        words.push_back(join(pieces, "\\allowbreak{}"));
    }
    return join(words, " ");
}

/// Text columns become paragraphs when the table would be too wide.
std::string columnSpec(const Table& table) {
    std::vector<double> widths;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t widest = characterCount(std::ranges::max(titleLines(table, column), {}, characterCount));
        for (const Table::Row& row : table.rows) {
            widest = std::max(widest, characterCount(row[column]));
        }
        widths.push_back(static_cast<double>(widest));
    }
    const auto totalWith = [&](double cap) {
        double total = 0;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            total +=
                2.5 + (table.columns[column].align == Align::Left ? std::min(widths[column], cap) : widths[column]);
        }
        return total;
    };
    double cap = lineCharacters;
    while (cap > 14 && totalWith(cap) > lineCharacters) {
        --cap;
    }
    std::string spec = "@{}";
    for (std::size_t column = 0; column < widths.size(); ++column) {
        const std::string text =
            widths[column] > cap ? cat("p{", fixedText(cap / lineCharacters, 2), "\\linewidth}") : "l";
        spec += table.columns[column].align == Align::Right ? "r" : text;
    }
    return spec + "@{}";
}

std::string latexRow(const Table::Row& cells) {
    std::vector<std::string> texts;
    for (const std::string& cell : cells) {
        texts.push_back(breakable(cell));
    }
    return join(texts, " & ") + " \\\\\n";
}

std::string head(const Table& table) {
    std::vector<std::string> titles;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const std::vector<std::string_view> lines = titleLines(table, column);
        titles.push_back(lines.size() == 1
                             ? latexText(lines[0])
                             : cat("\\shortstack[r]{", latexText(lines[0]), "\\\\", latexText(lines[1]), "}"));
    }
    return cat("\\toprule\n", join(titles, " & "), " \\\\\n\\midrule\n");
}

std::string body(const Table& table) {
    std::string text;
    for (const Table::Row& cells : table.rows) {
        text += latexRow(cells);
    }
    return text + "\\bottomrule\n";
}

std::string footnote(const Table& table) {
    return table.footnote.empty() ? "" : cat("\\par\\smallskip{\\footnotesize ", latexText(table.footnote), "\\par}\n");
}

struct BlockLatex {
    std::string operator()(const Heading& heading) const {
        return cat(heading.level == 1 ? "\\section*{" : "\\subsection*{", latexText(heading.text), "}\n");
    }
    std::string operator()(const Paragraph& paragraph) const { return latexText(paragraph.text) + "\n"; }
    std::string operator()(const Verdict& verdict) const {
        return cat("\\textbf{", breakable(verdict.text), "}\n", breakable(verdict.detail), "\n");
    }
    std::string operator()(const FigureList& figures) const { return (*this)(figures.asTable()); }
    std::string operator()(const Chart& /*chart*/) const { return {}; }
    std::string operator()(const Estimate& estimate) const {
        return cat("\\textbf{", latexText(cat(estimate.metric, " ", estimate.value)), "}, ",
                   latexText(estimate.interval), "\n\n", latexText(estimate.remark), "\n");
    }
    std::string operator()(const BulletList& list) const {
        std::string text = "\\begin{itemize}\n";
        for (const std::string& item : list.items) {
            text += cat("\\item ", latexText(item), "\n");
        }
        return text + "\\end{itemize}\n";
    }
    std::string operator()(const Table& table) const {
        return cat("{\\small\n\\begin{longtable}{", columnSpec(table), "}\n",
                   table.caption.empty() ? "" : cat("\\caption{", latexText(table.caption), "} \\\\\n"), head(table),
                   "\\endfirsthead\n", head(table), "\\endhead\n", body(table), "\\end{longtable}\n",
                   table.caption.empty() ? "\\addtocounter{table}{-1}" : "", "}\n", footnote(table));
    }
};

} // namespace

std::string toLatex(const Table& table) {
    return cat("\\begin{table}\n\\centering\\small\n",
               table.caption.empty() ? "" : cat("\\caption{", latexText(table.caption), "}\n"), "\\begin{tabular}{",
               columnSpec(table), "}\n", head(table), body(table), "\\end{tabular}\n", footnote(table),
               "\\end{table}\n");
}

std::string toLatex(const Report& report) {
    return cat("% Written by ", programAndVersion(),
               ". Run pdflatex twice, so that long tables line "
               "up.\n\\documentclass{article}\n\\usepackage[T1]{fontenc}\n\\usepackage{lmodern,booktabs,longtable}\n"
               "\\usepackage[margin=2cm]{geometry}\n\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{6pt}"
               "\n\\setlength{\\LTcapwidth}{\\linewidth}\n\\sloppy\n\\begin{document}\n",
               "{\\LARGE\\bfseries ", latexText(report.title), "\\par}\n", latexText(report.subtitle), "\n",
               joinBlocks(report, BlockLatex()), "\\end{document}\n");
}

} // namespace ncv
