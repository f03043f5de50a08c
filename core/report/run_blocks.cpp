#include "core/report/run_blocks.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace ncv {
namespace {

constexpr std::size_t mostCoefficients = 200;
constexpr std::size_t mostCurves = 50;

std::string shellWord(const std::string& text) {
    const bool plain = !text.empty() && std::ranges::all_of(text, [](char c) {
        return isLetter(c) || isDigit(c) || contains("_-.,:/", c);
    });
    return plain ? text : cat("'", replaceAll(text, "'", "'\\''"), "'");
}

std::string commandFor(const Study& study) {
    const RunRecord& run = *study.run;
    std::vector<std::string> learners;
    for (const Model& model : study.models) {
        if (model.fitting && std::ranges::count(learners, model.fitting->learner) == 0) {
            learners.push_back(model.fitting->learner);
        }
    }
    std::string command = cat("ncv run ", shellWord(run.dataFile));
    const std::vector<std::pair<std::string_view, std::string>> options{
        {"sheet", run.sheet},
        {"decimal", run.decimalMark},
        {"target", run.target},
        {"positive", run.positiveClass},
        {"group", run.group},
        {"ignore", join(run.ignored, ",")},
        {"model", join(learners, ",")},
        {"metric", run.metric},
        {"grid", run.gridText},
        {"outer-folds", cat(run.outerFolds)},
        {"inner-folds", cat(run.innerFolds)},
        {"repeats", run.repeats > 1 ? cat(run.repeats) : ""},
        {"seed", cat(run.seed)},
        {"inner-seed", cat(run.innerSeed)}};
    for (const auto& [name, value] : options) {
        command += value.empty() ? "" : cat(" --", name, " ", shellWord(value));
    }
    return run.droppedRows > 0 ? command + " --drop-missing" : command;
}

Axis penaltyAxis(const std::string& parameter, const std::vector<double>& positions, bool logarithmic) {
    Axis axis = valueAxis(parameter, std::ranges::min(positions), std::ranges::max(positions));
    if (logarithmic) {
        const auto isPower = [](const Tick& tick) { return std::abs(tick.value - std::round(tick.value)) < 1e-9; };
        if (std::ranges::count_if(axis.ticks, isPower) > 1) {
            std::erase_if(axis.ticks, std::not_fn(isPower));
        }
        for (Tick& tick : axis.ticks) {
            tick.label = significantText(std::pow(10.0, tick.value), isPower(tick) ? 1 : 3);
        }
        axis.title += " (logarithmic scale)";
    }
    return axis;
}

Table coefficientTable(const RunRecord& run, const FinalModel& model) {
    Table table{
        .caption = cat(
            "The final model, ",
            model.params.empty() ? "fitted on all rows" : cat("tuned again on all rows (", model.params, ")"),
            ", in the data’s own units",
            run.positiveClass.empty() ? "." : cat(", for the log-odds of class ", inQuotes(run.positiveClass), ".")),
        .columns = {{"Term", Align::Left}, {"Coefficient"}},
        .rows = {{"(intercept)", significantText(model.intercept, 5)}}};
    std::vector<Coefficient> shown = model.coefficients;
    if (shown.size() > mostCoefficients) {
        std::erase_if(shown, [](const Coefficient& coefficient) { return coefficient.value == 0; });
        shown.resize(std::min(shown.size(), mostCoefficients));
        table.footnote = cat("Of ", counted(model.coefficients.size(), "coefficient"), ", the first ", shown.size(),
                             " that are not zero. The JSON report has all.");
    }
    for (const Coefficient& coefficient : shown) {
        table.rows.push_back({coefficient.column, significantText(coefficient.value, 5)});
    }
    return table;
}

/// Absent unless the program tuned this model on this metric.
std::optional<Chart> tuningChart(const MetricView& view, const ModelAnalysis& model) {
    const auto& fitting = view.modelOf(model).fitting;
    const auto& run = view.study.run;
    if (!run || !fitting || fitting->innerScores.empty() || run->grid.size() < 2 ||
        metricKey(run->metric) != metricKey(view.metric.traits.name)) {
        return std::nullopt;
    }
    const bool logarithmic = std::ranges::min(run->grid) > 0;
    std::vector<double> positions;
    std::ranges::transform(run->grid, std::back_inserter(positions),
                           [&](double value) { return logarithmic ? std::log10(value) : value; });
    Chart chart{.name = "tuning",
                .title = "Inner score against the penalty",
                .x = penaltyAxis(fitting->parameter, positions, logarithmic)};
    const std::size_t curves = std::min(fitting->innerScores.size(), mostCurves);
    const bool named = curves <= 6 && run->repeats == 1;
    Trace chosen{"Chosen", Ink::Text, Marker::Diamond, false, {{}}};
    Extent extent;
    for (std::size_t fold = 0; fold < curves; ++fold) {
        std::vector<Point> points;
        std::ranges::transform(positions, fitting->innerScores[fold], std::back_inserter(points),
                               [](double x, double y) { return Point{x, y}; });
        chosen.runs[0].push_back(
            std::ranges::max(points, {}, [&](const Point& point) { return signOf(view.metric.direction) * point.y; }));
        std::ranges::sort(points, {}, &Point::x);
        std::ranges::for_each(points, [&](const Point& point) { extent.include(point.y); });
        const std::string shared = fold == 0 ? "Outer folds" : "";
        chart.traces.push_back({named ? cat("Fold ", fold + 1) : shared,
                                named ? static_cast<Ink>(fold) : Ink::Blue,
                                Marker::None,
                                true,
                                {std::move(points)}});
    }
    chart.traces.push_back(std::move(chosen));
    chart.y = extent.axis(cat("Inner ", view.labelInSentence()));
    chart.caption =
        cat("Mean inner ", view.labelInSentence(), " of ", model.name, " against ", fitting->parameter,
            ", a line for each ",
            curves < fitting->innerScores.size() ? cat("of the first ", curves, " outer folds.") : "outer fold.");
    return chart;
}

} // namespace

