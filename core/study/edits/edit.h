#pragma once

#include "core/study/cell.h"
#include "core/study/metrics/metric.h"
#include "core/study/presentation.h"
#include "core/study/study.h"

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <variant>
#include <vector>

namespace ncv::inline study {

/// Rows `first` up to, but not including, `end`.
struct RowRange {
    std::size_t first = 0;
    std::size_t end = 0;
    bool operator==(const RowRange&) const = default;
};

/// What an edit touched, so that only that is analysed and drawn again. One that names nothing changed only words or
/// the presentation, on which no figure rests.
struct Change {
    bool everything = false;
    std::set<std::size_t> metrics;       ///< The metrics whose name, direction or ROPE changed.
    std::set<std::size_t> foldsOfModels; ///< The models whose folds changed in number, labels or sizes.
    std::set<SeriesId> series;           ///< The series whose scores, hyperparameters or search changed.
    std::optional<RowRange> rows;        ///< Holds every row that changed, in whichever model.

    static Change ofEverything() { return {.everything = true}; }

    bool touches(SeriesId id) const {
        return everything || metrics.contains(id.metric) || foldsOfModels.contains(id.model) || series.contains(id);
    }
    bool touchesFigures() const { return everything || !metrics.empty() || !foldsOfModels.empty() || !series.empty(); }
    bool operator==(const Change&) const = default;
};

/// The parts of a study that one gesture changed, with their other values. Undo and redo swap them with the study's,
/// so typing in a cell keeps one row, however large the study is.
class Edit {
public:
    /// Puts `next` in the place of the whole study.
    static Edit replace(Study& study, Study next);

    bool isEmpty() const { return parts_.empty(); }
    const Change& change() const { return change_; }

    void undo(Study& study);
    void redo(Study& study);

    /// Makes one edit of this and the one after it, as for the keystrokes in a field. If either changed rows or the
    /// whole
    /// study, it does nothing and returns false. The edit is empty afterwards if it ends where it began.
    bool absorb(const Edit& next, const Study& study);

private:
    friend class StudyEditor;

    struct MetricAt {
        std::size_t index = 0;
        Metric metric;
    };

    struct CandidatesOf {
        std::size_t model = 0;
        std::optional<int> candidates;
    };

    struct NonNestedOf {
        SeriesId series;
        Cell score;
    };

    /// Rows that take the place of `replaced` in a model.
    struct RowsOf {
        std::size_t model = 0;
        RowRange replaced;
        std::vector<Fold> folds;
        std::vector<std::vector<Scores>> scores; ///< By metric.
    };

    using Part = std::variant<Settings, Description, Presentation, MetricAt, CandidatesOf, NonNestedOf, RowsOf, Study>;
    struct Swapper;
    struct Comparer;

    static bool isSameTarget(const Part& a, const Part& b);
    /// Keeps a single value for undo, unless an older one of the same target is kept already.
    void keepValue(Part old);
    /// Drops the parts that equal the study's, and notes in `change_` what the others touch.
    void dropUnchanged(const Study& study);

    std::vector<Part> parts_;
    Change change_;
};

/// Changes a study in place, and remembers the old value of whatever it hands out.
class StudyEditor {
public:
    explicit StudyEditor(Study& study) : study_(study) {}

    const Study& study() const { return study_; }

    Settings& settings();
    Description& description();
    Presentation& presentation();
    Metric& metric(std::size_t index);
    void setCandidates(std::size_t model, std::optional<int> candidates);
    void setNonNested(SeriesId id, Cell score);

    // editRow() and editRows() leave a model alone whose scores follow from its predictions.

    /// `change` may touch only that row of the model.
    void editRow(std::size_t model, std::size_t row, const std::function<void(Model&)>& change);
    /// `change` may touch, add and remove any of the model's rows. To find out which, the model is copied.
    void editRows(std::size_t model, const std::function<void(Model&)>& change);

    /// What was changed. Values that were handed out and left as they were are no part of it.
    Edit finish();

private:
    void keepRows(Edit::RowsOf before);

    Study& study_;
    Edit edit_;
};

} // namespace ncv::inline study
