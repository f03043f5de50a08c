#include "core/import/readers/logs/class_tables.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/table/lines.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace ncv {
namespace {

constexpr std::string_view classColumnNames = "entity|class|label|category|tag";
constexpr std::string_view allClassesLabels = "total|totals|all|overall";

std::vector<std::string> fieldsBetweenBlanks(std::string_view line) {
    const std::vector<std::string_view> fields = splitAtAny(line, " \t");
    return {fields.begin(), fields.end()};
}

/// The names of the columns after the first. Empty if the line is no header of a table of classes.
std::vector<std::string> columnsOfClassTable(std::string_view line) {
    line = trim(line);
    if (!isOneOf(lowerCase(line.substr(0, line.find_first_of(" \t"))), classColumnNames)) {
        return {};
    }
    std::vector<std::string> names = fieldsBetweenBlanks(line);
    names.erase(names.begin());

    // Alone, either letter could mean much else.
    const auto precision = std::ranges::find(names, "P");
    const auto recall = std::ranges::find(names, "R");
    if (precision != names.end() && recall != names.end()) {
        *precision = "precision";
        *recall = "recall";
    }
    if (std::ranges::none_of(names, namesOnlyMetric) || std::ranges::any_of(names, looksNumeric)) {
        return {};
    }
    return names;
}

/// A name of one or more words, and then a number for each column.
bool isRowOfClassTable(std::span<const std::string> fields, std::size_t columns) {
    return fields.size() > columns && std::ranges::all_of(fields.last(columns), looksNumeric);
}

/// The table's rows are the first of `below`. False, and no change, unless just one of them is for all classes.
bool readRowsOfClassTable(std::span<LogLine> below, const std::vector<std::string>& names) {
    std::size_t rows = 0;
    std::vector<std::size_t> totals;
    for (; rows < below.size(); ++rows) {
        const std::vector<std::string> fields = fieldsBetweenBlanks(below[rows].message);
        if (!isRowOfClassTable(fields, names.size())) {
            break;
        }
        if (fields.size() == names.size() + 1 && isOneOf(lowerCase(fields.front()), allClassesLabels)) {
            totals.push_back(rows);
        }
    }
    if (totals.size() != 1) {
        return false;
    }

    for (LogLine& row : below.first(rows)) {
        row = {.number = row.number,
               .source = row.source,
               .prefix = row.prefix,
               .message = row.message,
               .kind = LogLineKind::PerClass};
    }
    LogLine& total = below[totals.front()];
    total.kind = LogLineKind::Plain;
    total.hadScore = true;
    const std::vector<std::string> fields = fieldsBetweenBlanks(total.message);
    for (std::size_t column = 0; column < names.size(); ++column) {
        const Topic topic = understand(names[column]).topic;
        total.values.push_back(
            {.label = names[column], .value = fields[column + 1], .topic = topic, .line = total.number});
    }
    return true;
}

/// In a log that names no folds, the last counter above a table, such as "i = 3", is its fold.
void takeCounterForFold(std::span<LogLine> above) {
    for (std::size_t index = above.size(); index-- > 0;) {
        std::vector<LabelledValue>& values = above[index].values;
        if (values.size() == 1 && values.front().topic == Topic::Counter && isDigits(values.front().value)) {
            values.front().label = "fold";
            values.front().topic = Topic::Fold;
            return;
        }
    }
}

} // namespace

bool mayHoldClassTables(std::string_view text) {
    const auto isHeader = [](std::string_view line) { return !columnsOfClassTable(line).empty(); };
    return std::ranges::count_if(split(text, '\n'), isHeader) > 1;
}

void readClassTables(std::span<LogLine> lines) {
    const bool namesFolds = std::ranges::any_of(lines, foldIn);
    std::size_t previousHeader = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::vector<std::string> names = columnsOfClassTable(lines[index].message);
        if (names.empty() || !readRowsOfClassTable(lines.subspan(index + 1), names)) {
            continue;
        }
        lines[index].kind = LogLineKind::PerClass;
        if (!namesFolds) {
            takeCounterForFold(lines.subspan(previousHeader, index - previousHeader));
        }
        previousHeader = index;
    }
}

} // namespace ncv
