#include "core/base/text.h"
#include "core/read/formats/readers.h"

#include <algorithm>
#include <span>

// Each report is rewritten as lines of labelled values, so that the log reader finds its fold and its model.
namespace ncv {
namespace {

using Cells = std::vector<std::string_view>;

Cells cellsOf(std::string_view line) {
    Cells cells = split(trim(line), ' ');
    std::erase(cells, "");
    return cells;
}

bool isReportHeader(std::string_view line) {
    const Cells cells = contains(line, "f1-score") ? cellsOf(line) : Cells();
    return cells.size() >= 4 &&
           std::ranges::equal(std::span(cells).last(4), Cells{"precision", "recall", "f1-score", "support"});
}

/// A class's or an average's precision, recall, F1 and support, or the accuracy and the support.
bool isReportRow(const Cells& cells) {
    const std::size_t numbers = !cells.empty() && cells.front() == "accuracy" ? 2 : 4;
    return cells.size() > numbers && std::ranges::all_of(std::span(cells).last(numbers), looksNumeric);
}

struct Report {
    std::size_t first = 0; ///< The line of its header.
    std::size_t end = 0;
    double support = 0;
};

std::vector<Report> findReports(const Cells& lines) {
    std::vector<Report> reports;
    for (std::size_t first = 0; first < lines.size(); ++first) {
        if (!isReportHeader(lines[first])) {
            continue;
        }
        Report& report = reports.emplace_back(Report{first, first + 1});
        for (; report.end < lines.size(); ++report.end) {
            const Cells cells = cellsOf(lines[report.end]);
            if (!cells.empty() && !isReportRow(cells)) {
                break;
            }
            report.support = cells.empty() ? report.support : parseNumber(cells.back(), DecimalMark::Point).value_or(0);
        }
    }
    return reports;
}

/// Rows of single classes are left out.
std::string asLogLine(const Cells& cells, bool withAccuracy) {
    if (cells.size() == 3) {
        return withAccuracy ? cat("accuracy=", cells[1]) : "";
    }
    if (cells.size() != 6 || cells[1] != "avg") {
        return {};
    }
    const std::string_view kind = cells[0];
    return cat("precision_", kind, "=", cells[2], ", recall_", kind, "=", cells[3], ", f1_", kind, "=", cells[4],
               kind == "weighted" ? cat(", n=", cells[5]) : "");
}

} // namespace

std::optional<Grid> readClassificationReports(std::string_view text) {
    const Cells lines = contains(text, "weighted avg") ? split(text, '\n') : Cells();
    const std::vector<Report> reports = findReports(lines);
    if (reports.empty()) {
        return std::nullopt;
    }
    // A line of its own gives the accuracy with more digits than the report.
    const auto statesAccuracy = [](std::string_view line) {
        const std::string lower = lowerCase(trim(line));
        return lower.starts_with("accuracy:") || lower.starts_with("accuracy =");
    };
    const bool withAccuracy = std::ranges::count_if(lines, statesAccuracy) + 1 < std::ssize(reports) ||
                              std::ranges::none_of(lines, statesAccuracy);

    std::vector<std::string> rewritten(lines.begin(), lines.end());
    double foldRows = 0;
    std::size_t folds = 0;
    for (const Report& report : reports) {
        // A closing report on all the folds' predictions is no fold.
        const bool isPooled = folds > 1 && report.support == foldRows;
        foldRows = isPooled ? 0 : foldRows + report.support;
        folds = isPooled ? 0 : folds + 1;
        rewritten[report.first] = lines[report.first].substr(0, lines[report.first].rfind("precision"));
        for (std::size_t line = report.first + 1; line < report.end; ++line) {
            rewritten[line] = isPooled ? "" : asLogLine(cellsOf(lines[line]), withAccuracy);
        }
    }
    // "Classification report:" must not pass for a model's name.
    for (std::string& line : rewritten) {
        const std::string lower = lowerCase(line);
        if (const std::size_t at = lower.find("classification report"); at != std::string::npos) {
            line.erase(at, lower.compare(at + 21, 5, " for ") == 0 ? 26 : 21);
        }
    }
    std::optional<Grid> grid = readLog(join(rewritten, "\n"));
    if (grid) {
        grid->info.notes.push_back({"classification_reports",
                                    "The accuracy and the averages were read from each classification report, "
                                    "rounded as printed. The scores of single classes were left out."});
    }
    return grid;
}

} // namespace ncv
