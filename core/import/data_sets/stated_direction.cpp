#include "core/import/data_sets/stated_direction.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

struct MarkedName {
    std::string name;
    std::string metric; ///< Empty for an arrow, or no mark.
    std::optional<Direction> direction;
};

MarkedName splitOffMark(std::string_view text) {
    for (const auto& [arrow, direction] : {std::pair{"↓", Direction::Lower}, {"↑", Direction::Higher}}) {
        if (contains(text, arrow)) {
            const std::string bare = replaceAll(replaceAll(std::string(text), arrow, ""), "()", "");
            MarkedName marked = splitOffMark(trim(bare));
            marked.direction = direction;
            return marked;
        }
    }
    const std::size_t open = text.rfind('(');
    if (open != std::string_view::npos && open > 0 && text.ends_with(')')) {
        const std::string metric(trim(text.substr(open + 1, text.size() - open - 2)));
        if (const auto direction = metricKindOf(metric).direction) {
            return {std::string(trim(text.substr(0, open))), metric, direction};
        }
    }
    return {std::string(text)};
}

std::optional<Direction> directionInCaption(std::string_view caption) {
    const std::string text = lowerCase(caption);
    const auto says = [&](std::initializer_list<std::string_view> ways, std::string_view arrow) {
        return contains(text, arrow) || std::ranges::any_of(ways, [&](std::string_view way) {
                   return contains(text, cat(way, " is better")) || contains(text, cat(way, " the better"));
               });
    };
    const bool saysLower = says({"lower", "smaller", "less"}, "↓");
    if (saysLower == says({"higher", "larger", "greater"}, "↑")) {
        return std::nullopt;
    }
    return saysLower ? Direction::Lower : Direction::Higher;
}

} // namespace

void takeStatedDirection(Study& study, std::string_view caption) {
    if (study.metrics.size() != 1 || study.metrics.front().kind.direction) {
        return;
    }
    Metric& metric = study.metrics.front();
    if (const auto direction = directionInCaption(caption)) {
        metric.chosenDirection = direction;
    }

    std::vector<MarkedName> marks;
    const std::set<std::string> bareNames = setOf(
        study.dataSets, [&](const DataSet& dataSet) { return marks.emplace_back(splitOffMark(dataSet.name)).name; });
    const auto lower = std::ranges::find(marks, Direction::Lower, &MarkedName::direction);
    const auto other =
        std::ranges::find_if(marks, [](const MarkedName& mark) { return mark.direction != Direction::Lower; });
    if (lower != marks.end() && other != marks.end()) {
        throw Refusal("mixed_directions",
                      cat("Lower is better on ", inQuotes(study.dataSets[lower - marks.begin()].name), ", but not on ",
                          inQuotes(study.dataSets[other - marks.begin()].name), "."),
                      {"Make a table for each metric, or change the sign of the scores for which lower is better and "
                       "remove the marks."});
    }
    if (marks.size() < 2 ||
        !std::ranges::all_of(marks, [](const MarkedName& mark) { return mark.direction.has_value(); })) {
        return;
    }

    const bool shareMetric = std::ranges::count(marks, marks.front().metric, &MarkedName::metric) == std::ssize(marks);
    if (shareMetric && !marks.front().metric.empty() && !metric.isNamed()) {
        metric.rename(marks.front().metric);
    }
    if (metric.kind.direction != marks.front().direction) {
        metric.chosenDirection = marks.front().direction;
    }
    for (std::size_t index = 0; shareMetric && bareNames.size() == marks.size() && index < marks.size(); ++index) {
        study.dataSets[index].name = marks[index].name;
    }
}

} // namespace ncv::inline import
