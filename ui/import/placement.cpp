#include "ui/import/placement.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/study/data_sets.h"
#include "core/study/edits/data_set_editing.h"
#include "core/study/edits/model_editing.h"
#include "core/study/edits/model_replacing.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/predictions/fold_scores.h"
#include "ui/common/dialogs.h"
#include "ui/common/qt_text.h"

#include <QFileInfo>

#include <algorithm>
#include <string>
#include <utility>

namespace ncv::ui {
namespace {

/// What the user has already set outlasts a table that says nothing about it.
void keepSettings(Study& imported, const Study& before, SeriesId current) {
    const bool namesMetric = !imported.metrics.front().name.empty();
    const ProblemType problem = imported.settings.problem;
    if (imported.settings == Settings{.problem = problem}) {
        imported.settings = before.settings;
        imported.settings.problem = namesMetric ? problem : before.settings.problem;
    }

    imported.description = before.description;
    if (imported.metrics.size() == 1 && !namesMetric) {
        imported.metrics.front() = before.metrics[current.metric];
    }
    for (Model& model : imported.models) {
        if (!model.candidates) {
            model.candidates = before.models[current.model].candidates;
        }
    }
}

/// Whether the shown model was just added, and waits for its scores.
bool showsEmptyModel(const Document& document) {
    return document.study().models.size() > 1 && !document.showsAllDataSets() &&
           std::ranges::none_of(document.model().series, hasScores);
}

/// Whether the import, which names no data set, could be the study's models on another.
bool couldBeDataSet(const Study& study, const Study& imported) {
    const auto isInStudy = [&](const Model& model) { return !modelsNamed(study, model.name).empty(); };
    const bool namesNone = imported.dataSets == Study().dataSets;
    return namesNone && (study.dataSets.size() > 1 || std::ranges::count_if(imported.models, isInStudy) > 1);
}

/// The document's study with the imported models at its end. They take the place of an empty model that is shown.
Result<Study> withImportedModels(const Document& document, Study imported, const QString& fileName) {
    const bool fillsEmptyModel = showsEmptyModel(document);
    std::string& name = imported.models.front().name;
    if (name.empty() && fillsEmptyModel) {
        name = document.model().name;
    }
    if (name.empty()) {
        name = QFileInfo(fileName).completeBaseName().toStdString();
    }

    // The empty model goes only afterwards, since its data set would go with it. One of its name has replaced it.
    const bool isReplaced = contains(imported.models, document.model().name, &Model::name);
    Result<Study> study = withModelsAdded(document.study(), std::move(imported), document.current());
    if (study && fillsEmptyModel && !isReplaced) {
        if (const auto empty =
                modelOn(*study, document.model().dataSet, ownModelName(document.study(), document.current().model))) {
            removeModel(*study, *empty);
        }
    }
    return study;
}

/// What an update replaces, and which scores go with nothing in their place.
QString consequenceOfUpdate(const Document& document, const Study& imported) {
    QString text = QObject::tr("Updating a model replaces all its scores, typed ones too. The other models stay. ");
    std::vector<std::string> lost;
    for (const std::size_t metric : metricsLostByReplacing(document.study(), imported, document.current())) {
        lost.push_back(metricLabel(document.study().metrics[metric].name));
    }
    if (!lost.empty()) {
        text += QObject::tr("The new scores lack %1, so an updated model loses that. ").arg(qs(listInWords(lost)));
    }
    return text;
}

} // namespace

std::optional<Placement> choosePlacement(const Document& document, const Study& imported, bool isReadAgain,
                                         QWidget* window) {
    if (!hasData(document.study())) {
        return Placement::FirstScores;
    }
    if (document.study().run) {
        const bool replaces =
            ask(window, QObject::tr("Replace the study with these scores?"),
                QObject::tr("Nothing shows that they are from the run’s folds, so they cannot join its "
                            "models. Undo brings the run back."),
                {QObject::tr("&Replace the study")})
                .has_value();
        return replaces ? std::optional(Placement::ReplaceStudy) : std::nullopt;
    }
    if (showsEmptyModel(document)) {
        return Placement::AddModels;
    }

    const std::size_t models = imported.models.size();
    QStringList answers{models > 1 ? QObject::tr("&Add %1 models").arg(models) : QObject::tr("&Add as a model")};
    std::vector<Placement> placements{Placement::AddModels};

    if (couldBeDataSet(document.study(), imported)) {
        const bool isLikeliest = document.showsAllDataSets();
        answers.insert(isLikeliest ? 0 : 1, QObject::tr("Add as a &data set"));
        placements.insert(placements.begin() + (isLikeliest ? 0 : 1), Placement::AddDataSet);
    }

    constexpr std::size_t longestName = 30;
    const std::vector<std::size_t> replaced = modelsToReplace(document.study(), imported, document.current());
    if (!replaced.empty()) {
        const QString name =
            withoutMnemonic(shortenedInMiddle(modelName(document.study(), replaced.front()), longestName));
        answers << (replaced.size() > 1 ? QObject::tr("&Update %1 models").arg(replaced.size())
                                        : QObject::tr("&Update %1").arg(name));
        placements.push_back(Placement::ReplaceModels);
        if (isReadAgain) { // Adding would then give each model twice, so it is not the default.
            answers.swapItemsAt(0, answers.size() - 1);
            std::swap(placements.front(), placements.back());
        }
    }
    const auto isKnown = [&](const Model& model) { return !modelsNamed(document.study(), model.name).empty(); };
    if (const auto known = std::ranges::count_if(imported.models, isKnown);
        replaced.empty() && known > 0 && document.study().dataSets == imported.dataSets) {
        answers.prepend(QObject::tr("&Update %1 and add %2").arg(known).arg(std::ssize(imported.models) - known));
        placements.insert(placements.begin(), Placement::JoinModels);
    }
    // Scores and predictions of the same models belong together, unless they disagree.
    const bool areOfOtherKind =
        !replaced.empty() && hasPredictions(imported) != followsFromRows(document.study().models[replaced.front()]);
    std::optional<Diagnostic> doubt;
    if (areOfOtherKind) {
        const Result<Joined> joined = withNewResults(document.study(), imported);
        if (joined && !joined->doubt) {
            return Placement::JoinModels;
        }
        doubt = joined ? joined->doubt : std::nullopt;
    }
    answers << QObject::tr("&Replace the study");
    placements.push_back(Placement::ReplaceStudy);

    const QString update = (doubt ? qs(doubt->sentence) + " " : QString()) +
                           (replaced.empty() ? QString() : consequenceOfUpdate(document, imported));
    const auto answer = ask(window, QObject::tr("The study already has scores."),
                            update + QObject::tr("Undo takes back any choice."), answers);
    return answer ? std::optional(placements.at(*answer)) : std::nullopt;
}

Result<Study> placed(Study imported, Placement placement, const Document& document, const QString& fileName) {
    const Study& study = document.study();
    switch (placement) {
    case Placement::AddModels:
        return withImportedModels(document, std::move(imported), fileName);
    case Placement::AddDataSet:
        return withDataSetAdded(study, std::move(imported),
                                fileName.isEmpty() ? cat("Data set ", study.dataSets.size() + 1)
                                                   : QFileInfo(fileName).completeBaseName().toStdString(),
                                document.current());
    case Placement::JoinModels: {
        Result<Joined> joined = withNewResults(study, std::move(imported));
        return joined ? Result(std::move(joined->study)) : joined.error();
    }
    case Placement::ReplaceModels:
        return withModelsReplaced(study, std::move(imported), document.current());
    case Placement::FirstScores:
        keepSettings(imported, study, document.current());
        break;
    case Placement::ReplaceStudy:
        break;
    }
    return imported;
}

} // namespace ncv::ui
