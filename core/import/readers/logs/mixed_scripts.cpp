#include "core/import/readers/logs/mixed_scripts.h"

#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_line.h"
#include "core/import/readers/logs/log_records.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// Those of the record's labels of models that no earlier series had. `firstSeries` is by the label's line.
std::vector<LabelledValue> ownModelLabels(const LogRecord& record, std::map<std::size_t, std::size_t>& firstSeries) {
    std::vector<LabelledValue> labels;
    for (const auto& [column, entry] : record.entries) {
        if (entry.topic == Topic::Model &&
            firstSeries.try_emplace(entry.line, record.series).first->second == record.series) {
            labels.push_back(entry);
        }
    }
    return labels;
}

/// Empty unless the label names a metric, and nothing but rows that were held out.
std::string metricOfHeldOutScore(const std::string& label) {
    const ColumnName name = understand(label);
    const bool isHeldOut = name.topic == Topic::Score && name.part <= Part::Outer && !name.isMean;
    return isHeldOut && name.extra.empty() && !name.metric.empty() ? metricKey(name.metric) : "";
}

/// For each column, the series in which more than one record has it. A lone value is a closing score.
std::map<std::size_t, std::set<std::size_t>> seriesByColumn(const LogRecords& log) {
    std::set<std::pair<std::size_t, std::size_t>> seen;
    std::map<std::size_t, std::set<std::size_t>> series;
    for (const LogRecord& record : log.records) {
        for (const auto& [column, entry] : record.entries) {
            if (!seen.emplace(column, record.series).second) {
                series[column].insert(record.series);
            }
        }
    }
    return series;
}

} // namespace

void nameAllSeriesByHeadings(LogRecords& log) {
    std::map<std::size_t, std::string> names;              // By series.
    std::map<std::size_t, std::size_t> firstSeriesOfLabel; // By the label's line.
    std::set<std::string> waysOfNaming;                    // Each label, and "" for a heading.
    for (const LogRecord& record : log.records) {
        std::vector<LabelledValue> givenNames = ownModelLabels(record, firstSeriesOfLabel);
        if (record.headingIsMarked && (givenNames.empty() || givenNames.front().value != record.heading)) {
            givenNames.push_back({.value = record.heading});
        }
        if (givenNames.size() != 1) {
            return;
        }
        const std::string& name = givenNames.front().value;
        if (name.empty() || names.try_emplace(record.series, name).first->second != name) {
            return;
        }
        waysOfNaming.insert(lowerCase(givenNames.front().label));
    }
    if (waysOfNaming.size() < 2) {
        return;
    }
    for (LogRecord& record : log.records) {
        record.heading = names[record.series];
        std::erase_if(record.entries, [](const auto& entry) { return entry.second.topic == Topic::Model; });
    }
}

void joinLabelsOfOneMetric(LogRecords& log) {
    std::map<std::size_t, std::set<std::size_t>> series = seriesByColumn(log);
    // The label that is most plainly an outer score comes first, and takes the others in.
    std::vector<std::pair<Part, std::size_t>> columns;
    for (const auto& [column, own] : series) {
        columns.emplace_back(understand(log.labels[column]).part, column);
    }
    std::ranges::stable_sort(columns, std::greater(), &std::pair<Part, std::size_t>::first);

    std::map<std::string, std::size_t> firstColumns; // By metric.
    std::map<std::size_t, std::size_t> moves;
    for (const auto& [part, column] : columns) {
        const std::set<std::size_t>& own = series.at(column);
        const std::string metric = metricOfHeldOutScore(log.labels[column]);
        const std::size_t first = firstColumns.try_emplace(metric, column).first->second;
        std::set<std::size_t>& joined = series.at(first);
        if (!metric.empty() && std::ranges::none_of(own, [&](std::size_t one) { return joined.contains(one); })) {
            joined.insert(own.begin(), own.end());
            moves[column] = first;
        }
    }

    for (LogRecord& record : log.records) {
        for (const auto& [from, to] : moves) {
            if (!record.entries.contains(from) || !series.at(from).contains(record.series)) {
                continue;
            }
            if (record.entries.contains(to)) {
                log.spare.push_back(record.entries.at(to));
            }
            record.entries[to] = record.entries.at(from);
            record.entries.erase(from);
        }
    }
}

} // namespace ncv
