#include "ui/import/importer.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/read_options.h"
#include "core/study/data_sets.h"
#include "core/study/edits/data_set_editing.h"
#include "core/study/edits/model_editing.h"
#include "core/study/edits/model_joining.h"
#include "core/study/edits/model_replacing.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/study.h"
#include "ui/common/dialogs.h"
#include "ui/common/qt_text.h"
#include "ui/document/preferences.h"
#include "ui/help/snippets_dialog.h"
#include "ui/import/case_tables.h"
#include "ui/import/review/review_outcome.h"

#include <QDialog>
#include <QFileInfo>
#include <QTimer>
#include <QUndoStack>

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

namespace ncv::ui {
namespace {

/// Most reads are over before a message about them could be read.
constexpr int messageDelay = 200; // ms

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
    const bool isReplaced = std::ranges::count(imported.models, document.model().name, &Model::name) > 0;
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

/// Among a study's named models, a heading or a file's name says whose new scores these are.
void nameLoneModel(Study& imported, const TableImport& import, const Study& study) {
    std::string& name = imported.models.front().name;
    if (imported.models.size() > 1 || !name.empty() || !hasData(study) || study.models.front().name.empty()) {
        return;
    }
    const std::string& heading = import.sources().front().heading;
    const std::string fileName = QFileInfo(import.name()).completeBaseName().toStdString();
    name = modelMentionedIn(heading.empty() ? fileName : heading, study).value_or(heading);
}

/// `wanted` if it has scores, or else the model's first that has.
SeriesId seriesWithScores(const Study& study, SeriesId wanted) {
    const std::vector<Series>& series = study.models[wanted.model].series;
    const auto scored = std::ranges::find_if(series, hasScores);
    if (!hasScores(series[wanted.metric]) && scored != series.end()) {
        wanted.metric = scored - series.begin();
    }
    return wanted;
}

} // namespace

Importer::Importer(Document& document, Banner& banner, QWidget* window)
    : QObject(window), document_(document), banner_(banner), window_(window), job_(new Job(this)) {
    connect(job_, &Job::failed, this, [this](const Diagnostic& refusal) { banner_.warn(refusal); });

    connect(&document, &Document::started, this, [this] {
        endReview();
        last_.reset();
    });

    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    connect(job_, &Job::runningChanged, this, [delay](bool running) {
        if (running) {
            delay->start(messageDelay);
        } else {
            delay->stop();
        }
    });
    const auto cancel = [this] {
        job_->cancel();
        banner_.inform(tr("Reading was cancelled. The study is unchanged."));
    };
    connect(delay, &QTimer::timeout, this,
            [this, cancel] { banner_.inform(tr("Reading…"), {{tr("Cancel"), cancel}}); });
}

void Importer::importFiles(const QStringList& paths) {
    start(TableImport::ofFiles(paths));
}

void Importer::importText(const QString& text) {
    if (text.trimmed().isEmpty()) {
        banner_.warn(tr("The clipboard holds no text. Copy a table or a list of scores first."));
        return;
    }
    start(TableImport::ofText(text));
}

void Importer::start(TableImport import) {
    struct Outcome {
        TableImport import;
        Result<ImportedStudy> imported;
        bool holdsCases = false;
    };

    ReadOptions options = import.options();
    options.metric = document_.metric().name;
    import.setOptions(std::move(options));
    job_->start(
        [import = std::move(import), remembered = rememberedPatterns()](const std::stop_token& stop) {
            const CancellationScope scope(stop);
            TableImport withTables = import;
            auto imported = withTables.read();
            withTables.offerPatterns(remembered, imported);
            const bool isInDoubt = imported ? !imported->questions.empty() && !hasPredictions(imported->study)
                                            : imported.error().code != codes::tableOfCases;
            const bool holdsCases = isInDoubt && !withTables.path().isEmpty() && withTables.offeredPatterns().empty() &&
                                    !withTables.options().unknownColumns && looksLikeCases(withTables.path());
            return Outcome{std::move(withTables), std::move(imported), holdsCases};
        },
        [this](Outcome outcome) {
            if (outcome.holdsCases) {
                endReview();
                offerRun(outcome.import, {});
            } else {
                conclude(outcome.import, std::move(outcome.imported));
            }
        });
}

void Importer::conclude(const TableImport& import, Result<ImportedStudy> imported) {
    banner_.hide();
    endReview();
    const bool hasOffer = !import.offeredPatterns().empty();
    if (imported && imported->questions.empty() && !hasOffer) {
        adopt(import, std::move(*imported));
        return;
    }
    if (imported || hasOffer || isBadCell(imported.error())) {
        review(import);
        return;
    }

    const Diagnostic& refusal = imported.error();
    if (refusal.code == codes::tableOfCases) {
        offerRun(import, refusal.remedy);
        return;
    }
    std::vector<Action> actions = waysToReread(import, refusal.remedy);
    const bool offersPointing = std::ranges::count(refusal.remedy.choices, Setting::Pointing, &Choice::setting) > 0;
    if (!import.sources().empty() && !offersPointing) {
        actions.push_back(reviewAction(import));
    }
    banner_.warn(refusal, actions);
}

std::vector<Action> Importer::waysToReread(const TableImport& import, const Remedy& remedy) {
    return actionsFor(remedy, [&](const Choice& choice) -> std::function<void()> {
        if (choice.setting == Setting::Snippet) {
            return [this, library = qs(choice.value)] { showSnippets(window_, library); };
        }
        if (choice.setting == Setting::Pointing) {
            return reviewAction(import).run;
        }
        const auto options = withChoice(import.options(), choice);
        if (!options) {
            return {};
        }
        TableImport again = import;
        again.setOptions(*options);
        return [this, again] { start(again); };
    });
}

Action Importer::reviewAction(const TableImport& import) {
    return {tr("Review…"), [this, import] { review(import); }};
}

void Importer::offerRun(const TableImport& import, const Remedy& remedy) {
    std::vector<Action> rereads = waysToReread(import, remedy);
    if (rereads.empty()) {
        rereads.push_back({tr("Read as scores…"), reviewAction(import).run});
    }
    if (import.path().isEmpty()) {
        banner_.warn(tr("This looks like a table of cases, not of fold scores. To cross-validate a model on it, save "
                        "it as one file and choose Run on data."),
                     rereads);
        return;
    }

    emit runRequested(import.path());
    for (Action& action : rereads) {
        action.run = [this, run = action.run] {
            emit runWithdrawn();
            run();
        };
    }
    banner_.inform(tr("This looks like a table of cases, not of fold scores."), rereads);
}

void Importer::review(const TableImport& import) {
    endReview();
    banner_.hide();
    review_ = new ReviewPage(import);
    connect(review_, &ReviewPage::cancelled, this, &Importer::endReview);
    connect(review_, &ReviewPage::accepted, this, [this](const TableImport& settled, const ImportedStudy& imported) {
        std::pair kept{settled, imported}; // The page may be gone before a question below is answered.
        endReview();
        adopt(kept.first, std::move(kept.second));
    });
    emit reviewChanged(review_);
}

void Importer::endReview() {
    if (ReviewPage* ended = std::exchange(review_, nullptr)) {
        emit reviewChanged(nullptr);
        ended->deleteLater();
    }
}

void Importer::reviewLast() {
    if (last_) {
        review(last_->import);
    } else {
        banner_.inform(tr("A study does not keep the original file. To review how it was read, open it again."));
    }
}

void Importer::withdraw(const TableImport& import) {
    QUndoStack& history = document_.history();
    if (!last_ || !last_->import.isSameInput(import) || history.index() == 0) {
        return;
    }
    // The text is compared too, since a later step may have the address of one that was dropped.
    if (history.command(history.index() - 1) == last_->step && history.undoText() == tr("Import")) {
        history.undo();
    }
}

std::optional<Importer::Placement> Importer::choosePlacement(const Study& imported, bool isReadAgain) {
    if (!hasData(document_.study())) {
        return Placement::FirstScores;
    }
    if (document_.study().run) {
        const bool replaces = ask(window_, tr("Replace the study with these scores?"),
                                  tr("Nothing shows that they are from the run’s folds, so they cannot join its "
                                     "models. Undo brings the run back."),
                                  {tr("&Replace the study")})
                                  .has_value();
        return replaces ? std::optional(Placement::ReplaceStudy) : std::nullopt;
    }
    if (showsEmptyModel(document_)) {
        return Placement::AddModels;
    }

    const std::size_t models = imported.models.size();
    QStringList answers{models > 1 ? tr("&Add %1 models").arg(models) : tr("&Add as a model")};
    std::vector<Placement> placements{Placement::AddModels};

    if (couldBeDataSet(document_.study(), imported)) {
        const bool isLikeliest = document_.showsAllDataSets();
        answers.insert(isLikeliest ? 0 : 1, tr("Add as a &data set"));
        placements.insert(placements.begin() + (isLikeliest ? 0 : 1), Placement::AddDataSet);
    }

    constexpr std::size_t longestName = 30;
    const std::vector<std::size_t> replaced = modelsToReplace(document_.study(), imported, document_.current());
    if (!replaced.empty()) {
        const QString name =
            withoutMnemonic(shortenedInMiddle(modelName(document_.study(), replaced.front()), longestName));
        answers << (replaced.size() > 1 ? tr("&Update %1 models").arg(replaced.size()) : tr("&Update %1").arg(name));
        placements.push_back(Placement::ReplaceModels);
        if (isReadAgain) { // Adding would then give each model twice, so it is not the default.
            answers.swapItemsAt(0, answers.size() - 1);
            std::swap(placements.front(), placements.back());
        }
    }
    const auto isKnown = [&](const Model& model) { return !modelsNamed(document_.study(), model.name).empty(); };
    if (const auto known = std::ranges::count_if(imported.models, isKnown);
        replaced.empty() && known > 0 && document_.study().dataSets == imported.dataSets) {
        answers.prepend(tr("&Update %1 and add %2").arg(known).arg(std::ssize(imported.models) - known));
        placements.insert(placements.begin(), Placement::JoinModels);
    }
    // Scores and predictions of the same models belong together, unless they disagree.
    const bool areOfOtherKind =
        !replaced.empty() && hasPredictions(imported) != followsFromRows(document_.study().models[replaced.front()]);
    std::optional<Diagnostic> doubt;
    if (areOfOtherKind) {
        const Result<Joined> joined = withNewResults(document_.study(), imported);
        if (joined && !joined->doubt) {
            return Placement::JoinModels;
        }
        doubt = joined ? joined->doubt : std::nullopt;
    }
    answers << tr("&Replace the study");
    placements.push_back(Placement::ReplaceStudy);

    const QString update = (doubt ? qs(doubt->sentence) + " " : QString()) +
                           (replaced.empty() ? QString() : consequenceOfUpdate(document_, imported));
    const auto answer =
        ask(window_, tr("The study already has scores."), update + tr("Undo takes back any choice."), answers);
    return answer ? std::optional(placements.at(*answer)) : std::nullopt;
}

void Importer::adopt(const TableImport& import, ImportedStudy imported) {
    withdraw(import);
    takeModelFromMetricName(imported.study, document_.study());
    const bool isUnnamed = imported.study.models.front().name.empty();
    nameLoneModel(imported.study, import, document_.study());
    import.rememberIn(imported.study);
    takeChangedNames(imported.study, document_.study());
    const std::size_t modelCount = imported.study.models.size();
    const bool namesDataSets = imported.study.dataSets.size() > 1;
    const bool isReadAgain =
        (last_ && last_->import.isSameInput(import)) ||
        std::ranges::any_of(imported.study.reading.origins, [&](const ImportOrigin& origin) {
            return std::ranges::count(document_.study().reading.origins, origin.paths, &ImportOrigin::paths) > 0;
        });
    const std::optional<Placement> placement = choosePlacement(imported.study, isReadAgain);
    if (!placement) {
        return;
    }

    const bool isRemembered = !imported.study.reading.origins.empty();
    const std::vector<Diagnostic> notes = imported.study.reading.notes;
    Result<Study> study = std::move(imported.study);
    if (placement == Placement::AddModels) {
        study = withImportedModels(document_, std::move(*study), import.name());
    } else if (placement == Placement::AddDataSet) {
        const std::string name = import.name().isEmpty() ? cat("Data set ", document_.study().dataSets.size() + 1)
                                                         : QFileInfo(import.name()).completeBaseName().toStdString();
        study = withDataSetAdded(document_.study(), std::move(*study), name, document_.current());
    } else if (placement == Placement::JoinModels) {
        imported.summary.insert(0, "Joined with the study’s models. ");
        Result<Joined> joined = withNewResults(document_.study(), std::move(*study));
        study = joined ? Result(std::move(joined->study)) : joined.error();
    } else if (placement == Placement::ReplaceModels) {
        study = withModelsReplaced(document_.study(), std::move(*study), document_.current());
    } else if (placement == Placement::FirstScores) {
        keepSettings(*study, document_.study(), document_.current());
    }
    if (const auto refusal = study ? limitPassedBy(*study) : study.error()) {
        banner_.warn(*refusal);
        return;
    }

    SeriesId show;
    std::optional<Identity> identity;
    if (placement == Placement::AddModels || placement == Placement::AddDataSet) {
        show = seriesWithScores(*study, {study->models.size() - modelCount, document_.current().metric});
    } else if (placement == Placement::ReplaceModels) {
        show = seriesWithScores(*study, document_.current());
        imported.summary.insert(0, cat("Updated ", counted(modelCount, "model"), ". "));
    } else if (placement == Placement::JoinModels) {
        show = document_.current();
    } else if (placement == Placement::ReplaceStudy || !import.name().isEmpty()) {
        identity = Identity{import.name()};
    }
    if (isRemembered && isUnnamed && study->models.size() > 1) {
        study->reading.origins.back().models = {study->models[show.model].name};
    }
    document_.replace(tr("Import"), std::move(*study), show, identity);
    if ((namesDataSets || placement == Placement::AddDataSet) && !document_.showsAllDataSets() &&
        ranksAcrossDataSets(document_.study())) {
        document_.showDataSet(std::nullopt);
    }
    last_ = {import, document_.history().command(document_.history().index() - 1)};

    std::vector<Action> actions;
    for (const Diagnostic& note : notes) {
        if (note.code == "guess_accepted") {
            continue; // The user has just seen it.
        }
        imported.summary += " " + note.message();
        std::ranges::move(waysToReread(import, note.remedy), std::back_inserter(actions));
    }
    actions.push_back(reviewAction(import));
    banner_.inform(qs(imported.summary), actions);
}

} // namespace ncv::ui
