#include "core/study/file/data_set_names.h"

#include "core/study/metrics/metric.h"
#include "core/study/presentation.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

struct SplitName {
    std::string own;
    DataSet dataSet;
};

/// The inverse of withDataSet. The name of a data set may itself hold parentheses.
std::optional<SplitName> splitName(std::string_view name) {
    int depth = 0;
    for (std::size_t at = name.ends_with(')') ? name.size() : 0; at-- > 0;) {
        depth += static_cast<int>(name[at] == ')') - static_cast<int>(name[at] == '(');
        if (depth == 0) {
            SplitName parts{std::string(name.substr(0, at == 0 ? 0 : at - 1)),
                            {std::string(name.substr(at + 1, name.size() - at - 2))}};
            return withDataSet(parts.own, parts.dataSet) == name ? std::optional(std::move(parts)) : std::nullopt;
        }
    }
    return std::nullopt;
}

template <typename T>
std::size_t indexAfterAdding(std::vector<T>& items, const T& item) {
    const auto index = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
    if (index == items.size()) {
        items.push_back(item);
    }
    return index;
}

/// Where an old metric goes.
struct Destination {
    std::size_t dataSet = 0;
    std::size_t metric = 0;
};

/// Fills the metrics and data sets of `split`. Absent if a metric has no suffix, or has settings that differ between
/// data sets.
std::optional<std::vector<Destination>> splitMetrics(const Study& study, Study& split) {
    std::vector<Destination> destinations;
    for (Metric metric : study.metrics) {
        const auto name = splitName(metric.name);
        if (!name) {
            return std::nullopt;
        }
        metric.rename(name->own);
        destinations.push_back(
            {indexAfterAdding(split.dataSets, name->dataSet), indexAfterAdding(split.metrics, metric)});
        if (std::ranges::count(split.metrics, metric.name, &Metric::name) > 1) {
            return std::nullopt;
        }
    }
    return destinations;
}

/// The grouping under which the results keep their order, if there is one.
std::optional<Grouping> groupingOf(const std::vector<Destination>& destinations) {
    const auto risesBy = [&](auto key) {
        return std::ranges::adjacent_find(destinations, std::greater_equal(), key) == destinations.end();
    };
    if (risesBy([](Destination to) { return std::pair(to.dataSet, to.metric); })) {
        return Grouping::ByDataSet;
    }
    if (risesBy([](Destination to) { return std::pair(to.metric, to.dataSet); })) {
        return Grouping::ByMetric;
    }
    return std::nullopt;
}

/// Absent if the model has no data set's suffix, or has an entry under a metric of another data set.
std::optional<Model> splitModel(const Model& old, const Study& split, const std::vector<Destination>& destinations) {
    const auto name = splitName(old.name);
    const auto dataSet = name ? std::ranges::find(split.dataSets, name->dataSet) : split.dataSets.end();
    if (dataSet == split.dataSets.end()) {
        return std::nullopt;
    }
    const Series empty{.rows = std::vector<Scores>(old.folds.size())};
    Model model{name->own,   old.candidates,
                old.folds,   std::vector<Series>(split.metrics.size(), empty),
                old.fitting, static_cast<std::size_t>(dataSet - split.dataSets.begin())};
    for (std::size_t metric = 0; metric < destinations.size(); ++metric) {
        if (destinations[metric].dataSet == model.dataSet) {
            model.series[destinations[metric].metric] = old.series[metric];
        } else if (old.series[metric] != empty) {
            return std::nullopt;
        }
    }
    return model;
}

} // namespace

void takeDataSetsFromNames(Study& study) {
    Study split{.dataSets = {}};
    const auto destinations = splitMetrics(study, split);
    const auto grouping = destinations ? groupingOf(*destinations) : std::nullopt;
    // With one suffix throughout, as in "RMSE (mm)" of "model (mm)", there is nothing to tell apart.
    if (!grouping || split.dataSets.size() < 2) {
        return;
    }
    for (const Model& old : study.models) {
        auto model = splitModel(old, split, *destinations);
        if (!model) {
            return;
        }
        split.models.push_back(std::move(*model));
    }
    study.dataSets = std::move(split.dataSets);
    study.metrics = std::move(split.metrics);
    study.models = std::move(split.models);
    study.presentation.grouping = *grouping;
}

} // namespace ncv
