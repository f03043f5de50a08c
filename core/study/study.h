#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ncv {

enum class ProblemType { Classification, Regression };
enum class Direction { Higher, Lower };
enum class IntervalKind { Normal, StudentT, Corrected };

/// Empty, a finite number, or text that is not valid yet and is kept as it was typed.
class Cell {
public:
    Cell() = default;
    Cell(double number) : content_(number) {}
    static Cell invalid(std::string text) {
        Cell cell;
        cell.content_ = std::move(text);
        return cell;
    }

    bool isEmpty() const { return std::holds_alternative<std::monostate>(content_); }
    bool isInvalid() const { return std::holds_alternative<std::string>(content_); }
    std::optional<double> number() const {
        const double* value = std::get_if<double>(&content_);
        return value ? std::optional(*value) : std::nullopt;
    }
    /// The number at full precision, or the text as typed.
    std::string text() const;

    bool operator==(const Cell&) const = default;

private:
    std::variant<std::monostate, double, std::string> content_;
};

/// One outer fold. The labels are text, because a fold may be named after a site or a season.
struct Fold {
    std::string repeat; ///< Empty when the design has no repeats.
    std::string label;
    Cell size;

    bool operator==(const Fold&) const = default;
};

/// What one metric measured in one fold. Tuning for another metric may choose other hyperparameters.
struct Scores {
    Cell train;
    Cell inner;
    Cell outer;
    std::string params;

    bool operator==(const Scores&) const = default;
};

/// The scores of one model on one metric.
struct Series {
    std::vector<Scores> rows; ///< One for each of the model's folds.
    Cell nonNested;

    bool operator==(const Series&) const = default;
};

struct Coefficient {
    std::string column;
    double value = 0;

    bool operator==(const Coefficient&) const = default;
};

/// The model tuned again on all rows, in the data's own units.
struct FinalModel {
    std::string params;
    double intercept = 0;
    std::vector<Coefficient> coefficients;

    bool operator==(const FinalModel&) const = default;
};

/// How the program itself fitted a model.
struct Fitting {
    std::string learner;                          ///< "ridge"; it stays when the model is renamed.
    std::string parameter;                        ///< "alpha" or "C"; empty if nothing was tuned.
    std::vector<std::vector<double>> innerScores; ///< By outer fold, then by value of the run's grid.
    FinalModel finalModel;
    bool edited = false; ///< The user has since changed its folds or scores.

    bool isBaseline() const { return learner == "baseline"; }

    bool operator==(const Fitting&) const = default;
};

struct Model {
    std::string name;
    std::optional<int> candidates; ///< Settings tried by each search; 0 for a model that tunes nothing.
    std::vector<Fold> folds;
    std::vector<Series> series; ///< One for each of the study's metrics.
    std::optional<Fitting> fitting;

    bool operator==(const Model&) const = default;
};

struct Metric {
    std::string name;                   ///< May be empty.
    std::optional<Direction> direction; ///< The user's choice; otherwise it follows from the name.
    double rope = 0;                    ///< Half-width of the region of practical equivalence.

    bool operator==(const Metric&) const = default;
};

/// The numbers of outer folds and repeats are not here: they follow from the folds, so they cannot disagree.
struct Settings {
    std::string title;
    ProblemType problem = ProblemType::Classification;
    std::optional<int> innerFolds;
    std::optional<double> testTrainRatio; ///< For random splits; K-fold implies 1 / (K - 1).
    double level = 0.95;
    std::optional<double> z;              ///< When given, it sets the level.
    std::optional<IntervalKind> headline; ///< The user's choice; otherwise it follows from the design.

    bool operator==(const Settings&) const = default;
};

/// A remark for the reader of a report. Scripts may rely on the code, not on the text.
struct Note {
    std::string code;
    std::string text;

    bool operator==(const Note&) const = default;
};

/// What the user tells of the study, for the methods text. Each may be empty.
struct Description {
    std::string dataSet;
    std::string splitting;
    std::string groupingUnit;
    std::string seed;
    std::string searchSpace;
    std::string notes;

    bool operator==(const Description&) const = default;
};

/// What is needed to repeat a run on a data table.
struct RunRecord {
    std::string dataFile;
    std::string sheet;
    std::string target;
    std::string group;
    std::vector<std::string> ignored;
    std::string positiveClass; ///< Empty for regression.
    std::string metric;
    std::size_t rows = 0;
    std::size_t droppedRows = 0;
    std::size_t predictors = 0; ///< After encoding.
    std::size_t outerFolds = 0;
    std::size_t innerFolds = 0;
    std::size_t repeats = 0;
    std::uint32_t seed = 0;
    std::uint32_t innerSeed = 0;
    std::string gridText;
    std::vector<double> grid;
    std::vector<Note> notes;
    std::string decimalMark; ///< "point" or "comma" if the user stated it.
    std::optional<std::size_t> positiveRows;

    bool operator==(const RunRecord&) const = default;
};

/// Everything that the user entered, as a plain value.
struct Study {
    Settings settings;
    std::vector<Metric> metrics;
    std::vector<Model> models;
    Description description;
    std::optional<RunRecord> run;

    bool operator==(const Study&) const = default;
};

/// The columns of a model's fold table.
enum class Field { Repeat, Fold, Size, Train, Inner, Outer, Params };

/// One model on one metric, by their indices in a study.
struct SeriesId {
    std::size_t model = 0;
    std::size_t metric = 0;

    bool operator==(const SeriesId&) const = default;
};

/// One unnamed model and metric with five empty folds.
Study blankStudy();
/// Whether anything was entered beside the fold's labels.
bool rowHasData(const Model& model, std::size_t row);
bool hasData(const Model& model);
bool hasData(const Study& study);
bool hasScores(const Series& series);
/// The model's name, or "Model 2" if it has none.
std::string modelName(const Study& study, std::size_t model);
/// The cell of a numeric field: size, train, inner or outer.
const Cell& cellAt(const Model& model, std::size_t metric, std::size_t row, Field field);
std::string textAt(const Model& model, std::size_t metric, std::size_t row, Field field);
/// "outer score", for use in a sentence.
std::string_view fieldName(Field field);

} // namespace ncv
