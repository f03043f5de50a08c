#include "core/report/tables/overview.h"

#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/number_format.h"
#include "core/report/prose/figures.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>

namespace ncv::inline report {
namespace {

bool showsSd(const MetricView& view) {
    return view.study.presentation.cells == CellSpread::Sd;
}

/// Whether no other model's estimate is better, as printed. False for a model without rivals.
bool isBest(const MetricView& view, const ModelAnalysis& model) {
    const std::vector<std::size_t>& ranking = view.metric.ranking;
    if (showsSd(view) && ranking.size() > 1 && model.summary.mean) {
        const double sign = view.metric.direction == Direction::Higher ? 1 : -1;
        const auto meanOf = [&](std::size_t index) { return *view.metric.models[index].summary.mean; };
        const std::size_t best = std::ranges::max(ranking, {}, [&](std::size_t index) { return sign * meanOf(index); });
        return view.format(*model.summary.mean) == view.format(meanOf(best));
    }
    return ranking.size() > 1 &&
           view.format(view.estimateOf(model)) == view.format(view.estimateOf(view.metric.models[ranking.front()]));
}

std::string columnTitle(const Overview& overview, std::size_t column) {
    const auto hasView = [&](const Overview::Row& row) { return row.entries[column].view != nullptr; };
    const MetricView& view = *std::ranges::find_if(overview.rows, hasView)->entries[column].view;
    const std::string label = view.study.dataSets.size() > 1 ? metricLabel(view.definition().name) : view.label();
    return view.metric.direction == Direction::Lower ? cat(label, " (lower is better)") : label;
}

/// A pooled estimate has every row, also of a fold without a score of its own.
bool lacksFolds(const ModelAnalysis& model) {
    return model.summary.n < model.folds.size() && (!model.rows || ranksRows(model.rows->measure));
}

std::string cellText(const Overview::Entry& entry) {
    if (entry.model == nullptr || !entry.model->summary.mean) {
        return std::string(absentMark);
    }
    const NumberFormat format = entry.view->format;
    if (const Summary& summary = entry.model->summary; showsSd(*entry.view)) {
        return cat(format(*summary.mean), summary.sd ? cat(" ± ", format(*summary.sd)) : "",
                   summary.n < entry.model->folds.size() ? "†" : "");
    }
    const Maybe<Interval> interval = entry.view->paperInterval(*entry.model);
    const std::string_view dagger = lacksFolds(*entry.model) ? "†" : "";
    return cat(format(entry.view->estimateOf(*entry.model)), " (", interval ? format(interval) : "no interval", ")",
               dagger);
}

/// "5 outer folds, repeated 3 times".
std::string foldsPhrase(const Settings& settings, std::span<const Overview::Entry> entries) {
    const ModelAnalysis& first = *entries.front().model;
    if (std::ranges::any_of(entries, [&](const Overview::Entry& entry) { return entry.model->shape != first.shape; })) {
        return "each model’s outer folds, whose number differs";
    }
    if (settings.testTrainRatio) {
        return counted(first.folds.size(), "outer split");
    }
    const std::string repeats = first.shape.repeats > 1 ? cat(", repeated ", first.shape.repeats, " times") : "";
    return cat(counted(first.shape.folds, "outer fold"), repeats);
}

std::string_view intervalSource(IntervalKind kind) {
    constexpr std::array<std::string_view, 4> sources{"the normal interval, which takes the folds for independent",
                                                      "the Student t interval, which takes the folds for independent",
                                                      "the corrected t interval of Nadeau and Bengio",
                                                      "corrected for the training rows that folds share"};
    return sources.at(static_cast<std::size_t>(kind));
}

/// `entries` are those of the table that have a model.
std::string footnoteOf(std::span<const Overview::Entry> entries, OverviewFootnote footnote) {
    const MetricView& view = *entries.front().view;
    if (showsSd(view)) {
        const auto lacksScores = [](const Overview::Entry& entry) {
            return entry.model->summary.n < entry.model->folds.size();
        };
        return cat("Mean ± sample standard deviation of the scores of ", foldsPhrase(view.study.settings, entries),
                   ". The SD is not a confidence interval.",
                   std::ranges::any_of(entries, lacksScores) ? " † Some folds have no score, and are left out." : "");
    }
    const IntervalKind kind = view.analysis.interval;
    std::vector<std::string> sentences;
    if (footnote != OverviewFootnote::OnlyRemarks) {
        sentences.push_back(cat(
            std::ranges::all_of(entries, [](const Overview::Entry& entry) { return entry.view->estimatesAreMeans(); })
                ? "Mean"
                : "Estimate",
            " (", view.level(), " CI) over ", foldsPhrase(view.study.settings, entries), ". The CI is ",
            intervalSource(kind), "."));
    }
    const auto addOnce = [&](std::string sentence) {
        if (!contains(sentences, sentence)) {
            sentences.push_back(std::move(sentence));
        }
    };
    for (const Overview::Entry& entry : entries) {
        const Summary& summary = entry.model->summary;
        if (lacksFolds(*entry.model)) {
            addOnce("† Some folds have no score, and are left out.");
        }
        if (const PooledModel* pooled = view.analysis.pooled.find(entry.model->model);
            pooled != nullptr && pooled->hasFewGroups()) {
            addOnce(cat("With only ", counted(pooled->units, "group"), " it may still be too narrow."));
        }
        if (entry.view->cutsPaperInterval(*entry.model)) {
            addOnce("An interval that would pass the metric’s bound is cut there.");
        }
        if (summary.mean && !summary.interval(kind)) {
            addOnce(cat("No interval: ", absenceText(summary.interval(kind).reason)));
        }
    }
    return join(sentences, " ");
}

/// The metrics from `first` up to, but without, `end`.
Table tableOfColumns(const Study& study, const Overview& overview, std::size_t first, std::size_t end,
                     OverviewFootnote footnote) {
    Table table{.caption =
                    cat("Performance estimated by ", procedureName(study), first > 0 ? ": further metrics." : "."),
                .columns = {{"Model", Align::Left}}};
    for (std::size_t column = first; column < end; ++column) {
        table.columns.push_back({columnTitle(overview, column)});
    }

    std::vector<Overview::Entry> scored;
    for (const Overview::Row& row : overview.rows) {
        Table::Row cells{modelTitle(study, row.model)};
        for (const Overview::Entry& entry : std::span(row.entries).subspan(first, end - first)) {
            if (entry.model != nullptr) {
                scored.push_back(entry);
                if (isBest(*entry.view, *entry.model)) {
                    table.boldCells.emplace(table.rows.size(), cells.size());
                }
            }
            cells.push_back(cellText(entry));
        }
        table.rows.push_back(std::move(cells));
        table.rowMarks.push_back(markOfModel(study, row.model));
    }
    table.footnote = footnoteOf(scored, footnote);
    if (!table.boldCells.empty()) {
        const auto isAssumed = [](const Overview::Entry& entry) { return entry.view->metric.directionAssumed; };
        const auto assumed = std::ranges::find_if(scored, isAssumed);
        table.boldMeaning = cat("Bold: the ", assumed == scored.end() ? "best" : assumed->view->bestWord(),
                                study.presentation.cells == CellSpread::Sd ? " mean." : " estimate.");
    }
    return table;
}

} // namespace

Overview overviewOf(const std::vector<MetricView>& views) {
    Overview overview;
    const std::set<std::size_t> metrics = setOf(views, [&](const MetricView& view) { return view.metric.metric; });
    overview.metrics.assign(metrics.begin(), metrics.end());

    std::map<std::size_t, std::size_t> rowOfModel;
    for (const MetricView& view : views) {
        const auto column = static_cast<std::size_t>(std::distance(metrics.begin(), metrics.find(view.metric.metric)));
        const auto place = [&](const ModelAnalysis& model) {
            const auto [row, isNew] = rowOfModel.try_emplace(model.model, overview.rows.size());
            if (isNew) {
                overview.rows.push_back({model.model, std::vector<Overview::Entry>(metrics.size())});
            }
            overview.rows[row->second].entries[column] = {&view, &model};
        };
        for (const std::size_t index : view.metric.ranking) {
            place(view.metric.models[index]);
        }
        // Those without a mean come last.
        std::ranges::for_each(view.metric.models, place);
    }
    return overview;
}

bool hasOverview(const std::vector<MetricView>& views) {
    return views.size() > 1 || views.front().metric.models.size() > 1;
}

Table overviewTable(const std::vector<MetricView>& views) {
    const Overview overview = overviewOf(views);
    return tableOfColumns(views.front().study, overview, 0, overview.metrics.size(), OverviewFootnote::Whole);
}

std::size_t overviewTableCount(const Overview& overview, std::size_t mostMetrics) {
    return (overview.metrics.size() + mostMetrics - 1) / mostMetrics;
}

std::vector<Table> overviewTables(const std::vector<MetricView>& views, OverviewFootnote footnote,
                                  std::size_t mostMetrics) {
    const Overview overview = overviewOf(views);
    const std::size_t metrics = overview.metrics.size();
    const std::size_t count = overviewTableCount(overview, mostMetrics);
    std::vector<Table> tables;
    tables.reserve(count);
    // Five metrics go as three and two, not as four and one.
    const auto firstOf = [&](std::size_t table) { return (table * metrics + count - 1) / count; };
    for (std::size_t table = 0; table < count; ++table) {
        tables.push_back(tableOfColumns(views.front().study, overview, firstOf(table), firstOf(table + 1), footnote));
    }
    return tables;
}

} // namespace ncv::inline report
