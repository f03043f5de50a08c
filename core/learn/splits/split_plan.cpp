#include "core/learn/splits/split_plan.h"

#include "core/base/cancellation.h"
#include "core/base/keywords.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/scoring.h"
#include "core/study/metrics/catalogue.h"

#include <cmath>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline learn {
namespace {

std::size_t groupsWithClass(const EncodedData& data, std::size_t label) {
    std::set<std::uint32_t> groups;
    for (std::size_t row = 0; row < data.rows(); ++row) {
        if (data.classAt(row) == label) {
            groups.insert(data.groups[row]);
        }
    }
    return groups.size();
}

std::string adviceOnRareClass(const EncodedData& data, std::size_t label) {
    const std::size_t most = data.groups.empty() ? 0 : groupsWithClass(data, label);
    if (data.isInOrderOfTime()) {
        return "Use fewer folds, so that each stretch of time has every class.";
    }
    if (most < 3) {
        return "Use fewer outer and inner folds, or the Brier score (brier).";
    }
    return cat("Use at most ", most, " outer folds and fewer inner ones, or the Brier score (brier).");
}

/// For a refusal: class "yes" has 3 rows.
std::string classSizeText(const EncodedData& data, std::size_t label) {
    std::string text = cat("class ", inQuotes(data.outcome.labels[label]), " has ",
                           counted(classSizes(data, allRows(data))[label], "row"));
    if (!data.groups.empty()) {
        text += cat(", in ", groupsWithClass(data, label), " of ", counted(data.groupNames.size(), "group"));
    }
    return data.isInOrderOfTime() ? text + ", unevenly spread in time" : text;
}

void checkEvents(const EncodedData& data, const Partition& partition, std::size_t split, std::string_view level) {
    for (const RowSet& rows : {partition.training(split), partition.heldOut(split)}) {
        if (std::isnan(Truth(data, rows).scoreOf(RunMetric::CIndex, {1, std::vector<double>(rows.size())}))) {
            throw Refusal(
                "too_few_rows",
                cat("In ", level, " fold ", split + 1,
                    ", no event happens while other rows are still at risk, so it has no C-index. The data have ",
                    counted(classSizes(data, allRows(data)).back(), "event"), "."),
                {"Use fewer outer and inner folds."});
        }
    }
}

/// Refuses a split on which no model can be fitted, or the metric is not defined. `level` is "outer" or "inner".
void checkSplits(const EncodedData& data, const Partition& partition, RunMetric metric, std::string_view level) {
    for (std::size_t split = 0; split < partition.splits(); ++split) {
        if (metric == RunMetric::R2 && partition.heldOut(split).size() == 1) {
            throw Refusal("too_few_rows",
                          cat("An ", level, " fold holds a single row, so it has no R²: there are too few rows."),
                          {"Use fewer folds, or the metric mse."});
        }
        if (data.outcome.isTimes()) {
            checkEvents(data, partition, split, level);
        }
        if (!data.outcome.isClasses()) {
            continue;
        }
        if (const auto absent = indexOf(classSizes(data, partition.training(split)), std::size_t{0})) {
            throw Refusal(
                "too_few_rows",
                cat("The training rows of an ", level, " fold lack a class: ", classSizeText(data, *absent), "."),
                {"More of them are needed."});
        }
        if (const auto absent = indexOf(classSizes(data, partition.heldOut(split)), std::size_t{0});
            absent && ranksRows(metric)) {
            throw Refusal("too_few_rows",
                          cat("An ", level, " fold lacks a class, so it has no ", metricLabel(keyword(metric)), ": ",
                              classSizeText(data, *absent), ", too few for one in every fold."),
                          {adviceOnRareClass(data, *absent)});
        }
    }
}

} // namespace

SplitPlan::SplitPlan(const EncodedData& data, const SplitOptions& options) : options_(options) {
    const auto check = [&](const Partition& partition, std::string_view level) {
        for (const RunMetric metric : options.metrics) {
            checkSplits(data, partition, metric, level);
        }
    };
    const RowSet all = allRows(data);
    std::mt19937 random(options.seed);
    for (std::size_t repeat = 0; repeat < options.repeats; ++repeat) {
        refuseIfCancelled();
        check(outer_.emplace_back(partitionOf(data, all, options.outerFolds, options.grouping, random, "outer")),
              "outer");
    }
    for (std::size_t split = 0; options.hasInnerFolds && split <= outerSplits(); ++split) {
        refuseIfCancelled();
        check(innerPartitionOf(data, split < outerSplits() ? training(split) : all), "inner");
    }
}

SplitPlan SplitPlan::make(const EncodedData& data, SplitOptions options) {
    Result<SplitPlan> plan = attempt([&] { return SplitPlan(data, options); });
    if (plan || data.groups.empty() || !data.outcome.hasLabels()) {
        return orRefuse(std::move(plan));
    }
    options.grouping = GroupedFolds::Stratified;
    return {data, options};
}

Partition SplitPlan::innerPartitionOf(const EncodedData& data, RowSet training) const {
    if (!options_.hasInnerFolds) {
        return {{std::move(training)}};
    }
    std::mt19937 random(options_.innerSeed);
    return partitionOf(data, training, options_.innerFolds, options_.grouping, random, "inner");
}

} // namespace ncv::inline learn
