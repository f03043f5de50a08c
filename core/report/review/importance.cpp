#include "core/report/review/importance.h"

#include "core/base/moments.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart_look.h"
#include "core/report/review/final_model.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ncv::inline report {
namespace {

constexpr std::size_t chartedColumns = 10;

const std::vector<Importance>& importanceOf(const MetricView& view, const ModelAnalysis& model) {
    return view.modelOf(model).fitting->importance;
}

/// Drops are smaller than the scores, so they may need a digit more.
NumberFormat formatOfDrops(const MetricView& view, const std::vector<Importance>& all) {
    NumberFormat format = view.format;
    format.decimals +=
        !format.scientific && !view.isRoundedByUser && all.front().meanDrop() < std::pow(10.0, 2 - format.decimals) ? 1
                                                                                                                    : 0;
    return format;
}

/// Up to three columns whose shuffling did harm in most folds, and at least a tenth as much as the first's.
std::vector<std::string> leadingColumns(const std::vector<Importance>& all) {
    std::vector<std::string> names;
    for (const Importance& own : all | std::views::take(3)) {
        const auto harmed = std::ranges::count_if(own.drops, [](double drop) { return drop > 0; });
        if (3 * harmed >= 2 * std::ssize(own.drops) && own.meanDrop() > all.front().meanDrop() / 10) {
            names.push_back(own.column);
        }
    }
    return names;
}

std::string harmPhrase(const MetricView& view, bool isPast) {
    const bool falls = view.metric.direction == Direction::Higher;
    return cat(falls ? (isPast ? "lowered" : "lowers") : (isPast ? "raised" : "raises"), " the held-out ",
               view.labelInSentence());
}

std::string harmTitle(const MetricView& view) {
    return view.metric.direction == Direction::Higher ? "drop" : "rise";
}

} // namespace

ImportanceFigures::ImportanceFigures(const Importance& importance) {
    const auto fits = static_cast<double>(importance.drops.size());
    sd = std::sqrt(squaredDeviations(importance.drops) / std::max(fits - 1, 1.0));
    selected = static_cast<double>(importance.selected) / fits;
    sameSign = importance.sameSign ? std::optional(static_cast<double>(*importance.sameSign) / fits) : std::nullopt;
}

bool hasImportance(const Model& model) {
    return model.fitting && !model.fitting->importance.empty();
}

const ModelAnalysis* bestWithImportance(const MetricView& view) {
    if (!view.study.run || metricKey(view.study.run->metric) != metricKey(view.definition().name)) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(
        view.metric.ranking, [&](std::size_t index) { return hasImportance(view.modelOf(view.metric.models[index])); });
    return found == view.metric.ranking.end() ? nullptr : &view.metric.models[*found];
}

Verdict importanceVerdict(const MetricView& view, const ModelAnalysis& model) {
    const std::vector<Importance>& all = importanceOf(view, model);
    const std::vector<std::string> names = leadingColumns(all);
    if (names.empty()) {
        return {cat("No single column stands out for ", model.name, "."),
                "Shuffling any one of them did no steady harm. Correlated columns can stand in for each other."};
    }
    const Importance& first = *std::ranges::find(all, names.front(), &Importance::column);
    return {cat(listInWords(names), names.size() > 1 ? " matter" : " matters", " most to ", model.name, "."),
            cat("Shuffling ", first.column, " ", harmPhrase(view, false), " by ",
                formatOfDrops(view, all)(first.meanDrop()), ".")};
}

std::string importanceSentence(const MetricView& view, const ModelAnalysis& model) {
    const std::vector<Importance>& all = importanceOf(view, model);
    const std::vector<std::string> names = leadingColumns(all);
    const std::string subject = view.study.models.size() > 1 ? model.name : "The model";
    if (names.empty()) {
        return cat(subject, " relied on no single column consistently.");
    }
    std::vector<std::string> drops;
    for (const std::string& name : names) {
        drops.push_back(formatOfDrops(view, all)(std::ranges::find(all, name, &Importance::column)->meanDrop()));
    }
    return cat(subject, " relied most on ", listInWords(names), ": shuffling ", names.size() > 1 ? "each " : "it ",
               harmPhrase(view, true), " by ", listInWords(drops), ".");
}

