#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_line.h"
#include "core/import/readers/logs/printed_reports.h"
#include "core/import/readers/readers.h"
#include "core/study/metrics/catalogue.h"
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

double supportOf(const PrintedReport& report) {
    return parseNumber(report.support, DecimalMark::Point).value_or(0);
}

/// Removes the reports on all folds together and on a final hold-out set, and returns their lines.
std::vector<std::string> dropClosingReports(Reports& reports) {
    const bool headingsTell = 2 * std::ranges::count_if(reports, &PrintedReport::sumsUp) < std::ssize(reports);
    std::vector<std::string> lines;
    Reports kept;
    double rows = 0;
    std::size_t folds = 0;
    for (PrintedReport& report : reports) {
        const bool closes =
            report.fold.empty() && folds > 1 && ((headingsTell && report.sumsUp) || supportOf(report) == rows);
        rows = closes ? 0 : rows + supportOf(report);
        folds += 1;
        closes ? lines.push_back(cat(report.first + 1)) : kept.push_back(std::move(report));
    }
    reports = std::move(kept);
    return lines;
}

/// Then there is one model, whatever else is written between its folds.
bool eachFoldComesOnce(const Reports& reports) {
    std::set<std::pair<std::string, std::optional<Part>>> seen;
    std::string fold;
    return std::ranges::all_of(reports, [&](const PrintedReport& report) {
        fold = report.fold.empty() ? fold : report.fold;
        return !fold.empty() && seen.emplace(fold, report.part).second;
    });
}

/// A heading names a model unless it stands above every fold. A name holds until the next one.
void nameModels(Reports& reports, std::size_t parts) {
    std::map<std::string, std::size_t> uses;
    for (const PrintedReport& report : reports) {
        std::ranges::for_each(report.headings, [&](const std::string& heading) { ++uses[heading]; });
    }
    const bool needsHeadings = reports.front().model.empty() && !eachFoldComesOnce(reports);
    std::string model;
    for (PrintedReport& report : reports) {
        for (const std::string& heading : report.headings) {
            model = needsHeadings && uses[heading] * parts < reports.size() ? heading : model;
        }
        report.model = model = report.model.empty() ? model : report.model;
    }
}

/// A fold's label holds until the next one. Without labels, a series is counted in order.
void labelFolds(Reports& reports) {
    const bool areLabelled = !reports.front().fold.empty();
    std::map<std::pair<std::string, std::optional<Part>>, std::vector<const PrintedReport*>> series;
    std::string fold;
    for (PrintedReport& report : reports) {
        auto& earlier = series[{report.model, report.part}];
        fold = report.fold.empty() ? fold : report.fold;
        report.fold = areLabelled ? fold : cat(earlier.size() + 1);
        const auto [least, most] =
            std::minmax({supportOf(report), supportOf(earlier.empty() ? report : *earlier.front())});
        if (!areLabelled && most > 1.5 * least + 2) {
            throw Refusal("unlabelled_reports",
                          cat("This report is of ", report.support, " rows and that at line ",
                              earlier.front()->first + 1, " of ", earlier.front()->support,
                              ", so they may not both be folds."),
                          {R"(Put "Fold 1", "Train" or "Test" above each, or remove those that are not folds.)"},
                          {.line = report.first + 1});
        }
        earlier.push_back(&report);
    }
    const std::size_t folds = series.begin()->second.size();
    for (const auto& [key, members] : series) {
        if (!areLabelled && members.size() != folds) {
            throw Refusal("unlabelled_reports",
                          cat("The headings down to here part the reports into runs of ", folds, " and ",
                              members.size(), " folds."),
                          {"Put the model and the fold above each report, as in \"SVM, fold 1\"."},
                          {.line = members.front()->first + 1});
        }
    }
}

