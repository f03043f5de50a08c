#include "core/report/number_format.h"
#include "core/report/writers/latex_text.h"
#include "core/report/writers/markup_writers.h"

#include <algorithm>
#include <numeric>

namespace ncv {
namespace {

constexpr double lineCharacters = 100; // In small type, between margins of 2 cm.

/// Text columns become paragraphs when the table would be too wide.
std::string columnSpec(const Table& table) {
    std::vector<double> widths;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t widest = characterCount(table.columns[column].title);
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

std::string row(const Table::Row& cells) {
    std::vector<std::string> texts;
    for (const std::string& cell : cells) {
        // Names such as min_samples_leaf have no other place to break.
        texts.push_back(cell.size() > 14 ? replaceAll(latexText(cell), "\\_", "\\_\\allowbreak{}") : latexText(cell));
    }
    return join(texts, " & ") + " \\\\\n";
}

std::string head(const Table& table) {
    return cat("\\toprule\n", row(table.header()), "\\midrule\n");
}

std::string body(const Table& table) {
    std::string text;
    for (const Table::Row& cells : table.rows) {
        text += row(cells);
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
        return cat("\\textbf{", latexText(verdict.text), "}\n", latexText(verdict.detail), "\n");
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
               "\n\\documentclass{article}\n\\usepackage[T1]{fontenc}\n\\usepackage{lmodern,booktabs,longtable}\n"
               "\\usepackage[margin=2cm]{geometry}\n\\setlength{\\parindent}{0pt}\n\\setlength{\\parskip}{6pt}"
               "\n\\setlength{\\LTcapwidth}{\\linewidth}\n\\sloppy\n\\begin{document}\n",
               "{\\LARGE\\bfseries ", latexText(report.title), "\\par}\n", latexText(report.subtitle), "\n",
               joinBlocks(report, BlockLatex()), "\\end{document}\n");
}

} // namespace ncv
