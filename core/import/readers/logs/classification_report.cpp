#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/line_kinds.h"
#include "core/import/readers/logs/log_findings.h"
#include "core/import/readers/logs/log_line.h"
#include "core/import/readers/logs/printed_reports.h"
#include "core/import/readers/readers.h"
#include "core/study/metrics/catalogue.h"
#include "core/table/findings.h"
#include "core/table/grid.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Works out the model and the fold of each printed report, and makes a row of it.
namespace ncv {
namespace {

using Reports = std::vector<PrintedReport>;

/// The reports of each model on each part of the rows, in their order.
using ReportSeries = std::map<std::pair<std::string, std::optional<Part>>, std::vector<const PrintedReport*>>;

double supportOf(const PrintedReport& report) {
    return parseNumber(report.support, DecimalMark::Point).value_or(0);
}

std::size_t headerLineOf(const PrintedReport& report) {
    return report.first + 1;
}

template <typename Value>
std::size_t countDistinct(const Reports& reports, Value PrintedReport::* member) {
    std::set<Value> values;
    for (const PrintedReport& report : reports) {
        values.insert(report.*member);
    }
    return values.size();
}

/// Removes the reports on all folds together and on a final hold-out set, and returns their lines.
std::vector<std::string> dropClosingReports(Reports& reports) {
    constexpr std::size_t fewestFolds = 2;
    // A word such as "final" tells nothing if it stands above half of the reports or more.
    const bool summariesAreFew = 2 * std::ranges::count_if(reports, &PrintedReport::isSummary) < std::ssize(reports);

    std::vector<std::string> droppedLines;
    Reports kept;
    double rowsSoFar = 0;
    for (std::size_t index = 0; index < reports.size(); ++index) {
        PrintedReport& report = reports[index];
        const bool mayClose = report.fold.empty() && index >= fewestFolds;
        const bool isHeadedAsSummary = summariesAreFew && report.isSummary;
        const bool coversAllFolds = supportOf(report) == rowsSoFar;

        if (mayClose && (isHeadedAsSummary || coversAllFolds)) {
            droppedLines.push_back(cat(headerLineOf(report)));
            rowsSoFar = 0;
        } else {
            rowsSoFar += supportOf(report);
            kept.push_back(std::move(report));
        }
    }
    reports = std::move(kept);
    return droppedLines;
}

/// If so, there is one model, whatever else is written between its folds.
bool eachFoldComesOnce(const Reports& reports) {
    std::set<std::pair<std::string, std::optional<Part>>> seen;
    std::string fold;
    for (const PrintedReport& report : reports) {
        if (!report.fold.empty()) {
            fold = report.fold;
        }
        const bool isNew = seen.emplace(fold, report.part).second;
        if (fold.empty() || !isNew) {
            return false;
        }
    }
    return true;
}

/// A heading names a model unless it stands above every fold. A name holds until the next one.
void nameModels(Reports& reports, std::size_t parts) {
    std::map<std::string, std::size_t> uses;
    for (const PrintedReport& report : reports) {
        for (const std::string& heading : report.headings) {
            ++uses[heading];
        }
    }

    const bool needsHeadings = reports.front().model.empty() && !eachFoldComesOnce(reports);
    std::string model;
    for (PrintedReport& report : reports) {
        for (const std::string& heading : report.headings) {
            const bool isAboveEveryFold = uses[heading] * parts >= reports.size();
            if (needsHeadings && !isAboveEveryFold) {
                model = heading;
            }
        }

        if (report.model.empty()) {
            report.model = model;
        } else {
            model = report.model;
        }
    }
}

/// A fold's label holds until the next one.
void carryFoldLabelsDown(Reports& reports) {
    std::string fold;
    for (PrintedReport& report : reports) {
        if (report.fold.empty()) {
            report.fold = fold;
        } else {
            fold = report.fold;
        }
    }
}

/// Folds are of about one size, so a much larger report may be of the training rows.
bool differTooMuchForFolds(const PrintedReport& a, const PrintedReport& b) {
    constexpr double largestRatio = 1.5;
    constexpr double spareRows = 2; // In small folds, a row or two make a large ratio.
    const auto [least, most] = std::minmax({supportOf(a), supportOf(b)});
    return most > largestRatio * least + spareRows;
}

void refuseUnevenSeries(const ReportSeries& series) {
    const std::size_t folds = series.begin()->second.size();
    for (const auto& [key, members] : series) {
        if (members.size() != folds) {
            throw Refusal("unlabelled_reports",
                          cat("The headings down to here part the reports into runs of ", folds, " and ",
                              members.size(), " folds."),
                          {"Put the model and the fold above each report, as in \"SVM, fold 1\"."},
                          {.line = headerLineOf(*members.front())});
        }
    }
}

/// Counts the folds of each series in order. Refuses reports whose sizes or numbers make that doubtful.
void numberFolds(Reports& reports) {
    ReportSeries series;
    for (PrintedReport& report : reports) {
        auto& earlier = series[{report.model, report.part}];
        report.fold = cat(earlier.size() + 1);

        if (!earlier.empty() && differTooMuchForFolds(report, *earlier.front())) {
            throw Refusal("unlabelled_reports",
                          cat("This report is of ", report.support, " rows and that at line ",
                              headerLineOf(*earlier.front()), " of ", earlier.front()->support,
                              ", so they may not both be folds."),
                          {R"(Put "Fold 1", "Train" or "Test" above each, or remove those that are not folds.)"},
                          {.line = headerLineOf(report)});
        }
        earlier.push_back(&report);
    }
    refuseUnevenSeries(series);
}

/// Replaces the report's own score of that metric, if it has one, since a line of its own has more digits.
void addOrReplaceScore(PrintedReport& report, const LabelledValue& value) {
    const auto metricOf = [](const LabelledValue& score) { return metricKey(score.label); };
    const auto same = std::ranges::find(report.scores, metricOf(value), metricOf);
    if (same == report.scores.end()) {
        report.scores.push_back(value);
    } else {
        *same = value;
    }
}

/// Adds the values that stand once on this side of every report, such as the AUC or the best parameters.
void addValuesBeside(Reports& reports, std::vector<LabelledValue> PrintedReport::* side) {
    const PrintedReport& firstReport = reports.front();
    for (const LabelledValue& candidate : firstReport.*side) {
        const auto hasLabel = [&](const LabelledValue& value) { return value.label == candidate.label; };
        const auto hasItOnce = [&](const PrintedReport& report) {
            return std::ranges::count_if(report.*side, hasLabel) == 1;
        };

        // What stands below one report stands above the next. The lines above the first tell whose it is.
        const bool belongsToNextReport =
            side == &PrintedReport::valuesBelow && std::ranges::any_of(firstReport.valuesAbove, hasLabel);
        if (belongsToNextReport || !std::ranges::all_of(reports, hasItOnce)) {
            continue;
        }
        for (PrintedReport& report : reports) {
            addOrReplaceScore(report, *std::ranges::find_if(report.*side, hasLabel));
        }
    }
}

std::string partCell(std::optional<Part> part) {
    if (part == Part::Train) {
        return "train";
    }
    if (part == Part::Validation) {
        return "validation";
    }
    return "test";
}

/// The columns that follow those of the fold and its size.
struct ReportColumns {
    bool hasModel = false;
    bool hasPart = false;
    std::vector<std::string> scores;
};

std::vector<std::string> reportHeader(const ReportColumns& columns) {
    std::vector<std::string> names{"fold", "n"};
    if (columns.hasModel) {
        names.emplace_back("model");
    }
    if (columns.hasPart) {
        names.emplace_back("part");
    }
    names.insert(names.end(), columns.scores.begin(), columns.scores.end());
    return names;
}

void addReportRow(Grid& grid, const PrintedReport& report, const ReportColumns& columns) {
    const Origin header = originAt(headerLineOf(report), 0);
    grid.startRow();
    grid.add(report.fold, header);
    grid.add(report.support, originAt(report.end, 0));
    if (columns.hasModel) {
        grid.add(report.model.empty() ? "unnamed" : report.model, header);
    }
    if (columns.hasPart) {
        grid.add(partCell(report.part), header);
    }

    for (const std::string& label : columns.scores) {
        const auto score = std::ranges::find(report.scores, label, &LabelledValue::label);
        if (score == report.scores.end()) {
            grid.add("", header);
        } else {
            grid.add(score->value, originAt(score->line, 0));
        }
    }
}

/// A row for each report, with the scores that the first one has.
Grid gridOfReports(const Reports& reports) {
    ReportColumns columns{.hasModel = countDistinct(reports, &PrintedReport::model) > 1,
                          .hasPart = countDistinct(reports, &PrintedReport::part) > 1};
    for (const LabelledValue& score : reports.front().scores) {
        columns.scores.push_back(score.label);
    }

    Grid grid;
    grid.info.hasHeaderRow = true;
    grid.addRow(reportHeader(columns), headerLineOf(reports.front()));
    for (const PrintedReport& report : reports) {
        addReportRow(grid, report, columns);
    }
    return grid;
}

Diagnostic noteOnReports(const std::vector<std::string>& droppedLines) {
    std::string note = "The accuracy and the averages were read from each classification report, rounded as printed; "
                       "single classes were left out.";
    if (!droppedLines.empty()) {
        note += cat(" The closing report at line ", listInWords(droppedLines), " is no fold, and was skipped.");
    }
    return Diagnostic::note("classification_reports", std::move(note));
}

/// Dismisses what the cells leave of each report: its classes, a score that a line of its own gives with more digits,
/// and all of a report that is not among those `read`.
void dismissRestOfReports(const Reports& all, const Reports& read, std::span<const LogLine> lines, Findings& findings) {
    for (const PrintedReport& report : all) {
        const bool isRead = std::ranges::binary_search(read, report.first, {}, &PrintedReport::first);
        for (const LogLine& line : lines.subspan(report.first + 1, report.end - report.first - 1)) {
            const Origin origin = originAt(line.number, 0);
            if (std::ranges::count(report.scores, line.number, &LabelledValue::line) == 0) {
                findings.dismiss(OmissionReason::PerClass, "single classes", line.source, origin);
            } else if (isRead) {
                findings.dismiss(OmissionReason::Repetition, "classification report", line.source, origin);
            } else {
                findings.dismiss(OmissionReason::Summary, "a report that is no fold's", line.source, origin);
            }
        }
    }
}

void accountForLinesBetween(const Reports& all, std::span<const LogLine> lines, Findings& findings) {
    auto next = all.begin();
    for (const LogLine& line : lines) {
        if (next != all.end() && line.number > next->end) {
            ++next;
        }
        if (next != all.end() && line.number > headerLineOf(*next)) {
            continue;
        }
        // The reports are the outer folds, so scikit-learn's "[CV 2/5]" lines between them are those of a search.
        if (trim(line.message).starts_with("[CV")) {
            findings.dismiss(OmissionReason::Progress, "the inner search", line.message, originAt(line.number, 0));
            continue;
        }
        accountForUnreadLine(line, findings);
    }
}

/// With one report for each model, the folds' scores can only stand in the other lines.
Grid readAroundReports(std::vector<std::string> lines, const Reports& reports) {
    for (const PrintedReport& report : reports) {
        std::ranges::fill(std::span(lines).subspan(report.first, report.end - report.first), "");
    }

    const std::string rest = join(lines, "\n");
    for (const auto read : {readLabelledLists, readLog, readPrinted}) {
        if (auto grid = read(rest)) {
            return std::move(*grid);
        }
    }
    throw Refusal(codes::noScores, "There is no classification report for each fold.",
                  {"Print one in every outer fold, or give a list of the folds' scores."});
}

} // namespace

std::optional<Grid> readClassificationReports(std::string_view text) {
    // An escaped line break shows that the reports are inside strings, as in JSON, which has its own reader.
    if (!contains(text, "f1-score") || contains(text, "\\n")) {
        return std::nullopt;
    }
    const std::string plain = replaceAll(text, "\u00A0", " ");
    const std::vector<std::string_view> lines = split(plain, '\n');
    const std::vector<LogLine> parsed = parseLog(lines);
    const Reports all = findPrintedReports(lines, parsed);
    if (all.empty()) {
        return std::nullopt;
    }

    Reports reports = all;
    const std::vector<std::string> droppedLines = dropClosingReports(reports);
    const std::size_t parts = countDistinct(reports, &PrintedReport::part);
    nameModels(reports, parts);

    const std::size_t models = countDistinct(reports, &PrintedReport::model);
    if (reports.size() <= models * parts) {
        Grid grid = readAroundReports({lines.begin(), lines.end()}, all);
        dismissRestOfReports(all, {}, parsed, grid.info.findings);
        return grid;
    }
    if (parts == 1 && reports.front().part == Part::Train) {
        throw Refusal("no_outer_scores", "Every classification report is of the training rows.",
                      {"Print one of each fold's held-out rows."});
    }

    if (reports.front().fold.empty()) {
        numberFolds(reports);
    } else {
        carryFoldLabelsDown(reports);
    }
    addValuesBeside(reports, &PrintedReport::valuesAbove);
    addValuesBeside(reports, &PrintedReport::valuesBelow);

    Grid grid = gridOfReports(reports);
    dismissRestOfReports(all, reports, parsed, grid.info.findings);
    accountForLinesBetween(all, parsed, grid.info.findings);
    grid.info.findings.notes.push_back(noteOnReports(droppedLines));
    return grid;
}

} // namespace ncv
