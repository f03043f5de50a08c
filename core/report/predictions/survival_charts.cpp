#include "core/report/predictions/prediction_charts.h"

#include "core/base/text.h"
#include "core/stats/distributions.h"
#include "core/study/predictions/survival.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ncv::inline report {
namespace {

constexpr int ticksOfTime = 6;
constexpr std::array<std::string_view, 3> namesOfThirds{"Lowest third", "Middle third", "Highest third"};

/// The first repeat's rows in groups of about equal size, the lowest risks first. Equal risks stay together, so a group
/// may be empty.
std::vector<RowList> groupsOfRisk(const Predictions& predictions, std::size_t count) {
    const auto riskOf = [&](RowIndex row) { return predictions.values[row]; };
    RowList rows = predictions.rows->byRepeat().front();
    std::ranges::stable_sort(rows, {}, riskOf);
    std::vector<RowList> groups(count);
    std::size_t group = 0;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        group = place > 0 && riskOf(rows[place]) == riskOf(rows[place - 1]) ? group : place * count / rows.size();
        groups[group].push_back(rows[place]);
    }
    return groups;
}

Axis timeAxis(const PredictionView& view) {
    return exactAxis(view.study.run ? view.study.run->roles().target : "Time", 0,
                     std::max(std::ranges::max(view.rows().truth), 1e-9), ticksOfTime);
}

std::vector<Point> stepsOf(const SurvivalCurve& curve, double end) {
    constexpr std::size_t mostSteps = 400;
    std::vector<Point> points{{0, 1}};
    const std::size_t stride = curve.times.size() / mostSteps + 1;
    for (std::size_t step = (curve.times.size() + stride - 1) % stride; step < curve.times.size(); step += stride) {
        points.push_back({curve.times[step], points.back().y});
        points.push_back({curve.times[step], curve.shares[step]});
    }
    points.push_back({end, points.back().y});
    return points;
}

std::string whoseRisk(const PredictionView& view) {
    return cat(heldOutWord(view.rows()), " risk", view.isSingle() ? "" : cat(" from ", view.nameOf(view.first())),
               view.first().repeats > 1 ? ", in the first repeat" : "");
}

Chart curvesOfThirds(const PredictionView& view) {
    constexpr std::array inks{Ink::Blue, Ink::Grey, Ink::Red};
    Chart chart = predictionChart(view, "survival", "Survival by predicted risk");
    chart.x = timeAxis(view);
    chart.y = exactAxis("Share without the event", 0, 1, ticksOfTime);
    chart.caption = cat("Kaplan-Meier curves for thirds of the ", whoseRisk(view), ".");
    const std::vector<RowList> thirds = groupsOfRisk(view.first().predictions(), namesOfThirds.size());
    for (std::size_t third = 0; third < thirds.size(); ++third) {
        if (!thirds[third].empty()) {
            const auto timeOf = [&](RowIndex row) { return view.rows().truth[row]; };
            chart.traces.push_back({.name = std::string(namesOfThirds.at(third)),
                                    .ink = inks.at(third),
                                    .marker = Marker::None,
                                    .runs = {stepsOf(kaplanMeier(view.rows(), thirds[third]),
                                                     timeOf(std::ranges::max(thirds[third], {}, timeOf)))},
                                    .stroke = Stroke::Bold});
        }
    }
    return chart;
}

/// The interval is Greenwood's, on the log of the cumulative hazard.
Chart calibrationAtHorizon(const PredictionView& view) {
    constexpr std::size_t rowsInGroup = 40;
    const PooledModel& model = view.first();
    const PredictedRows& all = view.rows();
    const ModelMark mark = markOfModel(view.study, model.model);
    const double critical = normalCritical(model.inputs.level) * (all.areExternal() ? 1 : std::sqrt(2.0));
    Trace points{.name = "Groups of rows", .ink = mark.ink, .marker = mark.marker, .joined = false, .runs = {{}}};
    Trace whiskers{.ink = mark.ink, .marker = Marker::None, .stroke = Stroke::Thin};
    for (const RowList& rows :
         groupsOfRisk(model.predictions(), std::clamp<std::size_t>(model.rows / rowsInGroup, 3, 10))) {
        const SurvivalCurve curve = kaplanMeier(all, rows);
        const double share = curve.at(all.horizon);
        if (rows.empty() ||
            (share > 0 && std::ranges::none_of(rows, [&](RowIndex row) { return all.truth[row] >= all.horizon; }))) {
            continue;
        }
        const double risk = sumOf(
            rows, [&](RowIndex row) { return model.predictions().riskOf(row) / static_cast<double>(rows.size()); });
        points.runs.front().push_back({risk, 1 - share});
        if (share > 0 && share < 1) {
            const double factor =
                std::exp(critical * std::sqrt(curve.greenwood[curve.stepsBy(all.horizon) - 1]) / -std::log(share));
            whiskers.runs.push_back({{risk, 1 - std::pow(share, 1 / factor)}, {risk, 1 - std::pow(share, factor)}});
        }
    }

    double highest = 0;
    for (const std::vector<Point>& run : whiskers.runs) {
        highest = std::max(highest, run.back().y);
    }
    for (const Point& point : points.runs.front()) {
        highest = std::max({highest, point.x, point.y});
    }
    const double top = std::min(1.0, std::floor(10 * highest + 1) / 10);
    Chart chart = predictionChart(view, "calibration", "Calibration");
    chart.isSquare = true;
    chart.x = exactAxis(cat("Predicted risk by ", exactText(all.horizon)), 0, top, ticksOfTime);
    chart.y = exactAxis("Observed risk", 0, top, ticksOfTime);
    chart.traces = {std::move(whiskers), std::move(points), guide("Perfect", {{0, 0}, {top, top}})};
    chart.caption = cat("Calibration at the horizon: Kaplan-Meier estimates, with ", view.level(),
                        " CIs, in groups of the ", whoseRisk(view), ".");
    return chart;
}

} // namespace

std::vector<Chart> survivalCharts(const PredictionView& view) {
    if (view.first().leading().reason == PooledAbsence::NoRanking) {
        return {};
    }
    if (!view.first().predictions().givesRisks()) {
        return {curvesOfThirds(view)};
    }
    return {curvesOfThirds(view), calibrationAtHorizon(view)};
}

Table atRiskTable(const PredictionView& view) {
    if (view.rows().task != Task::Survival || view.first().leading().reason == PooledAbsence::NoRanking) {
        return {};
    }
    const Axis axis = timeAxis(view);
    Table table{.caption = cat("The rows still at risk at each time, for thirds of the ", whoseRisk(view), "."),
                .columns = {{"Predicted risk", Align::Left}},
                .title = "Numbers at risk"};
    for (const Tick& tick : axis.ticks) {
        table.columns.push_back({tick.label});
    }
    table.columns.push_back({"Events"});

    const std::vector<RowList> thirds = groupsOfRisk(view.first().predictions(), namesOfThirds.size());
    for (std::size_t third = 0; third < thirds.size(); ++third) {
        const auto count = [&](auto holds) {
            return withThousands(static_cast<std::size_t>(std::ranges::count_if(thirds[third], holds)));
        };
        Table::Row& cells = table.addRow({std::string(namesOfThirds.at(third))});
        for (const Tick& tick : axis.ticks) {
            cells.push_back(count([&](RowIndex row) { return view.rows().truth[row] >= tick.value; }));
        }
        cells.push_back(count([&](RowIndex row) { return view.rows().hasEvent(row); }));
    }
    return table;
}

} // namespace ncv::inline report
