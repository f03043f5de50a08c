#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart.h"
#include "core/report/number_format.h"
#include "core/report/report.h"
#include "core/report/writers/latex_text.h"
#include "core/report/writers/writers.h"
#include "core/study/presentation.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {
namespace {

constexpr double lineCharacters = 100; // In small type, between margins of 2 cm.
constexpr double narrowestParagraph = 14;

/// In a table of many columns, a title of several words is stacked to save width.
std::vector<std::string_view> titleLines(const Table& table, std::size_t column) {
    constexpr std::size_t mostUnstackedColumns = 6;
    constexpr std::size_t shortestFirstLine = 4; // Keeps "95% CI" on one line.

    const std::string_view title = table.columns[column].title;
    const std::size_t space = title.find(' ', shortestFirstLine);
    if (table.columns.size() <= mostUnstackedColumns || space == std::string_view::npos) {
        return {title};
    }
    return {title.substr(0, space), title.substr(space + 1)};
}

/// TeX would run a long word off the page, so it gets a possible break after every few characters.
std::string breakableWord(std::string_view word) {
    constexpr std::size_t pieceBytes = 10;
    if (word.size() <= 2 * pieceBytes) {
        return latexText(word);
    }

    std::string latex;
    while (word.size() > pieceBytes) {
        std::size_t end = 0;
        while (end < pieceBytes) {
            end += firstCharacter(word.substr(end)).bytes.size();
        }
        latex += cat(latexText(word.substr(0, end)), "\\allowbreak{}");
        word.remove_prefix(end);
    }
    return latex + latexText(word);
}

/// latexText() whose long words can break.
std::string breakable(std::string_view text) {
    const std::vector<std::string> words =
        transformed(split(text, ' '), [&](std::string_view word) { return breakableWord(word); });
    return join(words, " ");
}

/// In characters.
std::vector<double> columnWidths(const Table& table) {
    std::vector<double> widths;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t widest = characterCount(std::ranges::max(titleLines(table, column), {}, characterCount));
        for (const Table::Row& row : table.rows) {
            widest = std::max(widest, characterCount(row[column]));
        }
        widths.push_back(static_cast<double>(widest));
    }
    return widths;
}

/// The table's width in characters, if no text column is wider than `textLimit`.
double tableWidth(const Table& table, const std::vector<double>& widths, double textLimit) {
    constexpr double columnGap = 2.5;
    double total = 0;
    for (std::size_t column = 0; column < widths.size(); ++column) {
        double width = widths[column];
        if (table.columns[column].align == Align::Left) {
            width = std::min(width, textLimit);
        }
        total += columnGap + width;
    }
    return total;
}

/// The column argument of tabular. Text columns become paragraphs when the table would be too wide.
std::string columnSpec(const Table& table) {
    const std::vector<double> widths = columnWidths(table);
    double textLimit = lineCharacters;
    while (textLimit > narrowestParagraph && tableWidth(table, widths, textLimit) > lineCharacters) {
        --textLimit;
    }

    std::string spec = "@{}";
    for (std::size_t column = 0; column < widths.size(); ++column) {
        if (table.columns[column].align == Align::Right) {
            spec += "r";
        } else if (widths[column] > textLimit) {
            spec += cat("p{", fixedText(textLimit / lineCharacters, 2), "\\linewidth}");
        } else {
            spec += "l";
        }
    }
    return spec + "@{}";
}

std::string latexRow(const Table& table, std::size_t row) {
    std::vector<std::string> texts;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const std::string text = breakable(table.rows[row][column]);
        texts.push_back(table.isBold(row, column) ? cat("\\textbf{", text, "}") : text);
    }
    return join(texts, " & ") + " \\\\\n";
}

std::string head(const Table& table) {
    std::vector<std::string> titles;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const std::vector<std::string_view> lines = titleLines(table, column);
        if (lines.size() == 1) {
            titles.push_back(latexText(lines[0]));
        } else {
            titles.push_back(cat("\\shortstack[", table.columns[column].align == Align::Left ? "l" : "r", "]{",
                                 latexText(lines[0]), "\\\\", latexText(lines[1]), "}"));
        }
    }
    return cat("\\toprule\n", join(titles, " & "), " \\\\\n\\midrule\n");
}

std::string body(const Table& table) {
    std::string text;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        if (table.endsInSummary && row + 1 == table.rows.size()) {
            text += "\\midrule\n";
        }
        text += latexRow(table, row);
    }
    return text + "\\bottomrule\n";
}

std::string footnote(const Table& table) {
    if (table.fullFootnote().empty()) {
        return "";
    }
    return cat("\\par\\smallskip{\\footnotesize ", latexText(table.fullFootnote()), "\\par}\n");
}