Chart importanceChart(const MetricView& view, const ModelAnalysis& model) {
    constexpr std::size_t longestName = 28;
    constexpr std::size_t mostDots = 100;
    constexpr double heightOfDots = 0.44;
    const std::vector<Importance>& all = importanceOf(view, model);
    const ModelMark mark = markOfModel(view.study, model.model);
    Chart chart{.name = "importance",
                .title = "What the model relies on",
                .reference = Reference(),
                .subject = chartSubject("importance", view, &model)};
    Trace folds{.name = "Each outer fold", .ink = mark.ink, .marker = Marker::Dot, .joined = false, .runs = {{}}};
    Extent extent;
    extent.include(0.0);
    for (const Importance& own : all | std::views::take(chartedColumns)) {
        const std::size_t dots = std::min(own.drops.size(), mostDots);
        for (std::size_t fold = 0; fold < dots; ++fold) {
            const double aside = (static_cast<double>(fold) + 0.5) / static_cast<double>(dots) - 0.5;
            folds.runs.front().push_back(
                {own.drops[fold], static_cast<double>(chart.rows.size()) + aside * heightOfDots});
            extent.include(own.drops[fold]);
        }
        chart.rows.push_back({.name = shortenedInMiddle(own.column, longestName),
                              .value = own.meanDrop(),
                              .valueText = formatOfDrops(view, all)(own.meanDrop()),
                              .ink = mark.ink,
                              .marker = mark.marker});
    }
    chart.traces = {std::move(folds)};
    chart.x = extent.axis(
        cat(capitalised(harmTitle(view)), " in held-out ", view.labelInSentence(), " when the column is shuffled"));
    chart.gist = all.size() > chartedColumns ? cat("Top ", chartedColumns, " of ", counted(all.size(), "column"))
                                             : "The mean, and each outer fold";
    chart.caption =
        cat("What ", model.name, " relies on",
            all.size() > chartedColumns ? cat(": the top ", chartedColumns, " of ", counted(all.size(), "column")) : "",
            ". Large marks are means, and dots the outer folds.");
    return chart;
}

Chart annotatedImportanceChart(const MetricView& view, const ModelAnalysis& model) {
    constexpr std::size_t longestUnit = 24;
    Chart chart = importanceChart(view, model);
    const Table table = importanceTable(view, model, chart.rows.size());
    for (std::size_t column = 1; column < table.columns.size(); ++column) {
        const std::string& title = table.columns[column].title;
        if (title == "SD") {
            continue; // The dots show it.
        }
        if (title != "Unit") {
            chart.asides.push_back({title, std::vector<std::string>(table.rows.size())});
        }
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            std::string& text = chart.asides.back().texts[row];
            text += cat(text.empty() ? "" : " ", shortenedInMiddle(table.rows[row][column], longestUnit));
        }
    }
    return chart;
}

Table importanceTable(const MetricView& view, const ModelAnalysis& model, std::size_t mostRows) {
    const RunRecord& run = *view.study.run;
    const Fitting& fitting = *view.modelOf(model).fitting;
    const std::vector<Importance>& all = fitting.importance;
    const std::size_t fits = all.front().drops.size();
    const std::string effect = run.outcome.isTimes()     ? "Hazard ratio"
                               : run.outcome.isClasses() ? "Odds ratio"
                                                         : "Slope";
    Table table{.caption =
                    cat("What ", model.name, " relies on, and how stable that is over the ", counted(fits, "outer fit"),
                        all.size() > mostRows ? cat(": the top ", mostRows, " of ", counted(all.size(), "column")) : "",
                        "."),
                .columns = {{"Column", Align::Left},
                            {cat("Mean ", harmTitle(view))},
                            {"SD"},
                            {"Used in"},
                            {"Same sign in"},
                            {effect},
                            {"Unit", Align::Left}},
                .footnote = "It shows what the model relies on, not what causes the outcome. Correlated columns share "
                            "their importance.",
                .title = "Stability"};

    const NumberFormat format = formatOfDrops(view, all);
    const bool selects = std::ranges::any_of(all, [&](const Importance& own) { return own.selected < fits; });
    bool hasEffects = false;
    for (const Importance& own : all | std::views::take(mostRows)) {
        const std::optional<EffectText> text = effectOf(run, fitting.finalModel, own.column);
        hasEffects = hasEffects || text;
        table.rows.push_back({own.column, format(own.meanDrop()), format(ImportanceFigures(own).sd),
                              selects ? cat(own.selected, " of ", fits) : "",
                              own.sameSign ? cat(*own.sameSign, " of ", fits) : "", text ? text->size : "",
                              text ? text->unit : ""});
    }
    table.footnote += hasEffects ? cat(" Each ", lowerCase(effect), " is the final model’s",
                                       fitting.parameters.empty() ? "." : ", and shrunk by its penalty.")
                                 : "";
    const bool hasSigns = std::ranges::any_of(all | std::views::take(mostRows),
                                              [](const Importance& own) { return own.sameSign.has_value(); });
    table.footnote += hasSigns ? " The sign is that of the coefficient." : "";
    const auto lacksEffect = [](const Table::Row& row) { return row.back().empty(); };
    table.footnote += hasEffects && std::ranges::any_of(table.rows, lacksEffect)
                          ? " A column of three or more categories has no single one."
                          : "";
    table.dropEmptyColumns();
    return table;
}

} // namespace ncv::inline report
