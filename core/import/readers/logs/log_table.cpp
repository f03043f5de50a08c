#include "core/import/readers/logs/log_table.h"

#include "core/base/omission.h"
#include "core/import/names/announcements.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_findings.h"
#include "core/import/readers/logs/log_records.h"
#include "core/import/readers/logs/mixed_scripts.h"
#include "core/import/readers/logs/recaps.h"
#include "core/import/readers/logs/unscored_models.h"
#include "core/table/findings.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// A label met once or twice is a setting or a closing remark, not something that each fold has, unless there are
/// hardly more records than that.
bool isRegularLabel(std::size_t uses, std::size_t records) {
    if (uses == 0) {
        return false;
    }
    if (uses == 1) {
        return records == 1;
    }
    const bool isInOverAThird = 3 * uses > records;
    return uses > 2 || isInOverAThird;
}

using NameSource = std::string LogRecord::*;

bool givesEachRecordAName(const LogRecords& log, NameSource source) {
    std::set<std::string_view> names;
    for (const LogRecord& record : log.records) {
        names.insert(record.*source);
    }
    return names.size() > 1 && !names.contains("");
}

bool tellsFoldsApart(const LogRecords& log, NameSource source) {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    return std::ranges::all_of(
        log.records, [&](const LogRecord& record) { return seen.emplace(record.*source, record.fold).second; });
}

/// The words before the values, above the folds or within each fold. Null if none of them name models.
NameSource sourceOfModelNames(const LogRecords& log) {
    std::vector sources{&LogRecord::subject, &LogRecord::heading};
    if (log.announcesModelsInFolds) {
        sources.push_back(&LogRecord::announced);
    }
    std::erase_if(sources, [&](NameSource source) { return !givesEachRecordAName(log, source); });
    if (sources.empty()) {
        return nullptr;
    }
    const auto best = std::ranges::find_if(sources, [&](NameSource source) { return tellsFoldsApart(log, source); });
    return best == sources.end() ? sources.front() : *best;
}

/// Whether a label names the records' models. One that is given once, above several series, is only a setting.
bool labelsNameModels(const LogRecords& log) {
    std::set<std::size_t> lines;
    for (const LogRecord& record : log.records) {
        for (const auto& [column, entry] : record.entries) {
            if (entry.topic == Topic::Model) {
                lines.insert(entry.line);
            }
        }
    }
    const bool hasOneSeries = log.records.front().series == log.records.back().series;
    return lines.size() > 1 || (lines.size() == 1 && hasOneSeries);
}

/// The "BENCH" of "[BENCH] Evaluating SVM" is no part of a name if every series has it.
void dropSharedTag(LogRecords& log) {
    const std::string& first = log.records.front().heading;
    const std::string tag = first.substr(0, first.find(' ')) + ' ';
    const auto announcesAfterTag = [&](const LogRecord& record) {
        return record.heading.starts_with(tag) && isAnnouncement(record.heading.substr(tag.size()));
    };
    if (std::ranges::all_of(log.records, announcesAfterTag)) {
        for (LogRecord& record : log.records) {
            record.heading = nameInHeading(record.heading.substr(tag.size()));
        }
    }
}

/// Where no label names the model, other words may. Returns whether anything names models.
bool addModelColumn(LogRecords& log) {
    if (labelsNameModels(log)) {
        return true;
    }
    const NameSource source = sourceOfModelNames(log);
    if (source == nullptr) {
        return false;
    }

    // "Train" and "Test" are not two models.
    const bool areParts = std::ranges::all_of(
        log.records, [&](const LogRecord& record) { return partNamed(record.*source).has_value(); });
    for (LogRecord& record : log.records) {
        if (!areParts) {
            std::erase_if(record.entries, [](const auto& entry) { return entry.second.topic == Topic::Model; });
        }
        record.entries[log.labels.size()] = {.value = record.*source, .topic = Topic::Model, .line = record.line};
    }
    log.labels.emplace_back(areParts ? "part" : "model");
    return !areParts;
}

using ValuePlaces = std::set<std::pair<std::size_t, std::string>>; // Each value's line and label.

/// A closing score, a list of the scores, or a setting that heads the next series.
bool mayFollowFolds(const LabelledValue& value, const ValuePlaces& closing) {
    const bool isSetting = value.topic != Topic::Score && isUsualHyperparameter(value.label);
    return closing.contains({value.line, value.label}) || value.value.starts_with('[') || isSetting;
}

/// A closing score comes once for each model, so with many models its count alone would pass for a fold's.
std::vector<bool> regularColumns(const LogRecords& log, const ValuePlaces& closing) {
    std::vector<std::size_t> uses(log.labels.size());
    std::vector<std::size_t> closingUses(log.labels.size());
    for (std::size_t row = 0; row < log.records.size(); ++row) {
        const LogRecord& record = log.records[row];
        const bool endsSeries = row + 1 == log.records.size() || log.records[row + 1].series != record.series;
        const bool startsSeries = row == 0 || log.records[row - 1].series != record.series;
        for (const auto& [column, entry] : record.entries) {
            ++uses[column];
            if (endsSeries && !startsSeries && mayFollowFolds(entry, closing)) {
                ++closingUses[column];
            }
        }
    }

    std::vector<bool> isRegular;
    for (std::size_t column = 0; column < uses.size(); ++column) {
        isRegular.push_back(uses[column] > closingUses[column] && isRegularLabel(uses[column], log.records.size()));
    }
    return isRegular;
}

