#include "core/import/layout/reshaping.h"

#include "core/base/omission.h"
#include "core/base/ranges.h"
#include "core/import/names/announcements.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/table/findings.h"
#include "core/table/grid.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

/// A title that names nothing, such as "Results", must still tell its table from the others.
std::string nameInTitle(std::string_view title) {
    std::string name = withoutDataSetLabel(nameInHeading(title));
    return name.empty() ? std::string(withoutLoggerPrefix(title)) : name;
}

/// The name for the column that holds the titles.
std::string subjectOfTitles(std::span<const Frame> frames) {
    const std::vector<std::string> names =
        transformed(frames, [&](const Frame& frame) { return nameInTitle(frame.title); });

    if (std::ranges::all_of(names, namesRepeat)) {
        return "repeat";
    }
    if (std::ranges::all_of(names, isFoldLabel)) {
        return "fold";
    }
    if (std::ranges::all_of(names, namesOnlyMetric)) {
        return "metric";
    }
    const auto saysDataSet = [](const Frame& frame) {
        return nameInHeading(frame.title) != withoutDataSetLabel(nameInHeading(frame.title));
    };
    return nameDataSets(names) || std::ranges::all_of(frames, saysDataSet) ? "dataset" : "model";
}

/// The rows of all the frames, each after a cell with the name in its frame's title.
Grid stackedCells(std::span<const Frame> frames) {
    Grid grid;
    for (const Frame& frame : frames) {
        const std::string name = nameInTitle(frame.title);
        for (std::size_t row = 0; row < frame.rows.size(); ++row) {
            grid.startRow();
            grid.add(name, frame.originOfRow(row));
            for (std::size_t column = 0; column < frame.columns.size(); ++column) {
                frame.copyCell(grid, row, column);
            }
        }
    }
    return grid;
}

/// The seconds in a logger's time could pass for a score.
void dismissLoggerPrefix(Frame& all, const Frame& frame) {
    const std::string prefix = frame.title.substr(0, frame.title.size() - withoutLoggerPrefix(frame.title).size());
    for (const Dismissal& dismissal : frame.dismissals) {
        if (!prefix.empty() && dismissal.excerpt.text == frame.title) {
            all.dismissals.push_back({OmissionReason::Incidental, "", {prefix, dismissal.excerpt.origin}});
        }
    }
}

Frame stacked(std::span<const Frame> frames) {
    std::vector<std::string> names = frames.front().names;
    names.insert(names.begin(), subjectOfTitles(frames));
    Frame all = rebuilt(frames.front(), stackedCells(frames), std::move(names));

    all.title.clear();
    for (const Frame& frame : frames.subspan(1)) {
        takeFindings(all, frame);
    }
    for (const Frame& frame : frames) {
        dismissLoggerPrefix(all, frame);
    }
    // The titles are now cells, so they no longer count as left out.
    std::erase_if(all.dismissals, [&](const Dismissal& dismissal) {
        return dismissal.reason == OmissionReason::Remark && contains(frames, dismissal.excerpt.text, &Frame::title);
    });
    return all;
}

bool canStack(const Frame& first, const Frame& other) {
    return first.names == other.names && !first.title.empty() && !other.title.empty();
}

} // namespace

std::vector<Frame> stackedByTitle(std::vector<Frame> frames) {
    std::vector<Frame> result;
    for (std::size_t first = 0; first < frames.size();) {
        std::size_t count = 1;
        while (first + count < frames.size() && canStack(frames[first], frames[first + count])) {
            ++count;
        }

        result.push_back(count == 1 ? std::move(frames[first]) : stacked(std::span(frames).subspan(first, count)));
        first += count;
    }
    return result;
}

} // namespace ncv::inline import
