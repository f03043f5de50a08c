#include "core/read/reading_summary.h"

#include "core/read/assembly/exported_settings.h"
#include "core/study/fold_labels.h"
#include "core/study/metric_catalogue.h"

#include <algorithm>

namespace ncv {
namespace {

void addOnce(std::vector<std::string>& list, std::string item) {
    if (list.size() < 1000 && std::ranges::find(list, item) == list.end()) {
        list.push_back(std::move(item));
    }
}

} // namespace

void ReadingSummary::add(const SourceTables& source, const std::vector<Interpretation>& tables) {
    std::ranges::for_each(tables, [this](const Interpretation& table) { addTable(table); });
    const std::vector<std::string> names = tableNames(source);
    for (std::size_t other = 0; other < names.size(); ++other) {
        if (std::ranges::count(tables, other, &Interpretation::table) == 0 &&
            std::ranges::none_of(source.tables, isExportedSummary)) {
            addOnce(ignored_, inQuotes(names[other]));
        }
    }
}

void ReadingSummary::addTable(const Interpretation& table) {
    const Frame& frame = table.frame;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const ColumnMapping& mapped = table.mapping.columns[column];
        const std::string name = frame.names[column].empty() ? "" : frame.label(column);
        const bool isOwnGap = isOneOf(name, "optimism_gap|train_gap");
        if (mapped.role == Role::Ignore && !(name.empty() && column == 0) && !isOwnGap &&
            !contentOf(frame, column).isEmpty()) {
            addOnce(ignored_, name.empty() ? frame.label(column) : inQuotes(name));
        }
        if (!isScore(mapped.role)) {
            continue;
        }
        const bool isOneMetricOfSeveral = name == mapped.metric && table.mapping.columnsWith(Role::Outer).size() > 1;
        if (!name.empty() && !contains(lowerCase(name), keyword(mapped.role)) && table.mapping.scoresAreNamed &&
            !isOneMetricOfSeveral) {
            addOnce(roles_, cat(inQuotes(name), " as ", keyword(mapped.role)));
        }
        if (mapped.mark == DecimalMark::Comma) {
            addOnce(converted_, "decimal commas");
        }
        if (contains(frame.text(0, column), '%')) {
            addOnce(converted_, "percentages");
        }
        if (mapped.negate) {
            addOnce(converted_, cat("the sign of ", inQuotes(name)));
        }
    }
    for (const std::string& row : frame.skipped) {
        addOnce(ignored_, row);
    }

    if (table.orientation == Orientation::FoldsAcross && frame.names.size() > 2) {
        addOnce(converted_, "folds running across");
    }
}

std::string ReadingSummary::text(const Study& study) const {
    const Shape shape = shapeOf(study.models.front().folds);
    std::string line = cat("Read ", shape.repeats > 1 ? cat(counted(shape.repeats, "repeat"), " of ") : "",
                           counted(shape.folds, "fold"));
    if (study.models.size() > 1) {
        line += cat(", ", counted(study.models.size(), "model"));
    }
    if (study.metrics.size() > 1) {
        line += cat(", ", counted(study.metrics.size(), "metric"));
    }
    line += roles_.empty() ? "." : cat(", with ", listInWords(roles_, 4), ".");
    if (!ignored_.empty()) {
        line += cat(" Ignored ", listInWords(ignored_), ".");
    }
    if (!converted_.empty()) {
        line += cat(" Converted ", listInWords(converted_), ".");
    }
    return line;
}

} // namespace ncv