/// Adds the values that stand once beside every report, such as the AUC or the best parameters.
void addValuesBeside(Reports& reports, std::vector<LabelledValue> PrintedReport::* side) {
    for (const LabelledValue& wanted : std::vector(reports.front().*side)) {
        const auto isWanted = [&](const LabelledValue& value) { return value.label == wanted.label; };
        const bool isTaken =
            side == &PrintedReport::valuesBelow && std::ranges::any_of(reports.front().valuesAbove, isWanted);
        if (isTaken || !std::ranges::all_of(reports, [&](const PrintedReport& report) {
                return std::ranges::count_if(report.*side, isWanted) == 1;
            })) {
            continue;
        }
        for (PrintedReport& report : reports) {
            // A line of its own has more digits than the report.
            const auto same = std::ranges::find(report.scores, metricKey(wanted.label),
                                                [](const LabelledValue& score) { return metricKey(score.label); });
            (same == report.scores.end() ? report.scores.emplace_back() : *same) =
                *std::ranges::find_if(report.*side, isWanted);
        }
    }
}

Grid gridOf(const Reports& reports, bool withParts) {
    const bool withModels =
        std::ranges::count(reports, reports.front().model, &PrintedReport::model) < std::ssize(reports);
    const auto cellsOf = [&](const PrintedReport& report, bool asHeader) {
        std::vector<LabelledValue> values{{"fold", report.fold}, {"n", report.support}};
        if (withModels) {
            values.push_back({"model", report.model.empty() ? "unnamed" : report.model});
        }
        if (withParts) {
            const std::string heldOut = report.part == Part::Validation ? "validation" : "test";
            values.push_back({"part", report.part == Part::Train ? "train" : heldOut});
        }
        for (const LabelledValue& column : reports.front().scores) {
            const auto own = std::ranges::find(report.scores, column.label, &LabelledValue::label);
            values.push_back({column.label, own == report.scores.end() ? "" : own->value});
        }
        std::vector<std::string> cells;
        std::ranges::transform(values, std::back_inserter(cells),
                               asHeader ? &LabelledValue::label : &LabelledValue::value);
        return cells;
    };
    Grid grid;
    grid.info.hasHeaderRow = true;
    grid.addRow(cellsOf(reports.front(), true), reports.front().first + 1);
    std::ranges::for_each(reports,
                          [&](const PrintedReport& report) { grid.addRow(cellsOf(report, false), report.first + 1); });
    return grid;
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
    throw Refusal("no_scores", "There is no classification report for each fold.",
                  {"Print one in every outer fold, or give a list of the folds' scores."});
}

} // namespace

std::optional<Grid> readClassificationReports(std::string_view text) {
    const std::string plain =
        contains(text, "f1-score") && !contains(text, "\\n") ? replaceAll(text, "\u00A0", " ") : "";
    const std::vector<std::string_view> lines = split(plain, '\n');
    const Reports all = findPrintedReports(lines);
    if (all.empty()) {
        return std::nullopt;
    }

    Reports reports = all;
    const std::vector<std::string> dropped = dropClosingReports(reports);
    std::set<std::optional<Part>> parts;
    std::ranges::transform(reports, std::inserter(parts, parts.end()), &PrintedReport::part);
    nameModels(reports, parts.size());
    std::set<std::string> models;
    std::ranges::transform(reports, std::inserter(models, models.end()), &PrintedReport::model);
    if (reports.size() <= models.size() * parts.size()) {
        return readAroundReports({lines.begin(), lines.end()}, all);
    }
    if (parts.size() == 1 && reports.front().part == Part::Train) {
        throw Refusal("no_outer_scores", "Every classification report is of the training rows.",
                      {"Print one of each fold's held-out rows."});
    }
    labelFolds(reports);
    addValuesBeside(reports, &PrintedReport::valuesAbove);
    addValuesBeside(reports, &PrintedReport::valuesBelow);

    Grid grid = gridOf(reports, parts.size() > 1);
    std::string note = "The accuracy and the averages were read from each classification report, rounded as printed; "
                       "single classes were left out.";
    if (!dropped.empty()) {
        note += cat(" The closing report at line ", listInWords(dropped), " is no fold, and was skipped.");
    }
    grid.info.notes.push_back(Diagnostic::note("classification_reports", std::move(note)));
    return grid;
}

} // namespace ncv
