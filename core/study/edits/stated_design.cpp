#include "core/study/edits/fold_editing.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/study/fold_labels.h"
#include "core/study/predictions/fold_scores.h"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <vector>

namespace ncv::inline study {
namespace {

std::string describe(Shape shape) {
    if (shape.repeats > 1) {
        return cat(counted(shape.repeats, "repeat"), " of ", counted(shape.folds, "fold"));
    }
    return counted(shape.folds, "fold");
}

/// Adds, as failed folds, the rows of `complete` that the model lacks. False if it has rows that `complete` lacks.
bool padTo(Model& model, const Model& complete) {
    LabelIds ids;
    const std::vector<FoldKey> own = foldKeys(model.folds, ids);
    const std::vector<FoldKey> wanted = foldKeys(complete.folds, ids);
    const std::unordered_set<FoldKey, FoldKeyHash> present(own.begin(), own.end());
    std::vector<Fold> missing;
    for (std::size_t row = 0; row < wanted.size(); ++row) {
        if (!present.contains(wanted[row])) {
            missing.push_back({complete.folds[row].repeat, complete.folds[row].label, {}});
        }
    }
    if (own.size() + missing.size() != wanted.size()) {
        return false;
    }
    append(model.folds, missing);
    for (Series& series : model.series) {
        series.rows.resize(model.folds.size());
    }
    return true;
}

Remedy remedyForDesign(Shape found, std::optional<std::size_t> folds, std::optional<std::size_t> repeats) {
    const bool couldBeRepeats = folds && !repeats && found.repeats == 1 && found.folds % *folds == 0;
    if (!couldBeRepeats) {
        return {"Correct the number of outer folds or of repeats, or give a failed fold an empty row."};
    }
    const std::size_t count = found.folds / *folds;
    return {"If the rows are repeats, state their number.",
            {{Setting::Repeats, cat(count), cat("The rows are ", counted(count, "repeat"))}}};
}

} // namespace

Result<Study> withDesign(Study study, std::optional<std::size_t> folds, std::optional<std::size_t> repeats) {
    if (!folds && !repeats) {
        return study;
    }

    const auto rowCount = [](const Model& model) { return model.folds.size(); };
    const Model longest = *std::ranges::max_element(study.models, {}, rowCount);
    const Shape found = shapeOf(longest.folds);
    const std::size_t rows = longest.folds.size();

    // Where repeats are stated and the table has none, its rows are cut into repeats. Only their total must then agree.
    // Folds that follow from predictions stay as the rows have them.
    const bool regroups =
        found.repeats == 1 && repeats.value_or(1) > 1 && std::ranges::all_of(study.models, isEditable);
    const std::size_t impliedFolds = regroups ? rows / *repeats : found.folds;
    const Shape stated{.folds = folds.value_or(impliedFolds), .repeats = repeats.value_or(found.repeats)};
    const bool agrees = regroups ? stated.rows() == rows : stated == found;
    if (!agrees) {
        const std::string statement = folds ? describe(stated) : counted(stated.repeats, "repeat");
        return Diagnostic::refusal("design_differs",
                                   cat("The table has ", describe(found), ", but ", statement, " were stated."),
                                   remedyForDesign(found, folds, repeats));
    }

    for (std::size_t index = 0; index < study.models.size(); ++index) {
        Model& model = study.models[index];
        bool isComplete = model.folds.size() == rows;
        if (!isComplete && !regroups) {
            isComplete = padTo(model, longest);
        }
        if (!isComplete) {
            return Diagnostic::refusal("design_differs",
                                       cat(inQuotes(modelName(study, index)), " has ", describe(shapeOf(model.folds)),
                                           ", but ", describe(stated), " were stated."),
                                       {"Give each failed fold an empty row."});
        }

        const bool lacksRepeatLabels = stated.repeats > 1 && shapeOf(model.folds).repeats == 1;
        if (regroups || lacksRepeatLabels) {
            regroup(model, stated.folds);
        }
    }
    return study;
}

} // namespace ncv::inline study
