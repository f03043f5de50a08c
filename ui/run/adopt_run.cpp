#include "ui/run/adopt_run.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/study/edits/model_replacing.h"
#include "core/study/run_record.h"
#include "ui/common/dialogs.h"
#include "ui/common/qt_text.h"

#include <QObject>
#include <QStringList>
#include <QWidget>

#include <algorithm>
#include <optional>
#include <utility>

namespace ncv::ui {
namespace {

enum class RunPlacement { KeepOthers, ReplaceStudy };

bool hasOtherModels(const Study& study, const Study& run) {
    const auto isRunAgain = [&](const Model& old) {
        const auto isSameLearner = [&](const Model& model) {
            return old.fitting && old.fitting->learner == model.fitting->learner;
        };
        return std::ranges::any_of(run.models, isSameLearner);
    };
    return !std::ranges::all_of(study.models, isRunAgain);
}

/// Absent if the user cancels.
std::optional<RunPlacement> chooseRunPlacement(const Study& study, const Study& run, QWidget* parent) {
    if (!study.run || !haveSameFolds(*study.run, *run.run)) {
        if (!hasData(study) || !hasOtherModels(study, run)) {
            return RunPlacement::ReplaceStudy;
        }
        const auto answer = ask(parent, QObject::tr("Replace the study with this run?"),
                                QObject::tr("The study’s models were not scored on this run’s folds, so they cannot be "
                                            "compared with it. Undo brings them back."),
                                {QObject::tr("&Replace the study")});
        return answer ? std::optional(RunPlacement::ReplaceStudy) : std::nullopt;
    }
    if (!hasOtherModels(study, run)) {
        return RunPlacement::KeepOthers;
    }
    const auto answer =
        ask(parent, QObject::tr("Keep the study’s other models?"),
            QObject::tr("This run has the same folds, so they can be compared with it. Undo takes back either choice."),
            {QObject::tr("&Keep them"), QObject::tr("&Replace the study")});
    return answer ? std::optional(static_cast<RunPlacement>(*answer)) : std::nullopt;
}

QStringList remarksOn(const RunRecord& run) {
    constexpr int mostNotes = 3; // The Run page has them all.
    QStringList remarks;
    for (const Diagnostic& note : run.notes) {
        if (note.code != codes::gridEdge && remarks.size() < mostNotes) {
            remarks << qs(note.message());
        }
    }
    return remarks;
}

} // namespace

void adoptRun(Document& document, Banner& banner, Study run, QWidget* parent) {
    const Study& before = document.study();
    const std::optional<RunPlacement> placement = chooseRunPlacement(before, run, parent);
    if (!placement) {
        return;
    }

    QStringList remarks = remarksOn(*run.run);
    if (placement == RunPlacement::KeepOthers) {
        Result<Study> merged = withRunMerged(before, std::move(run));
        if (!merged) {
            banner.warn(merged.error());
            return;
        }
        document.replace(QObject::tr("Run on data"), std::move(*merged), document.current());
    } else {
        if (hasData(before)) {
            remarks << QObject::tr("The run’s results have replaced the study. Undo brings it back.");
        }
        if (before.run && before.run->dataFile == run.run->dataFile) {
            keepDisplayChoices(run, before);
        }
        const Identity identity{qs(run.run->dataFile)};
        document.replace(QObject::tr("Run on data"), std::move(run), {}, identity);
    }

    if (remarks.isEmpty()) {
        banner.hide();
    } else {
        banner.inform(remarks.join(' '));
    }
}

} // namespace ncv::ui
