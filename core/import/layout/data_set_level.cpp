#include "core/import/layout/reshaping.h"

#include "core/base/text.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/vocabulary.h"
#include "core/table/grid.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

struct SplitName {
    std::string dataSet; ///< Empty for a column that all share, such as the folds'.
    std::string rest;
};

std::vector<SplitName> splitAtLevel(const std::vector<std::string>& names, std::size_t level) {
    std::vector<SplitName> parts;
    for (const std::string& name : names) {
        const std::vector<std::string_view> views = split(name, levelSeparator);
        std::vector<std::string> levels(views.begin(), views.end());
        SplitName& part = parts.emplace_back();
        if (levels.size() > std::max<std::size_t>(level, 1)) {
            part.dataSet = levels[level];
            eraseAt(levels, level);
        }
        part.rest = join(levels, std::string(1, levelSeparator));
    }
    return parts;
}

/// In the order in which they first come.
std::vector<std::string> distinctParts(const std::vector<SplitName>& names, std::string SplitName::* part) {
    std::vector<std::string> found;
    for (const SplitName& name : names) {
        appendOnce(found, name.*part);
    }
    return found;
}

Frame stackedByDataSet(const Frame& frame, const std::vector<SplitName>& names,
                       const std::vector<std::string>& dataSets) {
    std::vector<std::string> columns = distinctParts(names, &SplitName::rest);
    Grid grid;
    for (const std::string& dataSet : dataSets) {
        std::map<std::string_view, std::size_t> sources;
        for (std::size_t column = 0; column < names.size(); ++column) {
            const bool belongs = names[column].dataSet.empty() || names[column].dataSet == dataSet;
            if (belongs && !sources.emplace(names[column].rest, column).second) {
                return frame;
            }
        }
        for (std::size_t row = 0; row < frame.rows.size(); ++row) {
            grid.startRow();
            grid.add(dataSet, frame.originOfRow(row));
            for (const std::string& column : columns) {
                const auto source = sources.find(column);
                if (source == sources.end()) {
                    grid.add("", frame.originOfRow(row));
                } else {
                    frame.copyCell(grid, row, source->second);
                }
            }
        }
    }
    columns.insert(columns.begin(), "dataset");
    return rebuilt(frame, std::move(grid), std::move(columns));
}

} // namespace

Frame withDataSetsDown(Frame frame) {
    constexpr std::size_t mostLevels = 3;
    const bool hasLevels =
        std::ranges::any_of(frame.names, [](const std::string& name) { return contains(name, levelSeparator); });
    for (std::size_t level = 0; hasLevels && level < mostLevels; ++level) {
        const std::vector<SplitName> names = splitAtLevel(frame.names, level);
        std::vector<std::string> dataSets = distinctParts(names, &SplitName::dataSet);
        std::erase(dataSets, "");
        if (nameDataSets(dataSets)) {
            return stackedByDataSet(frame, names, dataSets);
        }
    }
    return frame;
}

} // namespace ncv::inline import