/// Values in irregular columns become spare ones.
LogTable tableOfRecords(LogRecords& log, const std::vector<bool>& isRegular) {
    LogTable table;
    Grid& grid = table.grid;
    grid.info.hasHeaderRow = true;
    grid.startRow();
    std::vector<std::size_t> columns;
    std::vector<bool> isHeldOut;
    for (std::size_t column = 0; column < log.labels.size(); ++column) {
        isHeldOut.push_back(understand(log.labels[column]).part < Part::Inner);
        if (isRegular[column]) {
            columns.push_back(column);
            grid.add(log.labels[column], originAt(log.records.front().line, 0));
        }
    }

    for (LogRecord& record : log.records) {
        grid.startRow();
        bool isScored = false;
        for (const std::size_t column : columns) {
            const LabelledValue& entry = record.entries[column];
            isScored = isScored || (isHeldOut[column] && givesScore(entry));
            // The first cell gives the row its place, so a model's name from far above has the record's line.
            const bool hasOwnLine = entry.line > 0 && (column != columns.front() || !isContext(entry.topic));
            grid.add(entry.value, originAt(hasOwnLine ? entry.line : record.line, 0));
        }
        table.scoredRows += isScored ? 1 : 0;

        for (const auto& [column, entry] : record.entries) {
            if (!isRegular[column]) {
                log.spare.push_back(entry);
            }
        }
    }
    return table;
}

/// Adds each spare score that is the mean of the series above it, though its label is that of the folds.
void addUnlabelledMeans(const LogRecords& log, ValuePlaces& closing) {
    if (log.records.front().fold.empty()) {
        return;
    }
    std::map<std::pair<std::size_t, std::string>, NumberSample> samples; // By series and label.
    for (const LogRecord& record : log.records) {
        for (const auto& [column, entry] : record.entries) {
            if (const auto number = givesScore(entry) ? PrintedNumber::read(entry.value) : std::nullopt) {
                samples[{record.series, entry.label}].add(*number);
            }
        }
    }

    std::set<std::pair<std::size_t, std::string>> checked; // Once each, which keeps the time linear.
    for (const LabelledValue& value : log.spare) {
        const auto below = std::ranges::upper_bound(log.records, value.line, {}, &LogRecord::line);
        const auto number = PrintedNumber::read(value.value);
        if (below == log.records.begin() || !number) {
            continue;
        }
        const std::pair key{std::prev(below)->series, value.label};
        if (checked.insert(key).second && samples[key].isSummedUpBy(*number, Statistic::Mean)) {
            closing.emplace(value.line, value.label);
        }
    }
}

/// A number beside the scores that is the same for every model on each fold is about the fold's rows, as the share of
/// a class is.
void dismissFactsOfFolds(std::span<const LogLine> lines, Findings& findings) {
    std::map<std::string, std::vector<const LogLine*>> byFold;
    for (const LogLine& line : lines) {
        const bool isScore = std::ranges::count(line.values, line.lastBareFraction, &LabelledValue::value) > 0;
        if (line.kind == LogLineKind::Plain && line.bareFractions == 1 && !isScore && hasScore(line) &&
            foldIn(line) != nullptr) {
            byFold[foldIn(line)->value].push_back(&line);
        }
    }
    for (const auto& [fold, members] : byFold) {
        const LogLine& first = *members.front();
        const auto agrees = [&](const LogLine* line) { return line->lastBareFraction == first.lastBareFraction; };
        if (members.size() < 2 || !std::ranges::all_of(members, agrees)) {
            return;
        }
    }
    for (const auto& [fold, members] : byFold) {
        for (const LogLine* line : members) {
            findings.dismiss(OmissionReason::NotAScore, "figures that all models share", line->lastBareFraction,
                             originAt(line->number, 0));
        }
    }
}

void accountForLines(std::span<const LogLine> lines, const std::vector<LogRecord>& records, Findings& findings) {
    std::string model;
    auto next = records.begin();
    const std::vector<bool> isLeftToAudit = areProgressOfUnscoredModels(lines);
    for (const LogLine& line : lines) {
        for (; next != records.end() && next->line <= line.number; ++next) {
            for (const auto& [column, entry] : next->entries) {
                if (entry.topic == Topic::Model) {
                    model = entry.value;
                }
            }
        }
        if (!isLeftToAudit[&line - lines.data()]) {
            accountForLine(line, model, findings);
        }
    }
}

} // namespace

std::optional<LogTable> tableOfLog(std::span<const LogLine> lines) {
    LogRecords log = recordsOfLog(lines);
    if (log.records.empty()) {
        return std::nullopt;
    }
    Findings findings;
    mergeRecaps(log, findings);
    dismissListedRecaps(log, lines, findings);
    dropSharedTag(log);
    nameAllSeriesByHeadings(log);
    if (addModelColumn(log)) {
        joinLabelsOfOneMetric(log);
    }
    dismissFactsOfFolds(lines, findings);
    accountForLines(lines, log.records, findings);

    ValuePlaces closing;
    for (const LabelledValue& value : log.closing) {
        closing.emplace(value.line, value.label);
    }
    addUnlabelledMeans(log, closing);
    LogTable table = tableOfRecords(log, regularColumns(log, closing));
    for (const LabelledValue& value : log.spare) {
        if (closing.contains({value.line, value.label}) && !value.value.starts_with('[')) {
            findings.dismiss(OmissionReason::Summary, value.label, value.value, originAt(value.line, 0));
        } else {
            accountForSpareValue(value, findings);
        }
    }
    table.grid.info.findings = std::move(findings);
    return table;
}

} // namespace ncv
