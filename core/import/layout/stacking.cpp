#include "core/import/layout/stacking.h"

#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/reading.h"
#include "core/table/grid.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

/// "Model: SVM" and "=== SVM ===" both name SVM.
std::string modelInTitle(std::string_view title) {
    const std::size_t colon = title.find(':');
    if (colon != std::string_view::npos && understand(title.substr(0, colon)).topic == Topic::Model) {
        title.remove_prefix(colon + 1);
    }
    const std::size_t first = title.find_first_not_of("#=-*: ");
    return first == std::string_view::npos
               ? ""
               : std::string(title.substr(first, title.find_last_not_of("#=-*: ") - first + 1));
}

std::string subjectOfTitles(std::span<const Frame> frames) {
    const auto all = [&](auto holds) {
        return std::ranges::all_of(frames, [&](const Frame& frame) { return holds(modelInTitle(frame.title)); });
    };
    if (all(namesRepeat)) {
        return "repeat";
    }
    return all([](const std::string& title) {
        return !understand(title).metric.empty() && understand(title).extra.empty();
    })
               ? "metric"
               : "model";
}

Frame stacked(std::span<const Frame> frames) {
    Frame all = frames.front();
    Grid grid;
    for (const Frame& frame : frames) {
        const std::string model = modelInTitle(frame.title);
        for (std::size_t row = 0; row < frame.rows.size(); ++row) {
            grid.startRow();
            grid.add(model, {frame.grid->origin(frame.rows[row], 0).line, 0});
            for (std::size_t column = 0; column < frame.columns.size(); ++column) {
                grid.add(frame.text(row, column), frame.grid->origin(frame.rows[row], frame.columns[column]));
            }
        }
        all.defect = all.defect ? all.defect : frame.defect;
    }
    all.skipped.clear();
    for (const Frame& frame : frames) {
        std::ranges::copy_if(frame.skipped, std::back_inserter(all.skipped),
                             [&](const Omission& row) { return row.text != frame.title; });
    }
    std::vector<std::string> names = all.names;
    names.insert(names.begin(), subjectOfTitles(frames));
    all.title.clear();
    return rebuilt(all, std::move(grid), std::move(names));
}

} // namespace

std::vector<Frame> stackedByTitle(std::vector<Frame> frames) {
    std::vector<Frame> result;
    for (std::size_t first = 0; first < frames.size();) {
        std::size_t end = first + 1;
        while (end < frames.size() && frames[end].names == frames[first].names && !frames[end].title.empty() &&
               !frames[first].title.empty()) {
            ++end;
        }
        result.push_back(end - first > 1 ? stacked(std::span(frames).subspan(first, end - first))
                                         : std::move(frames[first]));
        first = end;
    }
    return result;
}

} // namespace ncv
