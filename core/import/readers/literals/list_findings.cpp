#include "core/import/readers/literals/list_findings.h"

#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/line_kinds.h"
#include "core/import/readers/logs/log_findings.h"
#include "core/import/readers/logs/log_line.h"
#include "core/study/metrics/catalogue.h"
#include "core/table/findings.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ncv {
namespace {

/// A metric that has no list, and is given no more than once for each group, is one of all the folds together.
void dismissLoneMetrics(std::span<const LogLine> lines, std::size_t groups, Grid& grid) {
    std::set<std::string> listed;
    for (std::size_t column = 0; grid.rows() > 0 && column < grid.width(0); ++column) {
        if (const std::string metric = understand(grid.text(0, column)).metric; !metric.empty()) {
            listed.insert(metricKey(metric));
        }
    }
    std::map<std::string, std::vector<const LabelledValue*>> byLabel;
    for (const LogLine& line : lines) {
        for (const LabelledValue& value : line.values) {
            if (line.kind == LogLineKind::Plain && line.bareFractions == 0 && value.topic == Topic::Score) {
                byLabel[value.label].push_back(&value);
            }
        }
    }

    for (const auto& [label, values] : byLabel) {
        if (listed.empty() || values.size() > groups || !namesOnlyMetric(label) ||
            listed.contains(metricKey(understand(label).metric))) {
            continue;
        }
        for (const LabelledValue* value : values) {
            grid.info.findings.dismiss(OmissionReason::Summary, label, value->value, originAt(value->line, 0));
        }
    }
}

/// Tells of the means, times and settings around the lists.
void accountForOtherNumbers(std::span<LogLine> lines, const std::set<std::size_t>& wholeListLines, Findings& findings) {
    for (LogLine& line : lines) {
        if (wholeListLines.contains(line.number)) {
            line = {.number = line.number, .prefix = line.prefix};
        }
        std::erase_if(line.values, [](const LabelledValue& value) { return value.value.starts_with('['); });
        accountForUnreadLine(line, findings);
    }
}

/// Beside the lists, a Markdown table with no folds in its header and a row for a listed model sums that model up.
void dismissTablesOfModels(std::span<const LogLine> lines, const std::set<std::string_view>& models,
                           Findings& findings) {
    const auto namesFold = [](std::string_view cell) {
        return isFoldLabel(trim(cell)) || foldMentionedIn(trim(cell)) || understand(cell).topic == Topic::Fold;
    };
    std::optional<bool> tableHasFolds; // Absent outside a table.
    for (const LogLine& line : lines) {
        if (!line.message.starts_with('|')) {
            tableHasFolds = line.message.empty() ? tableHasFolds : std::nullopt;
            continue;
        }
        const std::vector<std::string_view> cells = split(line.message.substr(1), '|');
        if (std::ranges::none_of(cells, [](std::string_view cell) { return looksNumeric(trim(cell)); }) ||
            !tableHasFolds) {
            tableHasFolds = tableHasFolds.value_or(false) || std::ranges::any_of(cells, namesFold);
        } else if (!*tableHasFolds && models.contains(trim(cells.front()))) {
            findings.dismiss(OmissionReason::Summary, "tables of the models", line.message, originAt(line.number, 0));
        }
    }
}

} // namespace

void accountForTextAroundLists(std::string_view text, const ListsRead& lists, Grid& grid) {
    std::vector<LogLine> lines = parseLog(split(text, '\n'));
    accountForOtherNumbers(lines, lists.wholeLines, grid.info.findings);
    dismissLoneMetrics(lines, lists.groups, grid);
    dismissTablesOfModels(lines, lists.names, grid.info.findings);
}

} // namespace ncv
