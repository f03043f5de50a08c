#pragma once

#include "core/study/presentation.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// A chart as plain data: ranges, ticks and words are decided here, and only pixels by whoever draws it.
namespace ncv::inline report {

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

struct Tick {
    double value = 0;
    std::string label;

    bool operator==(const Tick&) const = default;
};

struct Axis {
    std::string title;
    double min = 0;
    double max = 1;
    std::vector<Tick> ticks;

    bool operator==(const Axis&) const = default;
};

enum class Marker { None, Circle, Square, Triangle, Diamond, Dot };
enum class Ink { Blue, Orange, Green, Purple, Sky, Red, Grey, Text };

/// What tells a model apart, the same in every chart and table.
struct ModelMark {
    Ink ink = Ink::Blue;
    Marker marker = Marker::Circle;

    bool operator==(const ModelMark&) const = default;
};

/// A model on several data sets has one mark.
ModelMark markOfModel(const Study& study, std::size_t model);

/// How the runs of a trace are drawn. Only `Scores` are thinned, or left unjoined, when they are many.
enum class Stroke {
    Scores,
    Bold,
    Thin,
    Faint,
    Dashed,
    Boxes ///< Each run is two opposite corners.
};

struct Trace {
    std::string name; ///< For the legend; empty to stay out of it.
    Ink ink = Ink::Blue;
    Marker marker = Marker::Circle;
    bool joined = true;
    std::vector<std::vector<Point>> runs; ///< A line is not drawn from one run to the next.
    Stroke stroke = Stroke::Scores;

    bool operator==(const Trace&) const = default;
};

/// A value marked across the whole plot, with an optional shaded range around it.
struct Reference {
    double value = 0;
    std::string name;
    std::optional<std::pair<double, double>> band;
    std::string bandName;

    bool operator==(const Reference&) const = default;
};

/// A named row of a chart whose values run along x: row i lies at y = i, the first on top.
struct ChartRow {
    std::string name;
    std::optional<double> value;
    std::optional<std::pair<double, double>> whisker;
    std::string valueText; ///< Printed at the right of the plot.
    Ink ink = Ink::Blue;
    Marker marker = Marker::Circle;
    bool passesStart = false; ///< The row's value or whisker lies beyond the start of the axis, which an arrow shows.
    bool passesEnd = false;

    bool operator==(const ChartRow&) const = default;
};

/// Places among a chart's rows, both included.
struct JoinedRows {
    std::size_t first = 0;
    std::size_t last = 0;

    bool operator==(const JoinedRows&) const = default;
};

/// A column of texts to the right of a chart's rows.
struct ChartAside {
    std::string title;
    std::vector<std::string> texts; ///< One for each row.

    bool operator==(const ChartAside&) const = default;
};

struct Chart {
    std::string name; ///< For `--chart` and for file names.
    std::string title;
    std::string caption;
    Axis x;
    Axis y; ///< Unused when there are rows.
    std::vector<Trace> traces;
    std::optional<Reference> reference; ///< On y, or on x when there are rows.
    std::vector<ChartRow> rows;
    bool rowsHaveValues = true;        ///< False if the rows are categories, and x runs over the folds.
    bool hasLogarithmicX = false;      ///< Its points' x are exponents of ten.
    bool bars = false;                 ///< Rows are bars from zero instead of markers.
    std::optional<std::size_t> number; ///< In its document.
    std::string gist;                  ///< A few words beside the title, where the caption has no room.
    ChartSubject subject;
    ChartLook look;
    bool isCut = false;        ///< The axis of the look leaves something out.
    bool standsInPair = false; ///< A document sets it beside the next such chart.

    bool isSquare = false; ///< Its two axes are on one scale.

    std::vector<ChartAside> asides; ///< In place of the rows' value texts.

    /// Present for a critical-difference diagram, whose rows hang from the axis in order. Each is joined by a bar.
    std::optional<std::vector<JoinedRows>> joinedRows;

    /// The axis along which the scores run.
    const Axis& axisOfValues() const { return rows.empty() ? y : x; }

    /// "Figure 2. " and the caption.
    std::string numberedCaption() const;

    bool operator==(const Chart&) const = default;
};

/// An axis that holds low..high with a margin, and has ticks at round values.
Axis valueAxis(std::string title, double low, double high, int mostTicks = 7);

/// An axis of exactly min..max, with ticks at round values.
Axis exactAxis(std::string title, double min, double max, int mostTicks = 7);

/// The range of the values that have been included so far.
struct Extent {
    std::optional<double> low;
    std::optional<double> high;

    void include(std::optional<double> value);
    void include(const ChartRow& row);
    Axis axis(std::string title) const { return valueAxis(std::move(title), low.value_or(0), high.value_or(1)); }
};

} // namespace ncv::inline report
