#pragma once

#include "core/base/diagnostic.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/fold_labels.h"

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// The model that a note speaks of. It has at least one outer score.
struct NoteSubject {
    const MetricView& view;
    const ModelAnalysis& model;
    const Summary& summary;

    std::string nameOfRow(std::size_t row) const { return foldName(view.modelOf(model).folds[row]); }
    /// The program's own baseline, whose scores are alike by design.
    bool isBaseline() const { return view.modelOf(model).fitting && view.modelOf(model).fitting->isBaseline(); }
    /// The gap without its sign.
    std::string magnitudeText(double gap) const { return view.format(std::abs(gap)); }
    /// True if the gap shows as zero at the report's rounding.
    bool roundsToZero(double gap) const { return magnitudeText(gap) == view.format(0.0); }
};

/// How often a note may appear in the report of a whole study.
enum class Reach {
    EachModel,
    LeadingModels, ///< The best four.
    BestModel,     ///< The best to which it applies, for each metric.
    OncePerMetric, ///< For a note on no model in particular.
    Once           ///< For a note on no model in particular.
};

enum class NoteTopic { Gap, Other };

enum class NoteWeight {
    Caution,    ///< The figures may not mean what they seem to.
    Explanation ///< It helps to read them. A report on several estimates keeps these for its appendix.
};

enum class NoteChoice { All, Cautions, Explanations };

constexpr bool isChosen(NoteWeight weight, NoteChoice choice) {
    return choice == NoteChoice::All || (choice == NoteChoice::Cautions) == (weight == NoteWeight::Caution);
}

/// One kind of note about a model.
struct NoteRule {
    std::string_view code;
    std::string_view title;
    std::optional<std::string> (*write)(const NoteSubject&); ///< Gives nothing if the note does not apply.
    Reach reach = Reach::EachModel;
    NoteWeight weight = NoteWeight::Caution;
    NoteTopic topic = NoteTopic::Other;
    std::vector<Choice> (*offer)(const NoteSubject&) = nullptr; ///< Null if the user has nothing to choose.

    /// The ways to settle a note that applies.
    Remedy remedyFor(const NoteSubject& subject) const;
};

/// Doubts about the input first, then what the figures mean, then advice.
std::span<const NoteRule> noteRules();

} // namespace ncv::inline report
