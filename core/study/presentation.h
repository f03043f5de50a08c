#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace ncv::inline study {

enum class Paper { A4, Letter };
enum class ErrorBar { Interval, Sd, Se };
enum class RankingStyle { Dots, Bars };
/// With several data sets and metrics: all metrics of one data set together, or all data sets of one metric.
enum class Grouping { ByDataSet, ByMetric };

constexpr auto keywordsOf(Paper /*any*/) {
    return std::to_array<std::string_view>({"a4", "letter"});
}

/// What follows each value in the overview.
enum class CellSpread { Interval, Sd };

constexpr auto keywordsOf(CellSpread /*any*/) {
    return std::to_array<std::string_view>({"interval", "sd"});
}

constexpr auto keywordsOf(ErrorBar /*any*/) {
    return std::to_array<std::string_view>({"interval", "sd", "se"});
}

constexpr auto keywordsOf(RankingStyle /*any*/) {
    return std::to_array<std::string_view>({"dots", "bars"});
}

constexpr auto keywordsOf(Grouping /*any*/) {
    return std::to_array<std::string_view>({"data_set", "metric"});
}

/// How wide a chart is on a journal's page.
enum class ChartWidth { TwoColumns, OneColumn };

constexpr auto keywordsOf(ChartWidth /*any*/) {
    return std::to_array<std::string_view>({"two_columns", "one_column"});
}

/// Which of a study's charts is meant. A title or a range that suits one model or metric would be wrong for another.
struct ChartSubject {
    std::string chart; ///< Its name: "folds", "ranking".
    std::string dataSet;
    std::string metric;
    std::string model; ///< Empty for a chart of all models.

    auto operator<=>(const ChartSubject&) const = default;
};

/// What the user has set in the chart editor.
struct ChartLook {
    std::string title;
    std::optional<double> low; ///< The ends of the axis of values. If absent: from the data.
    std::optional<double> high;
    ChartWidth width = ChartWidth::TwoColumns;
    bool isGreyscale = false;
    std::optional<double> left; ///< The ends of the other axis, where that has values too.
    std::optional<double> right;

    bool operator==(const ChartLook&) const = default;
};

/// How a study is shown, in the window and in documents. None of it changes a figure.
struct Presentation {
    std::optional<int> decimals;                   ///< If absent: from the data.
    std::optional<std::set<std::string>> sections; ///< The keys of the sections in a document. If absent: all.
    std::optional<Paper> paper;                    ///< If absent: by the locale.
    std::optional<std::string> reference; ///< The model that differences are drawn against. If absent: the best.
    ErrorBar errorBar = ErrorBar::Interval;
    RankingStyle ranking = RankingStyle::Dots;
    Grouping grouping = Grouping::ByDataSet;
    bool hasAppendix = false; ///< A document also has every fold, pair and formula of its sections.
    CellSpread cells = CellSpread::Interval;

    std::map<ChartSubject, ChartLook> charts; ///< Only the charts that were edited.

    ChartLook lookOf(const ChartSubject& subject) const;
    void setLook(const ChartSubject& subject, const ChartLook& look);
    /// Keeps the charts' looks with a model or a metric that gets another name.
    void renameInCharts(std::string ChartSubject::* part, const std::string& before, const std::string& after);

    bool shows(std::string_view section) const { return !sections || sections->contains(std::string(section)); }
    bool operator==(const Presentation&) const = default;
};

} // namespace ncv::inline study
