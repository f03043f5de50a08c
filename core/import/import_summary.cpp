#include "core/import/import_summary.h"

#include "core/base/keywords.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/import/assembly/exported_settings.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

void addOnce(std::vector<std::string>& list, std::string item) {
    constexpr std::size_t mostItems = 1000; // The line names only a few, and the search is linear.
    if (list.size() < mostItems && std::ranges::find(list, item) == list.end()) {
        list.push_back(std::move(item));
    }
}

/// False for an index, for an empty column, and for the gaps of our own CSV, which are computed again.
bool holdsInformation(const Frame& frame, std::size_t column) {
    const bool isIndex = column == 0 && frame.names[column].empty();
    const bool isExportedGap = isOneOf(frame.names[column], "optimism_gap|train_gap");
    return !isIndex && !isExportedGap && !contentOf(frame, column).isEmpty();
}

Place startOf(const Frame& frame) {
    if (frame.rows.empty()) {
        return {.sheet = frame.grid->info.name};
    }
    return frame.grid->placeOfRow(frame.rows.front());
}

/// "3 repeats of 5 folds, 2 models".
std::string sizeText(const Study& study) {
    const Shape shape = shapeOf(study.models.front().folds);
    std::string text = counted(shape.folds, "fold");
    if (shape.repeats > 1) {
        text = cat(counted(shape.repeats, "repeat"), " of ", text);
    }

    std::set<std::string_view> models;
    for (const Model& model : study.models) {
        models.insert(model.name);
    }

    const auto addIfSeveral = [&](std::size_t count, std::string_view noun) {
        if (count > 1) {
            text += cat(", ", counted(count, noun));
        }
    };
    addIfSeveral(study.dataSets.size(), "data set");
    addIfSeveral(models.size(), "model");
    addIfSeveral(study.metrics.size(), "metric");
    return text;
}

} // namespace

void ImportSummary::add(const SourceTables& source, const std::vector<Interpretation>& tables) {
    sources_.push_back({std::filesystem::path(source.name).filename().string(), source.encoding});
    if (!source.encoding.empty() && source.encoding != "UTF-8") {
        addOnce(converted_, cat("text in ", source.encoding));
    }
    for (const Interpretation& table : tables) {
        addTable(table);
    }

    // The other tables of our own CSV hold only what follows from the folds.
    if (std::ranges::none_of(source.tables, isExportedSummary)) {
        addUnreadTables(source, tables);
    }
}

void ImportSummary::addUnreadTables(const SourceTables& source, const std::vector<Interpretation>& read) {
    const std::vector<std::string> names = tableNames(source);
    for (std::size_t table = 0; table < names.size(); ++table) {
        const bool wasRead = std::ranges::count(read, table, &Interpretation::table) > 0;
        if (!wasRead) {
            leaveOut({startOf(source.tables[table]), names[table], OmissionReason::OtherTable});
        }
    }
}

void ImportSummary::leaveOut(Omission omission) {
    omission.place.source = sources_.back().name;
    leftOut_.push_back(std::move(omission));
}

void ImportSummary::addTable(const Interpretation& table) {
    const Frame& frame = table.frame;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const ColumnMapping& mapped = table.mapping.columns[column];
        if (isScore(mapped.role)) {
            addScoreColumn(table, column);
        } else if (mapped.role == Role::Ignore && holdsInformation(frame, column)) {
            leaveOut({frame.placeOfColumn(column), frame.label(column), mapped.whyIgnored});
        }
    }
    for (const Omission& row : frame.skipped) {
        leaveOut(row);
    }

    // A single row of scores, which becomes two columns, is just a list and not worth a mention.
    if (table.orientation == Orientation::FoldsAcross && frame.names.size() > 2) {
        addOnce(converted_, "folds running across");
    }
}

void ImportSummary::addScoreColumn(const Interpretation& table, std::size_t column) {
    const Frame& frame = table.frame;
    const ColumnMapping& mapped = table.mapping.columns[column];
    std::string name;
    if (!frame.names[column].empty()) {
        name = frame.label(column);
    }

    const bool isOneMetricOfSeveral = name == mapped.metric && table.mapping.columnsWith(Role::Outer).size() > 1;
    const bool roleIsPlain = name.empty() || contains(lowerCase(name), keyword(mapped.role)) || isOneMetricOfSeveral;
    if (table.mapping.scoresAreNamed && !roleIsPlain) {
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

std::string ImportSummary::text(const Study& study) const {
    constexpr std::size_t mostRolesListed = 4;
    std::string line = cat("Read ", sizeText(study));
    if (!roles_.empty()) {
        line += cat(", with ", listInWords(roles_, mostRolesListed));
    }
    line += ".";

    std::vector<std::string> ignored;
    for (const Omission& omission : leftOut_) {
        addOnce(ignored, inQuotes(omission.text));
    }
    if (!ignored.empty()) {
        line += cat(" Ignored ", listInWords(ignored), ".");
    }
    if (!converted_.empty()) {
        line += cat(" Converted ", listInWords(converted_), ".");
    }
    return line;
}

} // namespace ncv
