#include "core/report/prose/references.h"

#include "core/base/text.h"
#include "core/report/writers/latex_text.h"

#include <array>
#include <cstddef>
#include <utility>
#include <variant>

namespace ncv::inline report {
namespace {

struct Work {
    std::string_view authors; ///< Each as surname and initials.
    std::string_view year;
    std::string_view title;
    std::string_view venue;
    std::string_view volume;
    std::string_view pages;

    std::string_view firstAuthor() const { return authors.substr(0, authors.find(' ')); }
    std::string text() const {
        return cat(authors, " (", year, "). ", title, title.ends_with('?') ? " " : ". ", venue, " ", volume, ":", pages,
                   ".");
    }
};

constexpr auto works = std::to_array<Work>({
    {"Alpaydin E", "1999", "Combined 5×2 cv F test for comparing supervised classification learning algorithms",
     "Neural Computation", "11", "1885–1892"},
    {"Bayle P, Bayle A, Janson L, Mackey L", "2020", "Cross-validation confidence intervals for test error", "NeurIPS",
     "33", "16339–16350"},
    {"Benavoli A, Corani G, Mangili F", "2016", "Should we really use post-hoc tests based on mean-ranks?",
     "Journal of Machine Learning Research", "17(5)", "1–10"},
    {"Bengio Y, Grandvalet Y", "2004", "No unbiased estimator of the variance of K-fold cross-validation",
     "Journal of Machine Learning Research", "5", "1089–1105"},
    {"Bouckaert RR, Frank E", "2004",
     "Evaluating the replicability of significance tests for comparing learning algorithms", "PAKDD 2004, LNCS", "3056",
     "3–12"},
    {"Breiman L", "2001", "Random forests", "Machine Learning", "45", "5–32"},
    {"Corani G, Benavoli A", "2015",
     "A Bayesian approach for comparing cross-validated algorithms on multiple data sets", "Machine Learning", "100",
     "285–304"},
    {"Cox DR", "1972", "Regression models and life-tables", "Journal of the Royal Statistical Society, Series B", "34",
     "187–220"},
    {"DeLong ER, DeLong DM, Clarke-Pearson DL", "1988",
     "Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric "
     "approach",
     "Biometrics", "44", "837–845"},
    {"Demšar J", "2006", "Statistical comparisons of classifiers over multiple data sets",
     "Journal of Machine Learning Research", "7", "1–30"},
    {"Efron B, Hastie T, Johnstone I, Tibshirani R", "2004", "Least angle regression", "Annals of Statistics", "32",
     "407–499"},
    {"Graf E, Schmoor C, Sauerbrei W, Schumacher M", "1999",
     "Assessment and comparison of prognostic classification schemes for survival data", "Statistics in Medicine", "18",
     "2529–2545"},
    {"Harrell FE, Califf RM, Pryor DB, Lee KL, Rosati RA", "1982", "Evaluating the yield of medical tests", "JAMA",
     "247", "2543–2546"},
    {"Holm S", "1979", "A simple sequentially rejective multiple test procedure", "Scandinavian Journal of Statistics",
     "6", "65–70"},
    {"Iman RL, Davenport JM", "1980", "Approximations of the critical region of the Friedman statistic",
     "Communications in Statistics – Theory and Methods", "9", "571–595"},
    {"Nadeau C, Bengio Y", "2003", "Inference for the generalization error", "Machine Learning", "52", "239–281"},
    {"Uno H, Cai T, Tian L, Wei LJ", "2007",
     "Evaluating prediction rules for t-year survivors with censored regression models",
     "Journal of the American Statistical Association", "102", "527–537"},
    {"Varma S, Simon R", "2006", "Bias in error estimation when using cross-validation for model selection",
     "BMC Bioinformatics", "7", "91"},
    {"Wilson EB", "1927", "Probable inference, the law of succession, and statistical inference",
     "Journal of the American Statistical Association", "22", "209–212"},
});

/// Whether the first number after the first author's name is the work's year.
bool cites(std::string_view text, const Work& work) {
    constexpr std::size_t longestAuthors = 50;
    const std::string_view author = work.firstAuthor();
    for (std::size_t at = text.find(author); at != std::string_view::npos; at = text.find(author, at + 1)) {
        const std::string_view citation = text.substr(at, longestAuthors);
        const std::size_t number = citation.find_first_of("0123456789");
        if (number != std::string_view::npos && citation.substr(number).starts_with(work.year)) {
            return true;
        }
    }
    return false;
}

/// Gathers the sentences of a document.
struct CitingText {
    std::string text;

    void add(std::string_view part) {
        constexpr std::size_t shortestCitation = 9;
        if (part.size() >= shortestCitation) {
            text.append(part).append("\n");
        }
    }

    void operator()(const Heading& /*heading*/) {}
    void operator()(const Paragraph& paragraph) { add(paragraph.text); }
    void operator()(const Estimate& estimate) { add(estimate.remarks()); }
    void operator()(const FigureList& figures) { (*this)(figures.asTable()); }
    void operator()(const Verdict& verdict) { add(verdict.fullText()); }
    void operator()(const Chart& chart) { add(chart.caption); }

    void operator()(const BulletList& list) {
        if (!list.holdsReferences) {
            add(join(list.items, "\n"));
        }
    }

    void operator()(const Table& table) {
        add(table.caption);
        add(table.footnote);
        for (const Table::Row& row : table.rows) {
            for (const std::string& cell : row) {
                add(cell);
            }
        }
    }
};

} // namespace

std::vector<std::string> worksCitedIn(std::string_view text) {
    std::vector<std::string> cited;
    for (const Work& work : works) {
        if (cites(text, work)) {
            cited.push_back(work.text());
        }
    }
    return cited;
}

std::vector<std::string> worksCitedIn(std::span<const Block> blocks) {
    CitingText citing;
    for (const Block& block : blocks) {
        std::visit(citing, block);
    }
    return worksCitedIn(citing.text);
}

std::string toBibtex(std::span<const Block> blocks) {
    const std::vector<std::string> cited = worksCitedIn(blocks);
    std::string entries = cat("% Written by ", programAndVersion(), ".\n");
    for (const Work& work : works) {
        if (!contains(cited, work.text())) {
            continue;
        }
        std::vector<std::string> authors;
        for (const std::string_view author : split(work.authors, ',')) {
            const std::size_t space = author.rfind(' ');
            std::string& name = authors.emplace_back(latexText(trim(author.substr(0, space))) + ",");
            for (const char initial : author.substr(space + 1)) {
                name += cat(" ", initial, ".");
            }
        }
        std::string key = lowerCase(work.firstAuthor());
        std::erase_if(key, [](char c) { return !isAscii(c); });
        entries += cat("\n@article{", key, work.year, ",\n  author = {", join(authors, " and "), "},\n  title = {{",
                       latexText(work.title), "}},\n  journal = {", latexText(work.venue), "},\n  year = {", work.year,
                       "},\n  volume = {", work.volume, "},\n  pages = {", latexText(work.pages), "}\n}\n");
    }
    return entries;
}

std::vector<Block> referenceBlocks(std::vector<std::string> cited) {
    if (cited.empty()) {
        return {};
    }
    return {Heading{"References"}, BulletList{.items = std::move(cited), .holdsReferences = true}};
}

} // namespace ncv::inline report