std::string positiveClassText(const RunRecord& run) {
    return cat(inQuotes(run.positiveClass), run.positiveRows ? cat(" (", counted(*run.positiveRows, "row"), ")") : "");
}

std::string predictorsText(const Study& study) {
    const bool encoded = std::ranges::any_of(study.models, [](const Model& model) {
        return model.fitting && std::ranges::any_of(model.fitting->finalModel.coefficients,
                                                    [](const Coefficient& term) { return contains(term.column, '='); });
    });
    return cat(counted(study.run->predictors, "predictor"), encoded ? " after one-hot encoding" : "");
}

std::string splitText(const RunRecord& run) {
    if (!run.group.empty()) {
        return cat("grouped by ", run.group);
    }
    return run.positiveClass.empty() ? "shuffled" : "shuffled and stratified by class";
}

Table runTable(const Study& study) {
    const RunRecord& run = *study.run;
    Table table{.caption = "How the run was made.", .columns = {{"Setting", Align::Left}, {"Value", Align::Left}}};
    table.rows = {
        {"Data", cat(run.dataFile, run.sheet.empty() ? "" : cat(", sheet ", run.sheet), ": ", counted(run.rows, "row"),
                     ", ", predictorsText(study),
                     run.droppedRows > 0 ? cat("; ", counted(run.droppedRows, "incomplete row"), " dropped") : "")},
        {"Target",
         cat(run.target, run.positiveClass.empty() ? "" : cat("; the positive class is ", positiveClassText(run)))},
        {"Left out", join(run.ignored, ", ")},
        {"Folds", cat(run.outerFolds, " outer × ", run.innerFolds, " inner, ", splitText(run),
                      run.repeats > 1 ? cat(", ", run.repeats, " repeats") : "")},
        {"Seeds", cat(run.seed, " outer, ", run.innerSeed, " inner")},
        {"Grid", cat(run.gridText, " (", counted(run.grid.size(), "value"), ")")},
        {"Command", commandFor(study)}};
    std::erase_if(table.rows, [](const Table::Row& row) { return row[1].empty(); });
    return table;
}

std::vector<Block> fittingBlocks(const MetricView& view, const ModelAnalysis& model) {
    std::vector<Block> blocks;
    if (auto chart = tuningChart(view, model)) {
        blocks.emplace_back(std::move(*chart));
    }
    if (const auto& fitting = view.modelOf(model).fitting; fitting && !fitting->isBaseline() && view.study.run) {
        blocks.emplace_back(coefficientTable(*view.study.run, fitting->finalModel));
    }
    return blocks;
}

std::vector<Note> runNotes(const Study& study) {
    std::vector<Note> notes = study.run ? study.run->notes : std::vector<Note>();
    for (const Model& model : study.models) {
        if (model.fitting && model.fitting->edited) {
            notes.push_back({"edited_after_run", cat(model.name, ": its folds or scores were edited after the run, so "
                                                                 "repeating the run will not give these figures.")});
        }
    }
    return notes;
}

} // namespace ncv