/// By its number in a report. A table on its own goes by the start of its caption.
std::string labelOf(const Table& table) {
    constexpr std::size_t mostWords = 3;
    std::vector<std::string> words;
    for (const Word& word : wordsOf(table.caption)) {
        if (words.size() < mostWords && std::ranges::all_of(word.text, isAscii)) {
            words.push_back(word.text);
        }
    }
    if (table.number) {
        words.push_back(cat(*table.number));
    }
    return cat("\\label{tab:", join(words, "-"), "}");
}

/// A table that may run over several pages, with its head repeated on each.
std::string longTable(const Table& table) {
    // Numbers cannot wrap, so a table of wide ones is set smaller and closer.
    const bool isWide = tableWidth(table, columnWidths(table), narrowestParagraph) > lineCharacters;
    std::string latex = cat("{", isWide ? "\\scriptsize\\setlength{\\tabcolsep}{3pt}" : "\\small",
                            "\n\\begin{longtable}{", columnSpec(table), "}\n");
    if (!table.caption.empty()) {
        latex += cat("\\caption{", latexText(table.caption), "}", labelOf(table), " \\\\\n");
    }
    latex += cat(head(table), "\\endfirsthead\n", head(table), "\\endhead\n", body(table), "\\end{longtable}\n");
    if (table.caption.empty()) {
        latex += "\\addtocounter{table}{-1}"; // A longtable takes a number even without a caption.
    }
    return cat(latex, "}\n", footnote(table));
}

struct BlockLatex {
    std::string_view stem;

    std::string operator()(const Heading& heading) const {
        const std::string_view command = heading.level == 1 ? "\\section*" : "\\subsection*";
        return cat(command, "{", latexText(heading.text), "}\n");
    }
    std::string operator()(const Paragraph& paragraph) const { return latexText(paragraph.text) + "\n"; }
    std::string operator()(const Verdict& verdict) const {
        return cat("\\textbf{", breakable(verdict.text), "}\n", breakable(verdict.detail), "\n");
    }
    std::string operator()(const FigureList& figures) const { return (*this)(figures.asTable()); }

    /// It does not float, so that it stays with its own heading.
    std::string operator()(const Chart& chart) const {
        const std::string_view width = chart.look.width == ChartWidth::OneColumn ? "85mm" : "\\linewidth";
        return cat("\\begin{figure}[H]\n\\centering\n\\includegraphics[width=", width,
                   ",height=0.8\\textheight,keepaspectratio]{", figureFileName(stem, chart, "pdf"), "}\n\\caption{",
                   breakable(chart.caption), "}\\label{fig:", chart.number.value_or(1), "}\n\\end{figure}\n");
    }
    std::string operator()(const Estimate& estimate) const {
        return cat("\\textbf{", latexText(cat(estimate.metric, " ", estimate.value)), "}, ",
                   latexText(estimate.interval.phrase), "\n\n", latexText(estimate.remarks()), "\n");
    }
    std::string operator()(const BulletList& list) const {
        std::string text = "\\begin{itemize}\n";
        for (const std::string& item : list.items) {
            text += cat("\\item ", latexText(item), "\n");
        }
        return text + "\\end{itemize}\n";
    }
    std::string operator()(const Table& table) const { return longTable(table); }
};

} // namespace

std::string toLatex(const Table& table) {
    std::string latex;
    if (!table.caption.empty()) {
        latex += cat("\\caption{", latexText(table.caption), "}", labelOf(table), "\n");
    }
    latex += cat("\\begin{tabular}{", columnSpec(table), "}\n", head(table), body(table), "\\end{tabular}\n");
    latex += footnote(table);
    // The user's own document may be in LaTeX's default encoding, which lacks some letters.
    const std::string_view encoding = needsT1Encoding(latex) ? "\\fontencoding{T1}\\selectfont" : "";
    return cat("\\begin{table}\n\\centering\\small", encoding, "\n", latex, "\\end{table}\n");
}

std::string toLatex(const Report& report, std::string_view stem) {
    constexpr std::string_view preamble = "\\documentclass{article}\n"
                                          "\\usepackage[T1]{fontenc}\n"
                                          "\\usepackage{lmodern,booktabs,longtable}\n"
                                          "\\usepackage[margin=2cm]{geometry}\n"
                                          "\\setlength{\\parindent}{0pt}\n"
                                          "\\setlength{\\parskip}{6pt}\n"
                                          "\\setlength{\\LTcapwidth}{\\linewidth}\n"
                                          "\\sloppy\n";
    const std::string comment =
        cat("% Written by ", programAndVersion(), ". Run pdflatex twice, so that long tables line up.\n");
    const std::string title =
        cat("{\\LARGE\\bfseries ", latexText(report.title), "\\par}\n", latexText(report.subtitle), "\n");
    const std::string_view forCharts = report.charts().empty() ? "" : "\\usepackage{graphicx,float}\n";
    return cat(comment, preamble, forCharts, "\\begin{document}\n", title, joinBlocks(report, BlockLatex{stem}),
               "\\end{document}\n");
}

} // namespace ncv::inline report
