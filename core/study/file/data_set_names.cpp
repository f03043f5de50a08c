#include "core/study/file/migration.h"

#include "core/base/ranges.h"
#include "core/study/metrics/metric.h"
#include "core/study/presentation.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline study {
namespace {

struct SplitName {
    std::string own;
    DataSet dataSet;
};

/// The position of the parenthesis that the name's last character closes.
std::optional<std::size_t> startOfSuffix(std::string_view name) {
    if (!name.ends_with(')')) {
        return std::nullopt;
    }
    int depth = 0;
    for (std::size_t at = name.size(); at-- > 0;) {
        if (name[at] == ')') {
            ++depth;
        } else if (name[at] == '(') {
            --depth;
        }
        if (depth == 0) {
            return at;
        }
    }
    return std::nullopt;
}

/// The inverse of withDataSet. The name of a data set may itself hold parentheses.
std::optional<SplitName> splitName(std::string_view name) {
    const std::optional<std::size_t> open = startOfSuffix(name);
    if (!open) {
        return std::nullopt;
    }

    SplitName parts;
    parts.dataSet.name = name.substr(*open + 1, name.size() - *open - 2);
    if (*open > 0) {
        parts.own = name.substr(0, *open - 1); // Without the space before the parenthesis.
    }
    if (withDataSet(parts.own, parts.dataSet) != name) {
        return std::nullopt;
    }
    return parts;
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
        destinations.push_back({appendOnce(split.dataSets, name->dataSet), appendOnce(split.metrics, metric)});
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
    const auto dataSet = name ? indexOf(split.dataSets, name->dataSet) : std::nullopt;
    if (!dataSet) {
        return std::nullopt;
    }

    const Series empty{.rows = std::vector<Scores>(old.folds.size())};
    Model model{.name = name->own,
                .candidates = old.candidates,
                .folds = old.folds,
                .series = std::vector<Series>(split.metrics.size(), empty),
                .fitting = old.fitting,
                .dataSet = *dataSet};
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
    if (!destinations) {
        return;
    }
    const auto grouping = groupingOf(*destinations);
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

} // namespace ncv::inline study
