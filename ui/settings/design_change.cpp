#include "ui/settings/design_change.h"

#include "core/base/limits.h"
#include "core/study/edits/fold_editing.h"
#include "ui/common/dialogs.h"
#include "ui/common/qt_text.h"

namespace ncv::ui {
namespace {

/// The number of folds with which the present rows would make up the wanted design.
std::optional<std::size_t> foldsIfRegrouped(const Model& model, Shape wanted) {
    const Shape now = shapeOf(model.folds);
    const std::size_t rows = model.folds.size();
    const std::size_t folds = wanted.repeats != now.repeats ? rows / wanted.repeats : wanted.folds;
    const bool divides =
        folds >= 2 && rows % folds == 0 && (wanted.repeats == now.repeats || folds * wanted.repeats == rows);
    return divides && folds != now.folds && rowHasData(model, rows - 1) ? std::optional(folds) : std::nullopt;
}

} // namespace

void changeShape(Document& document, Shape wanted, QWidget* parent) {
    const Model& model = document.model();
    const Shape now = shapeOf(model.folds);
    if (wanted == now || wanted.rows() > limits::rows) {
        return;
    }
    const std::size_t rows = model.folds.size();
    const std::size_t lost = rowsLostByReshape(model, wanted);
    const auto regrouped =
        lost > 0 || (now.repeats == 1 && wanted.repeats > 1) ? foldsIfRegrouped(model, wanted) : std::nullopt;
    QStringList answers;
    if (regrouped) {
        answers << qs(cat("Keep as ", counted(rows / *regrouped, "repeat"), " of ", counted(*regrouped, "fold")));
    }
    answers << (lost > 0 ? qs(cat("Remove ", counted(lost, "row"))) : "Add empty rows");
    std::optional<int> answer = 0;
    if (lost > 0) {
        answer = ask(parent, qs(cat("Remove ", counted(lost, "row"), " with scores?")),
                     "The new design has no place for them. Undo brings them back.", answers);
    } else if (regrouped) {
        answer = ask(parent, qs(cat("Do the ", rows, " rows already hold the repeats?")),
                     "If so, they are taken in order, one repeat after another.", answers);
    }
    if (!answer) {
        return;
    }
    const bool regroups = regrouped && answer == 0;
    const std::size_t current = document.current().model;
    document.edit("Fold design", [&](Study& study) {
        for (std::size_t index = 0; index < study.models.size(); ++index) {
            Model& other = study.models[index];
            // Models on the same folds stay on the same folds, but only the one asked about may lose scores.
            const bool follows = index == current || (other.folds.size() == rows && shapeOf(other.folds) == now);
            if (follows && regroups) {
                regroup(other, *regrouped);
            } else if (follows && (index == current || rowsLostByReshape(other, wanted) == 0)) {
                reshape(other, wanted);
            }
        }
    });
}

} // namespace ncv::ui
